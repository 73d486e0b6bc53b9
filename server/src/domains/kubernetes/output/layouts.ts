import type { Layout } from '../../../core/wrappers/collapsed';
import { label } from '../../../core/wrappers/collapsed';
import { AGE, DESCRIBE_LINE, TABLE_HEADER } from '../kubectl';

const PROMPT = String.raw`\[?[\w.-]{1,40}@[\w.-]{1,80}[ :][^\s\]]{1,200}\]?[#$]`;

export const DESCRIBE_LAYOUT: Layout = {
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
};

export const TABLE_LAYOUT: Layout = {
  proof: new RegExp(String.raw`(?:${TABLE_HEADER.source}).{1,400}? (?:\d{1,3}/\d{1,3}|Normal|Warning) `),
  starts: [
    [0, TABLE_HEADER.source],
    [0, String.raw`[a-z\d][a-z\d.-]{0,252}(?= \d{1,3}/\d{1,3} [A-Z])|${AGE}(?= (?:Normal|Warning) )`],
  ],
};
