// Headers for the rules' examples, which would otherwise be mostly header.

/** A klog record of a level (`I`, `W`, `E`, `F`), `second` seconds after 08:00. */
export function klog(level: string, message: string, second: number = 0): string {
  const time = new Date(Date.UTC(2000, 0, 1, 8, 0, second)).toISOString().slice(11, 19);
  return `${level}0305 ${time}.000000    1187 example.go:1] ${message}`;
}

/** A response as client-go logs it at -v=6. */
export function answer(request: string, status: string, ms: number = 3, second: number = 0): string {
  return klog('I', `${request.replace(' ', ' https://api.example.test:6443')} ${status} in ${ms} milliseconds`, second);
}

/** A record of a Salt log file. */
export function salt(level: string, logger: string, message: string, pid: number = 100): string {
  return `2024-03-05 08:00:00,000 [${logger.padEnd(17)}][${level.padEnd(8)}][${pid}] ${message}`;
}

export function lines(...parts: string[]): string {
  return parts.join('\n');
}

export const JID = '20240305080000000001';
