import { type CodeAction, CodeActionKind } from 'vscode-languageserver-types';
import type { Log } from '../../analysis/log';
import { analyseExample } from '../../analysis/rule-examples';
import { abridge } from '../../core/text/phrases';
import type { Range } from '../../core/text/position';
import type { Cause } from '../../incident/cause';
import { SEVERITIES } from '../../problems/problem';
import { plainWordsOf, templateOf } from '../../problems/template';
import { Commands } from '../../protocol/commands';
import type { RuleDraft } from '../../protocol/editor';
import { type Judgement, membersOf } from '../incident/judgement';
import { startingIn } from '../locate';
import type { Pace } from '../pace';
import { redact } from '../redaction/redact';

const MOST_PROBLEMS = 3;
const LONGEST_HEADLINE = 50;
/** Each becomes an entry in the settings. More are better muted by their code. */
const MOST_MUTED_AT_ONCE = 20;

/** On any occurrence of a problem: copy its command, mute its message or its code, change the code's severity, or draft a rule. */
export function quickFixes({ causesInLog, path, uriOf }: Judgement, { start }: Range): CodeAction[] {
  const here = causesInLog.flatMap(({ cause, problems }) =>
    problems
      .filter(({ evidence }) => startingIn(evidence, start.line, start.line).length > 0)
      .map(({ code, command, headline }) => ({ code, command, headline, cause })),
  );
  const fixes = here
    .slice(0, MOST_PROBLEMS)
    .flatMap(({ code, cause, command, headline }) => [
      ...(command === null ? [] : [fix('Copy the suggested command', Commands.copyCommand, command)]),
      fix(`Mute this message: ${abridge(headline, LONGEST_HEADLINE)}`, Commands.muteMessage, code, headline),
      ...muteSiblings(cause),
      fix(`Mute every ${code}`, Commands.setSeverity, code, 'off'),
      ...SEVERITIES.filter((other) => other !== cause.severity).map((other) =>
        fix(`Report ${code} as ${other}`, Commands.setSeverity, code, other),
      ),
    ]);
  if (here.length > 0) fixes.push(fix('Create a rule from this line', Commands.createRule, uriOf(path), start.line));
  return fixes.filter(({ title }, index) => fixes.findIndex((other) => other.title === title) === index);
}

/** To mute one message of a shared row leaves the row, with the others in it. */
function muteSiblings(row: Cause): CodeAction[] {
  const members = membersOf(row);
  if (members.length === 1 || members.length > MOST_MUTED_AT_ONCE) return [];
  const messages = new Set(row.problems.flatMap(({ problem }) => (problem.code === row.code ? problem.headline : [])));
  return [fix(`Mute all ${members.length} that fail alike`, Commands.muteMessage, row.code, ...messages)];
}

function fix(title: string, command: string, ...args: (string | number)[]): CodeAction {
  return { title, kind: CodeActionKind.QuickFix, command: { title, command, arguments: args } };
}

/** A team's rule reads no more of a line. */
const EXAMPLE_CHARACTERS = 4000;
/** Enough to tell a message from others, and well within the longest pattern. */
const MATCHED_CHARACTERS = 160;
const WORDS_IN_NAME = 4;
/** A code has at most 64. */
const NAME_CHARACTERS = 50;
const GAP = '{}';
// exhausted,   (retrying   can't
const WORD = /^[("']?(?<letters>\p{L}+(?:'t)?)[.,:;!?)"']{0,4}$/u;

/** The message's plain words, with a gap for whatever varies between them. */
function matchOf(message: string): string {
  const plain = new Set(plainWordsOf(templateOf(message)));
  const tokens = [...message.matchAll(/\S+/g)].filter(
    ({ 0: text, index }) => index + text.length <= MATCHED_CHARACTERS,
  );
  let [match, end] = ['', 0];
  for (const { 0: text, index } of tokens) {
    if (!plain.has(WORD.exec(text)?.groups?.letters ?? '')) continue;
    const between = message.slice(end, index);
    match += (match && between.replace(/\S(?:.*\S)?/s, GAP)) + text;
    end = index + text.length;
  }
  return match;
}

/** The line as a redacted copy has it, since only the rest of the log may show that a word in it is a secret. */
async function maskedLine(log: Log, line: number, pace: Pace): Promise<string> {
  let passed = 0;
  for (const piece of (await redact(log, pace)).pieces()) {
    const lines = piece.replace(/\r?\n$/, '').split(/\r\n?|\n/);
    if (line < passed + lines.length) return lines[line - passed] ?? '';
    passed += lines.length;
  }
  return '';
}

/** A rule file whose one rule matches a line and others like it. Null for a line without plain words. */
export async function ruleDraft(log: Log, line: number, pace: Pace): Promise<RuleDraft | null> {
  const example = (await maskedLine(log, line, pace)).slice(0, EXAMPLE_CHARACTERS);
  const match = matchOf(analyseExample(example).recordAt(0)?.head ?? '');
  if (match === '') return null;
  const words = match.toLowerCase().match(/[a-z]+/g) ?? ['rule'];
  const name = words.slice(0, WORDS_IN_NAME).join('-').slice(0, NAME_CHARACTERS);
  // JSON's strings are YAML's too.
  const text = `version: 1
rules:
  - code: team.${name}
    # {} passes over what varies. Name it, as in {pool}, to use it in the title, url and command.
    match: ${JSON.stringify(match)}
    # title: What is wrong
    # help: What it means, and what to do next
    # url: https://wiki.example.com/runbooks/${name}
    # kind: benign
    examples:
      - ${JSON.stringify(example)}
`;
  return { name, text };
}
