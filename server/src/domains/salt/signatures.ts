const LEVEL = 'GARBAGE|TRACE|DEBUG|PROFILE|INFO|WARNING|ERROR|CRITICAL|QUIET';
const STAMP = String.raw`(?:\d{4}-\d\d-\d\d[ T])?\d\d:\d\d:\d\d(?:[,.]\d{1,6}){0,2}`;
// `%(jid)s` prints nothing outside a job, which leaves a second space.
const JID = String.raw`(?: ?\[JID: (?<jid>[\w]{3,40})\])? {0,2}`;

// 2026-12-25 04:52:52,132 [salt.state       :321 ][INFO    ][18172] message
// Syslog drops the stamp, and older releases have no line number or PID.
export const SALT_HEADER = new RegExp(
  String.raw`(?:(?<stamp>${STAMP}) {1,3})?\[(?<logger>[\w.-]{1,100}) {0,20}(?::\d{1,6} {0,4})?\] ?` +
    String.raw`\[(?<level>${LEVEL}) {0,4}\](?:\[(?<pid>\d{1,10})\])?${JID}`,
);

// [ERROR   ] message
// The padding tells it from the many logs that write [ERROR].
export const SALT_CONSOLE_HEADER = new RegExp(String.raw`\[(?<level>${LEVEL})(?: {1,4}|(?<=CRITICAL))\] ?`);

//       Result: False
//   Name: nginx - Function: service.running - Result: Changed
export const HIGHSTATE_LINE =
  / Result: (?:True|False|None)[ \r]*$| - Function: [\w.]+ - Result: |Minion did not return\. \[|Data failed to compile:/m;

export const SALT_LOGGER = /^(?:salt\b|py\.warnings)/;
