import { MappedText } from '../../../server/src/core/text/mapped-text';
import { Unwrapper } from '../../../server/src/core/wrappers/unwrapper';
import { syntax } from '../../domains/parts';

/** The payloads of a text, the bare text that they make, and the names of the wrappers that came off. */
export function unwrap(wrapped) {
  const payloads = [];
  const unwrapper = new Unwrapper(syntax, { addPayload: (payload) => payloads.push(payload) });
  for (const [line, text] of wrapped.split('\n').entries()) unwrapper.addLine(new MappedText(text, line));
  unwrapper.finish();
  return { payloads, text: payloads.map(({ text }) => text.text).join('\n'), wrappers: [...unwrapper.seen] };
}
