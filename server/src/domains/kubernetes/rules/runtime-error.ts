// What the kubelet, the runtime, its shim, runc and the network plugin each put before the error that they pass on.
const PASSED_ON = new RegExp(
  [
    String.raw`rpc error: code = \w{1,30} desc = `,
    'Error response from daemon: ',
    'failed to (?:create|start) (?:containerd|shim) task(?: "[^"]{0,80}")?: ',
    '(?:OCI runtime|runc|container) (?:create|start) failed: ',
    'unable to start container process: ',
    'error during container init: ',
    '(?:starting container process|container init) caused:? "?',
    'failed to set ?up network for sandbox "[^"]{0,80}": ',
    'failed to set up pod "[^"]{0,320}" network: ',
    'error adding (?:pod \\S{1,320} to CNI|container to) network "[^"]{0,80}": ',
    String.raw`failed \(add\): `,
  ].join('|'),
  'g',
);
// A container's id, the pod that the kubelet appends, and containerd's word for an error of no class
const INCIDENTAL = / ?"?\b[\da-f]{64}\b"?| \(pod: "[^"]{1,400}", container: [\w-]{1,63}\)|: unknown(?="{0,4}$)/g;

/** The innermost part of an error that came through the container runtime, the same whoever tells of it. */
export function runtimeErrorIn(text: string): string {
  const plain = text.replace(/\\{1,15}(?=")/g, '').replace(/\\{2,16}/g, '\\');
  const last = [...plain.matchAll(PASSED_ON)].at(-1);
  const inner = plain
    .slice(last ? last.index + last[0].length : 0)
    .trim()
    .replace(/^"/, '')
    .replace(INCIDENTAL, '');
  const closed = (inner.match(/"/g)?.length ?? 0) % 2 === 0;
  return closed ? inner : inner.replace(/"\]?$/, '');
}
