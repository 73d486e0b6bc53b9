import { byPrefix, type Wrapper } from '../../../core/wrappers/wrapper';

export const quote: Wrapper = {
  name: 'quote',
  examples: [
    ['> text', 'text'],
    ['>text', 'text'],
    ['> > text', 'text'],
    ['&gt; text', 'text'],
    ['# text', 'text'],
    ['// text', 'text'],
    ['│ Error: text', 'Error: text'],
    ['\ufefftext', 'text'],
  ],
  ...byPrefix(/^(?:(?:>|&gt;) ?|(?:#|\/\/|│)(?: |$)|[\ufeff\u200b\0]+)/),
};

/** `minikube logs` marks every line so. */
export const bullet: Wrapper = {
  name: 'bullet',
  examples: [['* text', 'text']],
  ...byPrefix(/^\*(?: |$)/),
};

// | text | |   perhaps with a first cell for the line number
const ROW_START = /^\|(?: \d{1,9} \|(?= \S))?(?: |$)/;
const ROW_END = /(?:^| )\|(?: {1,2}\|)? ?$/;

export const gistTable: Wrapper = {
  name: 'gist-table',
  examples: [
    ['| text | |', 'text'],
    ['| 12 | text |', 'text'],
    ['| cut of', 'cut of'],
  ],
  start: ROW_START,
  peel(line) {
    const start = ROW_START.exec(line.text)?.[0].length;
    if (start === undefined) return undefined;
    const trailer = ROW_END.exec(line.text.slice(Math.max(start, line.text.length - 8)))?.[0] ?? '';
    return { text: line.slice(start, line.text.length - trailer.length) };
  },
};

/** PowerShell names the program before the first line of its standard error. */
export const powershell: Wrapper = {
  name: 'powershell',
  examples: [['kubectl.exe : text', 'text']],
  ...byPrefix(
    /^(?:\.\\)?(?:kube\w{3}|minikube|helm|oc|kind|k3d|docker|vagrant|salt[\w-]{0,10}|\w{1,30}(?=\.exe))(?:\.\w{3})? : /,
  ),
};
