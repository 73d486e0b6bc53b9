// The page runs in the editor, which answers its queries, or from a file, which holds one timeline.
import type { MessageFromPage, MessageToPage, Timeline, TimelineQuery } from '../../server/src/protocol/report';

export interface Host {
  /** Whether there are logs to go to, and to ask about. */
  readonly isEditor: boolean;
  send(message: MessageFromPage): void;
}

declare const acquireVsCodeApi: (() => { postMessage(message: MessageFromPage): void }) | undefined;

export function connect(receive: (message: MessageToPage) => void): Host {
  if (typeof acquireVsCodeApi === 'function') {
    const editor = acquireVsCodeApi();
    window.addEventListener('message', (event: MessageEvent<MessageToPage>) => receive(event.data));
    return { isEditor: true, send: (message) => editor.postMessage(message) };
  }
  const saved: Timeline | null = JSON.parse(document.getElementById('saved-timeline')?.textContent ?? 'null');
  return {
    isEditor: false,
    send(message) {
      if (message.kind === 'query') receive({ kind: 'timeline', timeline: saved && partOf(saved, message.query) });
    },
  };
}

function partOf(whole: Timeline, query: TimelineQuery): Timeline {
  const range = query.range ?? whole.extent;
  const sections = whole.sections.map((section) => ({
    ...section,
    rows: section.rows.map((row) => ({
      ...row,
      nesting: row.nesting === 'child' ? row.nesting : undefined,
      marks: row.marks.filter(({ fromMs, toMs }) => fromMs <= range.toMs && toMs >= range.fromMs),
    })),
  }));
  return { ...whole, range, sections };
}
