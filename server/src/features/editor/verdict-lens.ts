import type { CodeLens, Command } from 'vscode-languageserver-types';
import { rangeOfMark } from '../../core/text/position';
import { isAlarm } from '../../incident/cause';
import { Commands } from '../../protocol/commands';
import { plainText } from '../../protocol/plain-text';
import { briefVerdict } from '../../protocol/verdict';
import type { Judgement } from '../incident/judgement';
import { startOf } from '../ranges';

/** A lens is one line, which does not wrap. */
const LONGEST_VERDICT = 150;

/** The verdict, above the first line. It leads to the first cause, or where there is none, to the view. */
export function verdictLens({ incident, uriOf, isBundle }: Judgement): CodeLens {
  const first = incident.causes.find(isAlarm);
  const title = plainText(briefVerdict(incident, LONGEST_VERDICT));
  const command: Command = first
    ? { title, command: Commands.reveal, arguments: [uriOf(first.path), rangeOfMark(first.mark)] }
    : { title, command: isBundle ? Commands.showBundleView : Commands.showView };
  return { range: startOf(0), command };
}
