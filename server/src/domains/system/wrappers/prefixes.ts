import { byPrefix, ISO_STAMP, peelPrefix, type Wrapper, type WrapperState } from '../../../core/wrappers/wrapper';

const STAMP = String.raw`${ISO_STAMP}|\d\d:\d\d:\d\d(?:\.\d{1,9})?`;
// dmesg -T:  [Tue Mar  5 08:14:06 2024]
const CALENDAR = String.raw`(?<=\[)[A-Z][a-z]{2} [A-Z][a-z]{2} {1,2}\d\d? \d\d:\d\d:\d\d \d{4}`;
const UPTIME = String.raw`(?<=\[) {0,8}\d{1,9}\.\d{6}`;

/** A time and nothing else: `kubectl logs --timestamps`, GitHub Actions, Jenkins, Zuul, the kernel's console. */
export const timestamp: Wrapper = {
  name: 'timestamp',
  examples: [
    ['2023-01-26T15:53:31.3886240Z Exit Code: 1', 'Exit Code: 1'],
    ['[2024-05-21T03:00:12.114Z] text', 'text'],
    ['03:00:12 text', 'text'],
    ['2020-03-04 10:00:00.123456 | text', 'text'],
    ['[Tue Mar  5 08:14:06 2024] text', 'text'],
    ['[   42.117735] text', 'text'],
  ],
  ...byPrefix(new RegExp(String.raw`^\[?(?<stamp>${STAMP}|${UPTIME}|${CALENDAR})\]?(?: \|(?!.*\| \|$))?(?:[ \t]|$)`)),
};

// Any text may name a job, but a colour code before it has to come off first.
const JOB_AND_STEP = new RegExp(String.raw`^(?<source>[^\t\x1b]+)\t[^\t]+\t\ufeff?(?<stamp>${ISO_STAMP})(?: |$)`);

/** `gh run view --log` puts the job and the step before the time. */
export const githubActions: Wrapper = {
  name: 'github-actions',
  examples: [
    ['deploy (prod)\tRun helm\t2023-01-26T15:53:31.3886240Z text', 'text'],
    ['\x1b[32mtest\tRun\t2023-01-26T15:53:31.38Z | text | |\x1b[0m', 'text'],
  ],
  // Any text may start it, so a search for the tab is quicker than any `start`.
  peel: (line) => (line.text.includes('\t') ? peelPrefix(JOB_AND_STEP, line) : undefined),
};

export const compose: Wrapper = {
  name: 'compose',
  examples: [
    ['minion_1  | text', 'text'],
    ['salt-master-1 | 2021-05-14T10:00:51.3Z   text', '  text'],
  ],
  ...byPrefix(
    /^(?!(?:DEBUG|INFO|WARN(?:ING)?|ERROR|CRITICAL|FATAL) )(?<source>[A-Za-z][\w.@-]{1,200}) {1,80}\|(?: |$)/,
  ),
};

