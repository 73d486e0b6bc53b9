import type { JobFault } from '../reports';

// salt/modules/state.py:  The function "state.apply" is running as PID 4411 and was started at …
export const RUN_IN_PROGRESS = /The function ["'](?<function>[\w.]{1,80})["'] is running as PID (?<pid>\d{1,10})/;

// salt/client/ssh, and ssh itself:  ERROR: Failure deploying thin      deploy@db01: Permission denied (publickey).
export const SSH_FAILURE =
  /^(?:ssh: (?:connect to host|Could not resolve).{0,300}|(?:\S{1,300}: )?Permission denied(?: for host [^\s,]{1,253}| \(publickey.{0,80}|, no authentication information)|The host key needs to be accepted|Host key verification failed|ERROR: (?:Failure deploying (?:thin|ext_mods)|Unable to locate appropriate python command|sudo expected a password|salt requires python.{0,80}))/;

/** What a minion's section can hold in the place of states. */
const FAULTS: readonly (readonly [JobFault['type'], RegExp])[] = [
  ['no-return', /^Minion did not return\b/],
  ['ssh', SSH_FAILURE],
  ['compile', /^Data failed to compile:/],
  ['exception', /^The minion function caused an exception/],
  [
    'failed',
    /^'[\w.]+' is not available\.|^Module '\w+' is not available|^ERROR(?: executing '[\w.]+')?: |^Passed invalid arguments/,
  ],
];

export function faultIn(text: string): JobFault['type'] | undefined {
  const said = text.trimStart();
  return FAULTS.find(([, pattern]) => pattern.test(said))?.[0];
}

/** Salt prints "Data failed to compile" for any list of errors, whatever they are about. */
export function refineFault(type: JobFault['type'], text: string): JobFault['type'] {
  if (type !== 'compile') return type;
  return RUN_IN_PROGRESS.test(text) ? 'busy' : text.includes('Pillar failed to render') ? 'pillar' : type;
}
