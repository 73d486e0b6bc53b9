// The patterns by which Salt's text is recognised, laid out again after a paste, and coloured.
import type { Signature } from '../../core/signatures';
import type { DomainSyntax } from '../../core/syntax';
import { type Layout, label } from '../../core/wrappers/collapsed';
import type { Accents, Signs } from '../domain';
import { accent } from '../system/accents';
import { SALT_LOGGER, saltStartOf } from './formats';

const LEVEL = 'GARBAGE|TRACE|DEBUG|PROFILE|INFO|WARNING|ERROR|CRITICAL|QUIET';
const STAMP = String.raw`(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d(?:[,.]\d{1,6}){0,2}`;
// `%(jid)s` prints nothing outside a job, which leaves a second space.
const JID = String.raw`(?: ?\[JID: (?<jid>[\w]{3,40})\])? {0,2}`;

// 2026-12-25 04:52:52,132 [salt.state       :321 ][INFO    ][18172] message
// The logger is padded to the longest name so far. Syslog drops the stamp, and older releases have no line number or PID.
const SALT_HEADER = new RegExp(
  String.raw`(?:(?<stamp>${STAMP}) {1,3})?\[(?<logger>[\w.-]{1,100}) {0,100}(?::\d{1,6} {0,4})?\] ?` +
    String.raw`\[(?<level>${LEVEL}) {0,4}\](?:\[(?<pid>\d{1,10})\])?${JID}`,
);

// [ERROR   ] message
// The padding tells it from the many logs that write [ERROR].
const SALT_CONSOLE_HEADER = new RegExp(String.raw`\[(?<level>${LEVEL})(?: {1,4}|(?<=CRITICAL))\] ?`);

//       Result: False
//   Name: nginx - Function: service.running - Result: Changed
const HIGHSTATE_LINE =
  / Result: (?:True|False|None)[ \r]*$| - Function: [\w.]+ - Result: |Minion did not return\. \[|Data failed to compile:/m;

const CLOSING_BRACKET = /[\dA-Z ]\]/;

export const SALT_SIGNATURES: readonly Signature[] = [
  {
    name: 'salt',
    pattern: SALT_HEADER,
    initials: '012[',
    hint: CLOSING_BRACKET,
    splitsPastes: true,
    read: saltStartOf,
  },
  { name: 'salt-console', pattern: SALT_CONSOLE_HEADER, initials: '[', hint: CLOSING_BRACKET, splitsPastes: true },
];

