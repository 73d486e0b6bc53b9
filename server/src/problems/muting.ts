import type { Problem } from './problem';
import type { Settings } from './settings';
import { templateOf } from './template';

const keyOf = (code: string, message: string): string => `${code} ${templateOf(message)}`;

/** The problems of which the user has muted neither the code nor the message. */
export function withoutMuted(problems: readonly Problem[], { severities, mutedMessages }: Settings): Problem[] {
  const muted = new Set(mutedMessages.map(({ code, message }) => keyOf(code, message)));
  return problems.filter(
    ({ code, headline }) => severities[code] !== 'off' && !(muted.size > 0 && muted.has(keyOf(code, headline))),
  );
}
