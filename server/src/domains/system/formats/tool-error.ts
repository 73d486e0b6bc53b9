import type { Claim, Format } from '../../../core/records/format';
import type { Level } from '../../../core/records/record';
import { TextRecord } from '../../../core/records/text-record';
import { anyOf } from '../../../core/signatures';
import type { Syntax } from '../../../core/syntax';
import { memoised } from '../../../core/text/memo';
import { EXCEPTION, isExceptionLine, withRootCause } from './stacks';

// A traced `exit 1` is the script's verdict, and not one more command.
const PROMPT = new RegExp(
  `^ ?(?:${[
    String.raw`(?:\([\w.-]{1,40}\) )?\[?[\w.-]{1,40}@[\w.-]{1,80}(?:[ :][^\s\]#$]{0,200})? ?\]? ?[#$%](?: |$)`,
    String.raw`\[[\w.-]{1,40}@[\w.-]{1,80} [^\s\]]{1,200}\] `,
    String.raw`(?:[\w.~/:-]{0,80} ?\$|[%❯➜λ]|\+(?! exit [1-9])\+?) (?=[\w./\[(:$~])`,
    String.raw`(?:PS )?[A-Z]:\\[^>]{0,260}> ?`,
    String.raw`##\[(?:group\]Run |command\])|\[command\]|Executing: `,
  ].join('|')})`,
);
// With `#` for a prompt, or none, a known command is told by what follows it.
const BARE_COMMAND =
  /^(?<margin> ?)(?:sudo )?(?<name>[a-z-]{2,20}) (?:['"*-]|(?:get|describe|logs|apply|create|delete|upgrade|install|init|join|status|wait|rollout|exec)\b|(?:\S{1,200} )?[a-z_]{1,40}\.[a-z])/;

/** Undefined where the line is no command. */
function promptIn(text: string, { phrases }: Syntax): string | undefined {
  const prompt = PROMPT.exec(text)?.[0];
  if (prompt !== undefined) return prompt;
  const { margin, name } = BARE_COMMAND.exec(text)?.groups ?? {};
  return name && phrases.commands.exec(name)?.[0] === name ? margin : undefined;
}

/** A command as typed or traced. Whatever it says, it is not a failure. Its message is the command. */
export const prompt: Format = {
  name: 'prompt',
  family: 'output',
  verbatim: true,
  examples: [
    ['$ kubectl get pods | grep Error', 'none'],
    ["root@conductor:~# salt '*' test.ping", 'none'],
    ['[root@n1 ~]# journalctl -p err', 'none'],
    ["+ echo 'error: not really'", 'none'],
    ['PS C:\\work> kubectl get nodes', 'none'],
    ['salt web01 state.apply', 'none'],
  ],
  open(payload, syntax) {
    const before = promptIn(payload.text.text, syntax);
    return before === undefined ? undefined : new TextRecord(prompt, payload, 'none', before.length);
  },
  // A diff's lines start as a traced command does.
  interrupts: (text, syntax) => !text.startsWith('+') && promptIn(text, syntax) !== undefined,
};

// Usage:     Usage of ./agent:     Global flags:     Available Commands:
const HEADING = /^(?:Usage(?: of \S{1,200})?:(?: |$)|(?:(?:[A-Z][\w -]{0,60} )?[Ff]lags|Options|Available Commands):$)/;
// Cobra's own further headings, and its last line
const FURTHER = /^(?:$|\s|(?:Aliases|Examples):$|Use "\S.{0,200} --help")/;
//       --kubeconfig string    Path to …        A command's own arguments have no description beside them.
const FLAG = /^ {2,8}(?:-\w, )?--[a-z][\w.-]{1,80}(?: \S{1,40})? {2,200}[A-Za-z]/;
const START = new RegExp(anyOf([HEADING, FLAG]));

class HelpRecord extends TextRecord {
  override claim(text: string): Claim {
    if (START.test(text)) return 'certain';
    // An indented line may as well be the next output, unless it is as far in as a flag's description.
    if (/^(?: {10}|\s{1,8}\t)/.test(text)) return 'certain';
    return FURTHER.test(text) ? 'likely' : 'no';
  }
}

/** A command's help, which a daemon prints after any error at its start. Its flags speak of every kind of failure. */
export const help: Format = {
  name: 'help',
  family: 'output',
  verbatim: true,
  examples: [
    [
      'Usage:\n  agent [flags]\n\nGeneric flags:\n      --retries int   Sync failed: retry so often\n                      Failed to sync: see --wait',
      'none',
    ],
    ['      --wait duration   How long before the install has failed.', 'none'],
  ],
  open: (payload) => (START.test(payload.text.text) ? new HelpRecord(help, payload, 'none') : undefined),
};

/** The further lines of kubectl's `error when applying patch:`. */
export const TOOL_DETAIL = /^(?:\{"(?!level").*\}$|to:$|Resource: "|Name: "|Object: |(?:from server )?for: ")/;
/** Of those, the patch and the object, which say nothing of the failure. */
const TOOL_DATA = /\n(?:\{".*\}$|to:$|Resource: ".*|Object: .*)/gm;
/** Helm 4 puts the step of a template that failed below its place. */
const TEMPLATE_STEP = /^ {1,8}executing "/;
/** npm starts each line of one error so, and ends with where its log is. */
const NPM_MARGIN = /(?<=\n)npm (?:ERR!|error) ?(?:A complete log[\s\S]*)?/g;

const any = (...patterns: string[]): string => `(?:${patterns.join('|')})`;

// A step's tag, as kubeadm and installers write it:  [kubelet-check] …
const TAG = String.raw`(?:\[[\w /-]{1,40}\]:? )?`;

const ERROR_AT_START = new RegExp(
  `^ {0,8}${any(
    String.raw`${TAG}(?:error|Error|ERROR|[Ff]atal|FATAL|CRITICAL|SEVERE|FAIL(?:ED|URE)?|(?:PHP )?Fatal error|FATAL ERROR)(?: ?\[\w{1,60}\])?(?:!| ?:)\s{1,4}(?!<nil>|<none>|nil$|null$|none$|false$|""|0$)\S`,
    String.raw`##\[error\]|::error[ :]|\[FAILED\]|(?:--- )?FAIL(?:ED)?(?:$|[\t:])|E: (?![A-Z_\d]{1,60}=)\S|❌|💣|✗|✘|\[-\]\S{1,200} failed|X (?:Exiting|Unable|Error|Problems)`,
    String.raw`${TAG}(?:\.{3})?(?:[Ff]ailed to|[Uu]nable to|[Cc]ould not|[Cc]ouldn't|[Ee]rror (?:[a-z]{1,30}ing|while|when|during|response from|occurred)) (?![^:"]{0,200}\b(?:I|my|we|our) )`,
    `Finished: (?:FAILURE|ABORTED|UNSTABLE)|Build (?:'[^']{1,100}' errored|step .{1,100} as failure)|Some builds didn't complete`,
    String.raw`(?:make(?:\[\d+\])?|gmake): \*\*\* |Job for \S{1,200} failed|exit status [1-9]|\+ exit [1-9]\d{0,2}$`,
    'The (?:following )?SSH command responded with a non-zero|Script exited with non-zero|Timed out while waiting for the machine',
    String.raw`FAILURE\b|\[ ?FAIL ?\]|!!! |Killed$|Segmentation fault|Bad exit status|Exception: \S|[A-Z]\w{1,40}(?:Exception|Error): \S|rpc error: |x509: `,
    'unknown (?:flag|command|shorthand flag)[: ]|invalid argument "|timed out waiting for|ssh: connect to host',
    'Failed to authenticate|Authentication (?:error|denied|failure)|An error occurred(?::| [(])|Errors were encountered',
    String.raw`npm (?:ERR!|error) |Exception in thread |Un(?:handled|caught) \w{0,40}(?:[Ee]xception|[Ee]rror)|thread '[^']{1,80}' .{0,20}panicked at |terminate called |Aborted \(core dumped\)`,
    // Go's errors of files and of the network, as `log.Fatal(err)` prints them
    String.raw`(?:open|stat|mkdir|chown|chmod|exec|fork/exec) /\S{0,300}: [a-z]|(?:dial|listen) (?:tcp[46]?|udp|unix)\b\S{0,1} \S{1,300} |(?:Get|Post) "https?://\S{1,400}": `,
  )}`,
);

const STRERROR = any(
  'Connection (?:refused|timed out)|Address (?:already )?in use|Name or service not known',
  'Read-only file system|No space left on device|Operation not permitted|Too many open files|Cannot allocate memory|Exec format error',
);

// A verdict within a line of any wording. Each needs more than an alarming word.
const ERROR_WITHIN = new RegExp(
  any(
    String.raw`\b(?:failed with (?:error|exit|status|code)|(?:[Vv]alidation|[Bb]uild|[Ii]nstall(?:ation)?|[Dd]eploy(?:ment)?|[Jj]ob|[Cc]ommand|[Cc]heck|[Pp]rovisioning|[Uu]pgrade) (?:has )?[Ff]ailed(?:[:.!]|$))`,
    String.raw`\b(?:terminated with|completed with|returned|exited with|failed:|non-zero) (?:exit |error |return )?(?:code|status):? [1-9]`,
    String.raw`: (?:command not found|Permission denied|No such file or directory|unbound variable|syntax error)\b|\bFAILED! =>|\bUNREACHABLE!|\breturned an error:|\[✖\] `,
    String.raw`^[A-Za-z][^:]{2,100}(?<!\b(?:0|[Nn]o|[Tt]otal|[Tt]ests|[Pp]ods|[Ss]tates)) failed: [A-Za-z]|\b[1-9]\d* (?:tests?|specs?|checks?|chart\(s\)) failed\b`,
    String.raw`^(?:[\w./-]{1,80}: ){1,2}(?:error|Error|ERROR|fatal): \S|^curl: \([1-9]\d?\) |^[A-Z][\w -]{1,60} failed to start\.?$`,
    String.raw`^(?:\S{1,200}: )(?:line )?\d{1,6}: \S{1,200}: not found$|^dpkg: error |exec user process caused| - Error during parsing: |^APPLICATION FAILED TO START`,
    // perror(3)
    String.raw`^\S(?!.*(?:[Ww]aiting|[Rr]etry|[Ii]gnoring)).*: (?:${STRERROR})\.?$`,
    String.raw`^\s{0,8}[\w ]{1,60}: (?:Get|Post|Put) "?https?://\S{1,400}: dial tcp `,
    EXCEPTION.source,
  ),
);

