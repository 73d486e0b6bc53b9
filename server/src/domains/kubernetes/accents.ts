import type { Accents } from '../domain';

// Back-off restarting failed container
const BACK_OFF = /\b(?<logWarning>[Bb]ack-off|CrashLoopBackOff|ImagePullBackOff)\b/dg;

//     Restart Count:  6
export const DESCRIBE_KEY = /^\s{0,20}(?<logKey>[A-Z][\w -]{0,30}:)(?=\s|$)/dg;

export const KUBERNETES_ACCENTS: Accents = {
  record: [
    // E0105 10:00:01.000000    4021 kubelet.go:1905]
    /(?:(?<logError>[EF]\d{4})|(?<logWarning>W\d{4})|(?<logInfo>I\d{4}))\s(?<comment>\d\d:\d\d:\d\d\.\d{1,9}\s{1,8}\d{1,10}\s[^\s\]]{1,120}\])/dg,
    BACK_OFF,
  ],
  output: [
    // Reason: OOMKilled    5m  Warning  Failed  pod/web-1
    /\b(?<logError>OOMKilled|ErrImagePull|Evicted)\b|(?<=^|\s)(?<logWarning>Warning)(?=\s{1,12}[A-Z])/dg,
    BACK_OFF,
  ],
};
