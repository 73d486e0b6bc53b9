// ==> kube-proxy [4c1e9a7b03d2] <==
const HEADING = /^==> (?<name>[^<]{1,300}) <==$/;
// ==== START logs for container app of pod shop/web-1 ====
const START = /^==== START logs for container (?<container>\S{1,63}) of pod \S{1,63}\/(?<pod>\S{1,253}) ====$/;
const END = /^==== END logs for container \S{1,63} of pod \S{1,320} ====$/;

/** The name in a line with which `minikube logs`, `tail` and `cluster-info dump` start each of several logs. */
export function headingIn(text: string): string | undefined {
  if (text[0] !== '=') return undefined;
  const { pod, container } = START.exec(text)?.groups ?? {};
  return pod ? `${pod}/${container}` : HEADING.exec(text)?.groups?.name;
}

/** Where the mark starts that ends such a log, or -1. A log without a last newline has it on its last line. */
export function closingMarkIn(text: string): number {
  if (text[text.length - 1] !== '=') return -1;
  const at = text.lastIndexOf('==== END ');
  return at >= 0 && END.test(text.slice(at)) ? at : -1;
}
