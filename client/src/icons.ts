import { ThemeColor, ThemeIcon } from 'vscode';
import type { Badge } from '../../server/src/protocol/editor';

/** Each has a shape of its own, so that none depends on colour alone. */
const ICONS: Readonly<Record<Badge, readonly [codicon: string, colour: string]>> = {
  error: ['error', 'problemsErrorIcon.foreground'],
  warning: ['warning', 'problemsWarningIcon.foreground'],
  info: ['info', 'problemsInfoIcon.foreground'],
  succeeded: ['check', 'testing.iconPassed'],
  changed: ['diff-modified', 'testing.iconPassed'],
  recovered: ['pass', 'testing.iconPassed'],
  blocked: ['circle-slash', 'problemsWarningIcon.foreground'],
  unfinished: ['circle-large-outline', 'descriptionForeground'],
  neutral: ['circle-small-filled', 'descriptionForeground'],
};

export function iconOf(badge: Badge): ThemeIcon {
  const [codicon, colour] = ICONS[badge];
  return new ThemeIcon(codicon, new ThemeColor(colour));
}
