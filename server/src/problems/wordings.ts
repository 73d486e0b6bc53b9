import { listOf } from '../core/text/phrases';
import type { Groups } from './known-message';
import type { Finding, Rule } from './rule';
import { defineRule } from './rule';
import type { ShellCommand } from './shell';
import { sighting } from './sighting';
import type { Statement } from './statement';
import type { Operation } from './subject';

/** One way in which a program words a failure. */
export interface Wording {
  /** Tried on `Statement.text`. */
  readonly pattern: RegExp;
  /** A log that holds it, and the headline for that log. */
  readonly example: readonly [log: string, headline: string];
  /** Where the program logs it. */
  readonly upstream?: string;
  /** It says no more than that it happened, so the headline of any other wording is better. */
  readonly secondary?: boolean;
  /** Undefined where the rest of the statement shows that it is not this failure after all. */
  read(groups: Groups, statement: Statement): Reading | undefined;
}

/** One way in which a program says that something has worked. */
export interface SuccessWording {
  readonly pattern: RegExp;
  read(groups: Groups, statement: Statement): readonly Operation[];
}

export interface Reading extends Omit<Finding<never>, 'facts' | 'secondary'> {
  readonly headline: string;
  readonly command?: ShellCommand | undefined;
}

interface Facts {
  readonly headline: string;
  readonly command: string | undefined;
  readonly secondary: boolean | undefined;
}

type Table = Pick<Rule, 'code' | 'meaning' | 'ignores' | 'first' | 'role'> & {
  readonly wordings: readonly Wording[];
  readonly successes?: readonly SuccessWording[];
  /** Adds the `name` of each reading, where several things fail alike, to the first one's headline. */
  withNames?(headline: string, names: readonly string[]): string;
};

/** A `withNames` for a headline that the names can follow. */
export const appendNames = (headline: string, names: readonly string[]): string => `${headline}: ${listOf(names, 2)}`;

/** A rule that needs no more than a table of wordings. The first that fits counts. */
export function ruleOfWordings({ wordings, successes = [], withNames, ...rule }: Table): Rule<Facts> {
  return defineRule<Facts>({
    ...rule,
    patterns: [...wordings, ...successes].map(({ pattern }) => pattern),
    matches: wordings.map(({ example }) => example),
    on: {
      statement(statement, report) {
        for (const { pattern, read } of successes) {
          const match = pattern.exec(statement.text);
          for (const worked of match ? read(match.groups ?? {}, statement) : [])
            report.succeed(worked, statement.evidence());
        }
        for (const { pattern, secondary, read } of wordings) {
          const match = pattern.exec(statement.text);
          const reading = match && read(match.groups ?? {}, statement);
          if (!match || !reading) continue;
          const { headline, command, ...finding } = reading;
          const facts = { headline, command: command?.line, secondary: secondary ?? false };
          report.add(sighting(statement, match[0]), { facts, secondary, ...finding });
          return true;
        }
        return false;
      },
    },
    merge: (known, found) => (known.secondary && !found.secondary ? found : known),
    describe: ({ headline, command }, { names }) => ({
      headline: withNames && names.length > 0 ? withNames(headline, names) : headline,
      command: command === undefined ? undefined : { line: command },
    }),
  });
}
