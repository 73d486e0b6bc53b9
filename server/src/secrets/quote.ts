import { abridge, endsOf } from '../core/text/phrases';
import { isStandIn } from './looks';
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

// restart   is-active
const SUBCOMMAND = /^[a-z][a-z-]{1,9}$/;
/** Any other flag may take a value. */
const SWITCH = /^-[yq]+$/;
const MOST_SUBCOMMANDS = 2;

/**
 * For a title: each program of a command line, with its subcommands and its files. Any other argument could be a
 * password that nothing marks as one, so it is left out.
 */
export function quoteCommand(command: string, most?: number): string {
  const kept: string[] = [];
  /** The place of the word in its own command. It is past the subcommands once any other argument has come. */
  let place = 0;
  for (const word of maskSecrets(command).match(/(?:[^\s"']|"[^"]*"?|'[^']*'?)+/g) ?? []) {
    const isOperator = /^(?:\|\|?|&&|;)$/.test(word);
    const isVariable = place === 0 && word.includes('=');
    const isName = place === 0 ? !isVariable : place <= MOST_SUBCOMMANDS && SUBCOMMAND.test(word);
    if (isOperator || isName || SWITCH.test(word)) kept.push(word);
    // A bracket after a path closes a $( that was left out.
    else if (word.includes('/') && isStandIn(word)) kept.push(word.replace(/(?<=^[^(]*)\)+/, ''));
    else if (kept.at(-1) !== '…') kept.push('…');
    if (isOperator) place = 0;
    else if (!isVariable && !SWITCH.test(word)) place = isName ? place + 1 : Number.POSITIVE_INFINITY;
  }
  return abridge(kept.join(' '), most);
}
