import { byPrefix, ISO_STAMP, type Wrapper } from '../../../core/wrappers/wrapper';
import type { WrapperState } from '../../../core/wrappers/wrapper-state';

// ==> edge: text, or four spaces for the arrow, or none where a web page squeezed them
const MACHINE = /^(?:(?<arrow>==> )| {0,4})(?<name>[A-Za-z][\w.-]{0,99}):(?: |$)/;
const USUAL_NAME = /^(?:default$|(?:amazon|azure|virtualbox|vmware|vsphere|hyperv|proxmox)-|(?:qemu|googlecompute)\b)/;
// No YAML value reads like the start of a highstate or a traced command.
const OUTPUT = /^(?:local:$|-{10}$| {4,}(?:ID|Function|Result): |\+ |\x1b)/;

/** YAML does not repeat a key on the next line. */
function provesMachine(name: string, rest: string, line: number, state: WrapperState): boolean {
  const repeated = state.indented?.name === name && state.indented.line === line - 1;
  state.indented = { name, line };
  return repeated || USUAL_NAME.test(name) || OUTPUT.test(rest);
}

/** Packer writes the same prefixes. */
export const vagrant: Wrapper = {
  name: 'vagrant',
  examples: [
    ['==> edge:       Result: False', '      Result: False'],
    ['==> edge: one\n    edge: two', 'one\ntwo'],
    ['    amazon-ebs: text', 'text'],
    ['    web: local:\n    web: ----------', 'local:\n----------'],
    ['    image: nginx', '    image: nginx'],
  ],
  start: MACHINE,
  peel(line, state, signatures) {
    const match = MACHINE.exec(line.text);
    const name = match?.groups?.name;
    if (!match || !name) return undefined;
    const text = line.slice(match[0].length);
    // A minion often has its machine's name, and `name:` alone on a line opens its states.
    const known = state.machines.has(name) && (text.text !== '' || line.text.startsWith(' '));
    const indented = /^ {3,4}[a-z]/.test(line.text);
    const proven = (): boolean =>
      provesMachine(name, text.text, line.line, state) || signatures.startsRecord(text.text);
    if (!known && !match.groups?.arrow && !(indented && proven())) return undefined;
    state.learnMachine(name);
    return { text, source: name };
  },
};

export const terraform: Wrapper = {
  name: 'terraform',
  examples: [
    ['null_resource.db[0] (remote-exec): text', 'text'],
    ['module.k3s.null_resource.node["a b"] (local-exec): text', 'text'],
  ],
  ...byPrefix(
    /^(?<source>[a-z][\w-]{0,99}\.(?:[\w.-]|\[[^\]]{1,100}\]){1,300}) \((?:[a-z]{1,10}-exec|salt-masterless|file|chef)\):(?: |$)/,
  ),
};

/** Test Kitchen's file for an instance. All that the instance prints is at level INFO. */
export const kitchen: Wrapper = {
  name: 'kitchen',
  examples: [['I, [2024-03-05T08:14:06.066981 #4242]  INFO -- default-debian-12: text', 'text']],
  ...byPrefix(
    new RegExp(String.raw`^I, \[(?<stamp>${ISO_STAMP}) #\d{1,10}\] {1,2}INFO -- (?<source>[\w.-]{1,200}):(?: |$)`),
  ),
};