const WARNING = /^ {0,8}(?:(?:Warning|WARNING|WARN|warn(?:ing)?): \S|##\[warning\]|::warning[ :])/;

/** Enough to hold a verdict. */
const READ_CHARACTERS = 500;

const levelOf = memoised((text): Level | null => {
  if (WARNING.test(text)) return 'warning';
  return ERROR_AT_START.test(text) || ERROR_WITHIN.test(text) ? 'error' : null;
});

/** The level of a message whose logger has none. */
export function levelByWording(message: string): Level {
  return levelOf(message.slice(0, READ_CHARACTERS)) ?? 'info';
}

class ToolRecord extends TextRecord {
  override get gist(): string {
    return withRootCause(this) ?? super.gist.replace(TOOL_DATA, '').replace(NPM_MARGIN, '');
  }

  override claim(text: string): Claim {
    if (TOOL_DETAIL.test(text) || (isExceptionLine(text) && /^(?:\s|at |Caused)/.test(text))) return 'certain';
    if (TEMPLATE_STEP.test(text)) return 'certain';
    if (text.startsWith('npm ') && text.slice(0, 8) === this.head.slice(0, 8)) return 'certain';
    return this.lines.at(-1)?.text.trimEnd().endsWith(':') && text.trim() !== '' ? 'likely' : 'no';
  }
}

/** The line with which a command says that it failed, or warns. */
export const toolError: Format = {
  name: 'tool',
  family: 'output',
  examples: [
    ['Error from server (NotFound): pods "missing" not found', 'error'],
    ['Error from server (Conflict): error when applying patch:\n{"data":{}}\nto:\nName: "a", Namespace: "b"', 'error'],
    ['Error: UPGRADE FAILED: timed out waiting for the condition', 'error'],
    ["error execution phase wait-control-plane: couldn't initialize a Kubernetes cluster", 'error'],
    ['##[error]Process completed with exit code 1.', 'error'],
    ['❌  Exiting due to GUEST_START', 'error'],
    ['OCI runtime exec failed: exec failed: no such file', 'error'],
    ['unknown flag: --all-namespace', 'error'],
    ['1 chart(s) linted, 1 chart(s) failed', 'error'],
    ['command terminated with exit code 137', 'error'],
    ['+ exit 31', 'error'],
    ['step-1: run.py: error: the following arguments are required: action', 'error'],
    ['\temulator: Get https://n1:8443/api: dial tcp 192.0.2.1:8443: connect: no route to host', 'error'],
    ['bash: line 3: helm: command not found', 'error'],
    ['...Unable to get an update from the "stable" chart repository', 'error'],
    ['Phase:          Failed', 'error'],
    ['Validation Failed', 'error'],
    ['[✖]  waiting for the node group timed out', 'error'],
    ['The agent failed to start', 'error'],
    ["'test.pnig' is not available.", 'error'],
    ['Authentication failure of type "token" occurred.', 'error'],
    ['Exception occurred in runner manage.up: timeout', 'error'],
    ['[setup] ERROR: no token was given', 'error'],
    ['npm ERR! code ENOENT\nnpm ERR! path /app/package.json', 'error'],
    ['Error [ERR_MODULE_NOT_FOUND]: Cannot find package\n    at resolve (node:internal/esm:9:1)', 'error'],
    ['Exception in thread "main" java.lang.IllegalStateException\n\tat a.B.c(B.java:1)\nCaused by: a.Gone', 'error'],
    ['exec /app/server: exec format error', 'error'],
    ['listen tcp :8080: bind: address already in use', 'error'],
    ['/start.sh: 4: gunicorn: not found', 'error'],
    ["touch: cannot touch '/data/a': Read-only file system", 'error'],
    ['Warning: policy/v1beta1 PodSecurityPolicy is deprecated', 'warning'],
  ],
  open(payload, { phrases }) {
    const text = payload.text.text.slice(0, READ_CHARACTERS);
    const said = text.trimStart();
    const level = levelOf(text) ?? (text.length - said.length <= 8 && phrases.failures.test(said) ? 'error' : null);
    return level ? new ToolRecord(toolError, payload, level, text.length - said.length) : undefined;
  },
};
