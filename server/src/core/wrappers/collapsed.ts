import { AGE, DESCRIBE_LINE, TABLE_HEADER } from '../../domains/kubernetes/kubectl';
import { KLOG_HEADER } from '../../domains/kubernetes/signatures';
import { SALT_CONSOLE_HEADER, SALT_HEADER } from '../../domains/salt/signatures';
import { type RecordStart, withoutGroups } from '../signatures';
import { MappedText } from '../text/mapped-text';

/** Each pattern starts a line, which gets the indentation beside it. */
type LineStarts = readonly (readonly [indent: number, pattern: string])[];

/** How to know one kind of output, and lay it out again. */
interface Layout {
  readonly proof: RegExp;
  readonly starts: LineStarts;
  /** Any of the starts, each in a group of its own. */
  readonly pattern: RegExp;
}

function layoutOf({ proof, starts }: Omit<Layout, 'pattern'>): Layout {
  return {
    proof,
    starts,
    pattern: new RegExp(`(?<=^| )(?:${starts.map(([, start]) => `(${start})`).join('|')})`, 'g'),
  };
}

const PROMPT = String.raw`\[?[\w.-]{1,40}@[\w.-]{1,80}[ :][^\s\]]{1,200}\]?[#$]`;
const label = (names: string): string => `(?:${names}):(?= |$)`;

const DESCRIBE = layoutOf({
  proof: new RegExp(
    String.raw`\bName: \S{1,253} (?:Namespace|Roles?): | (?:${DESCRIBE_LINE.source}).{1,300}(?:Mounts|Volumes|Warning|Normal)\b`,
  ),
  starts: [
    [0, PROMPT],
    [0, String.raw`Name:(?= \S{1,253} (?:Namespace|Roles?):)`],
    [
      0,
      label(
        'Namespace|Roles?|Priority|Priority Class Name|Service Account|Node|Start Time|Labels|Annotations|Status|IPs?',
      ),
    ],
    [
      0,
      label(
        'Controllers|Controlled By|Created By|Init Containers|Containers|Conditions|Volumes|QoS Class|Node-Selectors',
      ),
    ],
    [0, label('Tolerations|Events|CreationTimestamp|Taints|Unschedulable|Addresses|Capacity|Allocatable|System Info')],
    [2, String.raw`[a-z\d][a-z\d.-]{0,62}:(?= (?:Container ID|Image|Type):)`],
    [
      4,
      label('Container ID|Image ID|Image|Host Ports?|Ports?|Command|Args|Last State|State|Ready|Restart Count|Limits'),
    ],
    [
      4,
      label(
        'Requests|Liveness|Readiness|Startup|Environment Variables|Environment|Volume Mounts|Mounts|Type|Path|SecretName',
      ),
    ],
    [6, label('Reason|Message|Exit Code|Signal|Started|Finished')],
    [2, '(?:Type (?:Status|Reason)|FirstSeen LastSeen) |-{4,9}(?: -{3,13}){3,7}'],
    [
      2,
      String.raw`(?:[A-Z]\w{2,40}(?:Pressure|Ready|Unavailable|Scheduled|Containers)|Initialized|Ready) (?:True|False|Unknown)\b`,
    ],
    [2, String.raw`${AGE} ${AGE} \d{1,9} |(?:Normal|Warning) [A-Z]\w{1,60} (?=${AGE} )`],
  ],
});

const HIGHSTATE = layoutOf({
  proof: /\bID: .{1,500}? Function: \w{1,60}\.\w{1,60} | - Result: \w{5,7}\b.{0,80} Name: /,
  starts: [
    [
      0,
      String.raw`[\w.-]{1,253}:(?= -{10} ID: | Name: )|-{10,}|Summary\b|Succeeded:|Failed:|Total (?:states run|run time):`,
    ],
    [2, '(?<! - )Name:(?= .{1,500}? - Function: )'],
    [4, `(?<! - )${label('ID|Function|Name|Result|Comment|Started|Duration|Changes')}`],
    [14, label('pid|retcode|stderr|stdout')],
  ],
});

const TABLE = layoutOf({
  proof: new RegExp(String.raw`(?:${TABLE_HEADER.source}).{1,400}? (?:\d{1,3}/\d{1,3}|Normal|Warning) `),
  starts: [
    [0, TABLE_HEADER.source],
    [0, String.raw`[a-z\d][a-z\d.-]{0,252}(?= \d{1,3}/\d{1,3} [A-Z])|${AGE}(?= (?:Normal|Warning) )`],
  ],
});

const HEADERS = [KLOG_HEADER, SALT_HEADER, SALT_CONSOLE_HEADER].map(withoutGroups).join('|');
const RECORDS = layoutOf({
  proof: new RegExp(`^(?:${HEADERS}).{1,2000}? (?:${HEADERS})`),
  starts: [[0, String.raw`${HEADERS}|0[\da-f]{6}0 {1,2}[\da-f]{2} [\da-f]{2} `]],
});

const PART_OF_HEADER = /[\dA-Z ]\]/;
const OUTPUTS = [DESCRIBE, HIGHSTATE, TABLE];

/** No line of the real output is both this long and made of several of its own lines. */
const SHORTEST = 60;
/** A proof shows near the start, if at all. */
const PROOF_CHARACTERS = 4000;

/** The lines of output whose newlines a web page turned into spaces, or undefined for any other line. */
export function layOutCollapsed(line: MappedText, header: RecordStart | undefined): MappedText[] | undefined {
  if (line.text.length < SHORTEST) return undefined;
  const start = line.text.slice(0, PROOF_CHARACTERS);
  // A record may quote a describe or a table, and stays one record.
  const layout = header
    ? PART_OF_HEADER.test(start.slice(header.length)) && RECORDS.proof.test(start)
      ? RECORDS
      : undefined
    : OUTPUTS.find(({ proof }) => proof.test(start));
  if (!layout) return undefined;
  const cuts = [{ at: 0, indent: 0 }];
  for (const match of line.text.matchAll(layout.pattern)) {
    const [indent = 0] = layout.starts.find((_, index) => match[index + 1] !== undefined) ?? [];
    cuts.push({ at: match.index, indent });
  }
  return cuts.flatMap(({ at, indent }, index) => {
    const text = line.slice(at, at + line.text.slice(at, cuts[index + 1]?.at).trimEnd().length);
    if (text.text === '') return [];
    // The indentation is not in the file, so it stands on the columns before the text.
    const margin = new MappedText(' '.repeat(indent), text.line, Math.max(0, text.column - indent));
    return MappedText.join([margin, text], '');
  });
}
