const NEUTRAL_LAYERS = ['core/state', 'core/text', 'core', 'problems', 'analysis', 'incident'];
// Salt   pods   kubelet   etcd3
const PROGRAM_WORD =
  /^(?:salt|saltstack|minion|jid|klog|kube[a-z]{0,30}|k8s|pod|etcd|helm|dockerd?|containerd|systemd|vagrant|logrus)s?\d{0,9}$/i;
// An escape such as \b, a sign, or a hump:  \bsalt   POD_NAME   isKlog   v1Pod   JSONPod, but not JIDs
const BETWEEN_WORDS = /\\[a-z]|[^a-zA-Z\d]|(?<=[a-z])(?=[A-Z])|(?<=[A-Z\d])(?=[A-Z](?!s\b)[a-z])/;

/** @param code A name, a string or a pattern. */
export function faultOfWords(layer: string, code: string): string | undefined {
  // `jidMentions` is the name of a released list.
  if (!NEUTRAL_LAYERS.includes(layer) || (layer === 'analysis' && code === 'jidMentions')) return undefined;
  const word = code.split(BETWEEN_WORDS).find((part) => PROGRAM_WORD.test(part));
  return word && `${layer} may name no program (${word})`;
}