/** Loki's logcli prints the labels in which the streams differ, padded to one width. */
export const logcli: Wrapper = {
  name: 'logcli',
  examples: [['{app="web", node="n1"} text', 'text']],
  ...byPrefix(/^(?<source>\{(?:\w{1,80}="[^"]{0,300}"(?:, )?){1,40}\})(?: |$)|^\{\} /),
};

/** `talosctl dmesg` gives the node, the facility, the priority and the time. All of Talos's own records are warnings. */
export const talosctl: Wrapper = {
  name: 'talosctl',
  examples: [['192.0.2.2: user: warning: [2024-03-05T08:14:06.066981Z]: text', 'text']],
  ...byPrefix(
    new RegExp(String.raw`^(?:[\w.-]{1,253}: )?(?:user|daemon): {1,5}[a-z]{3,7}: \[(?<stamp>${ISO_STAMP})\]: `),
  ),
};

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

export const quote: Wrapper = {
  name: 'quote',
  examples: [
    ['> text', 'text'],
    ['>text', 'text'],
    ['> > text', 'text'],
    ['&gt; text', 'text'],
    ['# text', 'text'],
    ['// text', 'text'],
    ['│ Error: text', 'Error: text'],
    ['\ufefftext', 'text'],
  ],
  ...byPrefix(/^(?:(?:>|&gt;) ?|(?:#|\/\/|│)(?: |$)|[\ufeff\u200b\0]+)/),
};

/** `minikube logs` marks every line so. */
export const bullet: Wrapper = {
  name: 'bullet',
  examples: [['* text', 'text']],
  ...byPrefix(/^\*(?: |$)/),
};

// | text | |   perhaps with a first cell for the line number
const ROW_START = /^\|(?: \d{1,9} \|(?= \S))?(?: |$)/;
const ROW_END = /(?:^| )\|(?: {1,2}\|)? ?$/;

export const gistTable: Wrapper = {
  name: 'gist-table',
  examples: [
    ['| text | |', 'text'],
    ['| 12 | text |', 'text'],
    ['| cut of', 'cut of'],
  ],
  start: ROW_START,
  peel(line) {
    const start = ROW_START.exec(line.text)?.[0].length;
    if (start === undefined) return undefined;
    const trailer = ROW_END.exec(line.text.slice(Math.max(start, line.text.length - 8)))?.[0] ?? '';
    return { text: line.slice(start, line.text.length - trailer.length) };
  },
};

/** PowerShell names the program before the first line of its standard error. */
export const powershell: Wrapper = {
  name: 'powershell',
  examples: [['kubectl.exe : text', 'text']],
  ...byPrefix(
    /^(?:\.\\)?(?:kube\w{3}|minikube|helm|oc|kind|k3d|docker|vagrant|salt[\w-]{0,10}|\w{1,30}(?=\.exe))(?:\.\w{3})? : /,
  ),
};

// 12:text     logs/kubelet.log:12:text     "    12\ttext" from cat -n         A clock time is none, nor Redis's `1:M 05 Mar`.
const NUMBERED =
  /^(?:(?:(?<source>[\w./-]{1,300}\.(?:log|txt|out)[\w.]{0,10}):)?\d{1,9}:(?!\d\d(?:[:\s]|[AP]M|$)|[MSCX] \d\d )| {1,5}\d{1,9}\t)/;
// less -N sets its number right in seven columns, and cat -n in six, before a tab that a terminal makes spaces.
const IN_MARGIN = /^(?= {1,6}\d)(?:[ \d]{6}\d(?: |$)|[ \d]{5}\d {2})/;
// The lines of context around a match
const CONTEXT = /^(?:(?<source>[\w./-]{1,300}\.(?:log|txt|out)[\w.]{0,10})-)?\d{1,9}-(?!\d\d-\d\d)/;

export const lineNumber: Wrapper = {
  name: 'line-number',
  examples: [
    ['12:      Result: False\n13-     Comment: no', '      Result: False\n     Comment: no'],
    ['logs/kubelet.log:7:Mar  5 08:14:06 n1 systemd[1]: text', 'text'],
    ['     3\ttext', 'text'],
    ['      9 web01:\n     10\n     11   text', 'web01:\n\n  text'],
    ['    12  text', 'text'],
    ['10-node cluster', '10-node cluster'],
  ],
  start: /^(?: {0,6}\d|[\w./-]{1,300}\.(?:log|txt|out))/,
  peel(line, state) {
    const margin = IN_MARGIN.exec(line.text)?.[0];
    if (margin && /^ +\d+ *$/.test(margin)) return { text: line.slice(margin.length) };
    const match = NUMBERED.exec(line.text) ?? (state.numbered ? CONTEXT.exec(line.text) : null);
    if (!match) return undefined;
    state.numbered = true;
    return { text: line.slice(match[0].length), source: match.groups?.source };
  },
};
