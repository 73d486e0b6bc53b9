// Text for the places of the editor that take no Markdown: the status bar, lenses and notifications.
import type { Verdict } from './editor';

/**
 * Text from a log or a file name, for a notification, a quick pick or the status bar. There `[title](command:…)` would
 * be a link and `$(name)` an icon, and neither has an escape that works everywhere; a zero-width space breaks both.
 */
export function plainText(text: string): string {
  return text.replace(/(?<=[\]$])\(/g, '\u200b(');
}

export const STATE_WORDS: Readonly<Record<Verdict['state'], string>> = {
  failing: 'Failing',
  degraded: 'Degraded',
  recovered: 'Recovered',
  healthy: 'Healthy',
  unknown: 'Unknown',
};

/** VS Code's own, for the status bar and the lens. */
export const STATE_ICONS: Readonly<Record<Verdict['state'], string>> = {
  failing: '$(error)',
  degraded: '$(warning)',
  recovered: '$(history)',
  healthy: '$(pass)',
  unknown: '$(question)',
};

/** `Failing: etcd is in a crash loop.` Where all is well, the verdict says so itself. */
export function verdictText({ state, verdict }: Pick<Verdict, 'state' | 'verdict'>): string {
  return state === 'failing' || state === 'degraded' ? `${STATE_WORDS[state]}: ${verdict}` : verdict;
}

const LONGEST_NAME = 28;

/** For one line with little room. Long names lose their middle first, so that the fact after them still fits. */
export function briefVerdict(verdict: Pick<Verdict, 'state' | 'verdict'>, longest: number): string {
  const whole = verdictText(verdict);
  if (whole.length <= longest) return whole;
  const text = whole
    .split(' ')
    .map((word) => (word.length > LONGEST_NAME ? `${word.slice(0, LONGEST_NAME - 9)}…${word.slice(-8)}` : word))
    .join(' ');
  return text.length > longest ? `${text.slice(0, longest - 1).trimEnd()}…` : text;
}
