import type { KnownMessage } from '../../problems/known-message';
import { salt } from '../examples';

export const SALT_MESSAGES: readonly KnownMessage[] = [
  {
    kind: 'data',
    upTo: 'info',
    pattern: /^(?:\{u?'|stdout: |output: |Rendered data |Results of YAML)/,
    example: salt('INFO', 'salt.state', "{'stdout': 'retrying'}"),
    meaning: 'What a state changed, a command printed or a template gave.',
  },
  {
    kind: 'data',
    upTo: 'info',
    pattern: /^(?:Executing command |(?:Published c|C)ommand details |Sending event: |Could not LazyLoad)/,
    example: salt('INFO', 'salt.loaded.int.module.cmdmod', "Executing command 'echo failed to start'"),
    meaning: 'A command, a job or an event that passes through.',
  },
  {
    kind: 'failure',
    pattern: /[Kk]ey rejected/,
    example: salt('INFO', 'salt.master', 'Public key rejected for db01.'),
    meaning: "The master has refused a minion's key.",
  },
];