// A job's announcement, an event, a command in a prompt of any shape, the end of a state's key
const SALT_ONLY =
  /\b(?:jid:?|job ID:) ?20\d{18}|^salt\/\w+\/|\bsalt(?:-call)? .{0,80}\bstate\.[a-z]+ |\S_\|-\w{1,60}["']?:/;

//   File "C:\salt\bin\lib\site-packages\salt\scripts.py", line 191
export const OWN_FRAME = /(?:-packages|pymodules[/\\][\w.]{1,20})[/\\]salt[/\\][\w/\\]{1,100}\.py", line \d/;

export const SALT_SIGNS: Signs = {
  vocabulary:
    /\b(?:salt(?:'s |env|stack|util|req|[-./:]\S| (?:master|request|['"*-]|\S+ \w+\.\w))|minions?\b|sls\b|pillar|gitfs|Clear payload received|NOPASSWD required|highstate|(?:Running|Executing|Completed) state |Master hostname|failed with return code: |Executing command ['[])/i,
  // Other programs pad their levels too, or speak of a master, but hardly both.
  hints: [
    /^\[(?:DEBUG {3}|INFO {4}|WARNING |ERROR {3})\] /m,
    /\b(?:master (?:process|key|public|ip|at)|grains|beacon|reactor|scheduled job)\b/i,
  ],
  // The last is a job in terminal output, JSON or an event.
  certain: [
    HIGHSTATE_LINE,
    OWN_FRAME,
    /^ {4}-{10}\r?\n {4}_errors:/m,
    /(?:jid:?|job ID:|salt\/job\/) ?20\d{18}|_\|-\w{1,60}": ?\{|"logger": ?"salt\./,
  ],
  shared: [SALT_HEADER, SALT_CONSOLE_HEADER],
  proves: (record, line) =>
    (record.family === 'salt' && SALT_LOGGER.test(record.logger ?? '')) ||
    SALT_ONLY.test(line) ||
    ((record.format === 'traceback' || record.family === 'salt') && OWN_FRAME.test(record.message.text)),
};

export const SALT_PHRASES: DomainSyntax['phrases'] = {
  commands: /salt(?:-(?:call|run|key|ssh|cloud))?/,
  failures:
    /No minions matched the target|Minion \S{1,255} (?:did not|failed to) respond|Salt request timed out|The salt master could not be contacted|Passed invalid arguments|Invalid (?:pillar|master key)|Auth(?:entication|orization) error occurred\.|Authentication failure of type "|Failed to authenticate! |No permissions to access "|'\w{1,80}\.\w{1,80}' is not available\.|Exception occurred in (?:runner|wheel) |(?:Create|Converge|Verify) failed on instance </,
  outputs: /(?:local|[\w.-]{1,253}_master):\s*$|jid: \d{20}| {0,10}ID: \S| {0,2}Name: .{1,1000} - Function: /,
  // An event after its tag:  salt/job/20261225035251605157/ret/db01 {      A highstate:  {"web01": {"file_|-conf_|-…
  documents: /(?:[\w.-]{1,100}\/\S{1,300}|\d{20}(?:_\d+)?)\s{1,8}\{|(?=\[?\{).{0,600}?\{ ?"\w{1,60}_\|-/,
};

export const HIGHSTATE_LAYOUT: Layout = {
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
};

const SALT_LEVEL =
  '(?:(?<logError>\\[(?:ERROR|CRITICAL) {0,3}\\])|(?<logWarning>\\[WARNING ?\\])|(?<logInfo>\\[INFO {0,4}\\])|' +
  '(?<logDebug>\\[(?:DEBUG|TRACE|PROFILE|GARBAGE) {0,3}\\]))';

export const SALT_ACCENTS: Accents = {
  record: [
    // duration_in_ms=24.892
    /duration_in_ms=(?<number>[\d.]+)/dg,
    // Executing command state.apply
    /(?:Executing command|Published command|Executing state) (?<function>\w{1,60}\.\w{1,60})/dg,
    // Running state [/etc/app.conf] at time
    /\] (?:Running|Completed) state \[(?<type>.{1,300}?)\] at time /dg,
    // 2026-01-05 10:00:01,132 [salt.state       :321 ][ERROR   ][18172]    [ERROR   ]
    accent(
      String.raw`^(?<comment>\d{4}-\d\d-\d\d\s[\d:,]{8,13}\s\[[^\]]{1,120}\])?${SALT_LEVEL}(?<comment2>\[\d{1,10}\])?`,
    ),
  ],
  output: [
    //           ID: app_config
    /^ {1,60}(?:(?<comment>ID:) (?<type>.*)|(?<comment2>Function:) (?<function>\w+\.\w+)$)/dg,
    //   Name: /etc/app.conf - Function: file.managed - Result: Changed
    /^ {0,60}(?<comment>Name:) (?<type>.{1,1000}?) (?<comment2>- Function:) (?<function>\w{1,60}\.\w{1,60})/dg,
    //       Result: False
    /(?<comment>\bResult:) (?:(?<logSuccess>True|Clean|Changed)|(?<logError>False|Failed)|(?<logWarning>None|Differs))\b/dg,
    // Failed:    2
    /^ {0,60}(?:(?<logError>Failed: {1,8}[1-9]\d*|Minion did not return\.|Data failed to compile:)|(?<logSuccess>Succeeded: {1,8}[1-9]\d*))/dg,
  ],
};
