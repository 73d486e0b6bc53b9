import type { Groups } from './known-message';
import type { Finding, Rule } from './rule';
import { defineRule } from './rule';
import type { ShellCommand } from './shell';
import { sighting } from './sighting';
import type { Statement } from './statement';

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
  read(groups: Groups, statement: Statement): Reading;
}

interface Reading extends Omit<Finding<never>, 'facts' | 'secondary'> {
  readonly headline: string;
  readonly command?: ShellCommand | undefined;
}

interface Facts {
  readonly headline: string;
  readonly command: string | undefined;
  readonly secondary: boolean | undefined;
}

type Table = Pick<Rule, 'code' | 'meaning' | 'ignores' | 'first' | 'role'> & { readonly wordings: readonly Wording[] };

/** A rule that needs no more than a table of wordings. The first that fits counts. */
export function ruleOfWordings({ wordings, ...rule }: Table): Rule<Facts> {
  return defineRule<Facts>({
    ...rule,
    patterns: wordings.map(({ pattern }) => pattern),
    matches: wordings.map(({ example }) => example),
    on: {
      statement(statement, report) {
        for (const { pattern, secondary, read } of wordings) {
          const match = pattern.exec(statement.text);
          if (!match) continue;
          const { headline, command, ...finding } = read(match.groups ?? {}, statement);
          const facts = { headline, command: command?.line, secondary: secondary ?? false };
          report.add(sighting(statement), { facts, secondary, ...finding });
          return true;
        }
        return false;
      },
    },
    merge: (known, found) => (known.secondary && !found.secondary ? found : known),
    describe: ({ headline, command }) => ({ headline, command: command === undefined ? undefined : { line: command } }),
  });
}
