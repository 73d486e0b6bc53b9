import { type QuickPickItem, QuickPickItemKind, ThemeIcon, type Uri, window } from 'vscode';
import { timeText } from '../../../server/src/protocol/logged-time';
import { plainText } from '../../../server/src/protocol/plain-text';
import {
  type FocusChoice,
  FocusChoicesRequest,
  type FocusSubject,
  type Recipe,
} from '../../../server/src/protocol/views';
import { iconOf } from '../icons';
import { nameOf } from '../messages';
import type { Server } from '../server';
import { parseTimeRange } from './time-range';

const CONTEXTS = [0, 3, 10, 50];
const ICONS: Partial<Record<FocusSubject['kind'], string>> = { pod: 'package', pid: 'server-process', time: 'watch' };

interface Item extends QuickPickItem {
  readonly choose?: () => FocusSubject | Thenable<FocusSubject | undefined>;
}

/** Asks what to focus on. The amount of context is kept from one time to the next. */
export class FocusPicker {
  private context = 0;

  constructor(private readonly server: Server) {}

  async pick(log: Uri, line: number): Promise<Recipe | undefined> {
    const uri = log.toString();
    const { choices, ms } = await this.server.request(FocusChoicesRequest, { uri, line });
    const atCursor = choices.filter(({ group }) => group === 'At the cursor');
    for (;;) {
      const contextItem = { label: `Context: ${contextText(this.context)}…`, iconPath: new ThemeIcon('unfold') };
      const items: Item[] = [
        ...itemsOf(atCursor),
        { label: '', kind: QuickPickItemKind.Separator },
        ...(ms === null
          ? []
          : [{ label: 'A time range…', iconPath: new ThemeIcon('watch'), choose: () => askTimes(ms) }]),
        { label: 'A pod…', iconPath: new ThemeIcon('package'), choose: askPod },
        contextItem,
        ...itemsOf(choices.slice(atCursor.length)),
      ];
      const item = await window.showQuickPick(items, { title: `Focus ${nameOf(log)} on`, matchOnDescription: true });
      if (item !== contextItem) {
        const subject = await item?.choose?.();
        return subject && { kind: 'focus', uri, subject, context: this.context };
      }
      const amounts = CONTEXTS.map((count) => ({ label: contextText(count), count }));
      this.context = (await window.showQuickPick(amounts, { title: 'Context' }))?.count ?? this.context;
    }
  }
}

function contextText(count: number): string {
  return count === 0 ? 'none' : `${count} records on either side`;
}

function itemsOf(choices: readonly FocusChoice[]): Item[] {
  return choices.flatMap(({ group, label, detail, badge, subject }, index): Item[] => [
    ...(group === choices[index - 1]?.group ? [] : [{ label: group, kind: QuickPickItemKind.Separator }]),
    {
      label: plainText(label),
      description: plainText(detail),
      iconPath: badge ? iconOf(badge) : new ThemeIcon(ICONS[subject.kind] ?? 'server'),
      choose: () => subject,
    },
  ]);
}

async function askTimes(nearMs: number): Promise<FocusSubject | undefined> {
  const text = await window.showInputBox({
    title: 'Focus on a time range',
    prompt: 'Times as they were logged. For another day, put its date in front: 01-05 11:12.',
    value: `${timeText(nearMs)} - ${timeText(nearMs + 60_000)}`,
    validateInput: (typed) =>
      parseTimeRange(typed, nearMs) ? null : 'Write a start and an end, such as 11:12 - 11:40:30.',
  });
  const range = text === undefined ? undefined : parseTimeRange(text, nearMs);
  return range && { kind: 'time', ...range };
}

async function askPod(): Promise<FocusSubject | undefined> {
  const text = await window.showInputBox({
    title: 'Focus on a pod',
    prompt: 'Its whole name, with or without its namespace.',
    placeHolder: 'shop/web-1',
  });
  const [pod, namespace = null] = text?.trim().split('/').reverse() ?? [];
  return pod ? { kind: 'pod', pod, namespace } : undefined;
}
