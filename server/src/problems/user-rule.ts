import { evidenceIn } from '../core/trackers/evidence';
import { keepStart } from '../secrets/quote';
import { defineRule, keepFirst, type Rule } from './rule';
import type { UserPattern } from './settings';
import { templateOf } from './template';

/** RE2 is linear but not quick, and a pattern's news is near the start of a line. */
const READ_CHARACTERS = 4096;

/** A rule from a user's own pattern. With a message, all its matches are one problem. */
export function userRule({ pattern, code, severity, message, matches }: UserPattern): Rule<{ text: string }> {
  return defineRule<{ text: string }>({
    code,
    meaning: `It matches your pattern ${pattern}`,
    matches: [],
    ignores: [],
    on: {
      record(record, report) {
        const fits = (text: string): boolean => matches(text.slice(0, READ_CHARACTERS));
        // `^` and `$` may mean the message, without its header, quotes and pairs.
        const { head, title, lines } = record;
        const line = fits(head) || (title !== head && fits(title)) ? lines[0] : lines.find(({ text }) => fits(text));
        if (!line) return false;
        const text = line === lines[0] ? head : line.text;
        const key = `${pattern} ${message ? '' : templateOf(text)}`;
        report.add(
          { evidence: evidenceIn(record), severity },
          { key, facts: { text: keepStart(text, READ_CHARACTERS) } },
        );
        return true;
      },
    },
    merge: keepFirst,
    describe: ({ text }) => ({ headline: message || text }),
  });
}
