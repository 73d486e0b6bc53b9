import { type CodeAction, CodeActionKind } from 'vscode-languageserver-types';
import { abridge } from '../../core/text/phrases';
import type { Range } from '../../core/text/position';
import { SEVERITIES } from '../../problems/problem';
import { Commands } from '../../protocol/commands';
import type { Judgement } from '../incident/judgement';
import { startingIn } from '../locate';

const MOST_PROBLEMS = 3;
const LONGEST_HEADLINE = 50;

/** On any occurrence of a problem: copy its command, mute its message or its code, or change the code's severity. */
export function quickFixes({ shares }: Judgement, { start }: Range): CodeAction[] {
  const here = shares.flatMap(({ cause: { severity }, problems }) =>
    problems
      .filter(({ evidence }) => startingIn(evidence, start.line, start.line).length > 0)
      .map(({ code, command, headline }) => ({ code, command, headline, severity })),
  );
  const fixes = here
    .slice(0, MOST_PROBLEMS)
    .flatMap(({ code, severity, command, headline }) => [
      ...(command === null ? [] : [fix('Copy the suggested command', Commands.copyCommand, command)]),
      fix(`Mute this message: ${abridge(headline, LONGEST_HEADLINE)}`, Commands.muteMessage, code, headline),
      fix(`Mute every ${code}`, Commands.setSeverity, code, 'off'),
      ...SEVERITIES.filter((other) => other !== severity).map((other) =>
        fix(`Report ${code} as ${other}`, Commands.setSeverity, code, other),
      ),
    ]);
  return fixes.filter(({ title }, index) => fixes.findIndex((other) => other.title === title) === index);
}

function fix(title: string, command: string, ...args: string[]): CodeAction {
  return { title, kind: CodeActionKind.QuickFix, command: { title, command, arguments: args } };
}
