import './timeline.css';
import { element } from './element';
import { onMessage } from './host';
import { followKeyboard } from './keyboard';
import { Page } from './page';
import { followPointer } from './pointer';

const page = new Page();

function button(text: string, title: string, act: () => void): HTMLElement {
  const made = element('button', '', text);
  made.title = title;
  made.addEventListener('click', act);
  return made;
}

page.tools.append(
  button('+', 'Zoom in (+)', () => page.zoom(0.5)),
  button('−', 'Zoom out (-)', () => page.zoom(2)),
  button('Whole log', 'Show the whole log (0)', () => page.ask({ range: null })),
  button('Focus on range', 'Open the records of this range (F)', () => page.focusOnRange()),
);
followPointer(page);
followKeyboard(page);
onMessage((message) => (message.kind === 'timeline' ? page.show(message.timeline) : page.showNotice(message.text)));
// It also fires once at the start, which makes the first query.
new ResizeObserver(() => page.ask()).observe(page.axis);
