// ==> kube-proxy [4c1e9a7b03d2] <==
const HEADING = /^==> (?<name>[^<]{1,300}) <==$/;

/** The name in a line with which `minikube logs` and `tail` start each of several logs. */
export function headingIn(text: string): string | undefined {
  return HEADING.exec(text)?.groups?.name;
}
