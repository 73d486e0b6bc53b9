import { abridge, endsOf } from '../core/text/phrases';
import { CONTEXT, maskSecrets } from './mask';

// Text from a log is masked before it is shortened, since a cut can take a secret's name and leave its value.

/** For a message: on one printable line of at most `most` characters. */
export function quoteBriefly(text: string, most?: number): string {
  return abridge(maskSecrets(text), most);
}

/** Like `endsOf`, for text that is kept and may be quoted later. A text that fits stays as it is. */
export function keepEnds(text: string, most: number): string {
  return text.length > most ? endsOf(maskSecrets(endsOf(text, most + 2 * CONTEXT)), most) : text;
}

/** The same for its start alone. */
export function keepStart(text: string, most: number): string {
  return text.length > most ? maskSecrets(text.slice(0, most + CONTEXT)).slice(0, most) : text;
}
