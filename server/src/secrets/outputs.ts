import type { Span } from '../bodies/bytes';
import { closingBracket, endOfLine, leavesUnder, lineBefore, wordsIn } from './extent';
import { secretKey } from './key-names';
import { couldBeKey, couldBeSecret, isBase64OfText, isMasked, isStandIn, standsOut } from './looks';
import { cued, endOf, literally, SECRET_VALUE, type Search, type Secret } from './search';

// Text that is secret because of what came before it: the command that printed it, its file's name, or "pillar".

/** A line after which secrets are printed. */
interface Command {
  readonly what: string;
  readonly line: RegExp;
  /** Which words of the output are secret. Without it, all of them are. */
  readonly passes?: ((word: string) => boolean) | undefined;
}

const PILLAR_VALUE = 'pillar value';
const isEncoded = (word: string): boolean => isBase64OfText(word) || standsOut(word);

/** The first that fits decides. */
const COMMANDS: readonly Command[] = [
  // kubectl get secret db -o jsonpath='{.data.conn}' | base64 -d
  {
    what: SECRET_VALUE,
    line: /\bget secrets?\b.{0,400}(?:\.data(?:\.[\w\\]|\[| ")|base64)|\bview-secret \S+ \w/,
  },
  // kubectl get secret db -o jsonpath='{.data}'   shop, db, Secret (v1) has changed:   diff -u /tmp/LIVE/v1.Secret.shop.db
  {
    what: SECRET_VALUE,
    line: /\bget secrets?\b.{0,400}\bdata\b|, Secret \(v1\) has |\/v1\.Secret\./,
    passes: isEncoded,
  },
  // echo aHVudGVyMg== | base64 -d
  { what: 'secret in base64', line: /\| ?base64 (?:-[dD]|--decode)\b[^|>]{0,32}$/, passes: couldBeSecret },
  // vault kv get -field=conn secret/db   kubectl create token bob
  { what: 'secret key', line: /\bvault (?:kv get|read) .{0,200}-field|\bkubectl .{0,200}create token / },
  // kubectl exec web-1 -- env
  { what: 'secret key', line: /(?:[$#]|--) (?:print)?env(?: \|.*|\s*)$/, passes: couldBeKey },
  // salt web01 pillar.items   Rendered data from file: /srv/pillar/db.sls:   vault kv get secret/db
  {
    what: PILLAR_VALUE,
    line: /\bsalt\S{0,5} .{0,200}\bpillar\.(?:items?|get|data|raw|fetch|show_pillar)\b|from file: \S{0,200}pillar|\bvault (?:kv get|read) /,
    passes: couldBeSecret,
  },
];
const COMMAND_WORDS = [
  'get secret',
  'view-secret',
  'create token',
  'base64 -',
  'Secret (v1)',
  'Secret.',
  'pillar.',
  'pillar/',
  'vault ',
  'cat ',
  'echo ',
  'printenv',
  ' env',
];
const COMMAND_WORD = cued(COMMAND_WORDS, literally(COMMAND_WORDS, 'y'));
// cat /run/secrets/db_password   echo $API_TOKEN   salt web01 pillar.get db:password
const PRINTS_ONE =
  /(?:[$#] (?:sudo )?(?:cat|echo|printenv)|pillar\.get) ["'${]{0,3}(?<name>[\w./:~-]{1,200})["'}]{0,2}(?: --\S+)?\s*$/;
// The next prompt, record or section of a diff
const NEXT =
  /^(?:\S{0,80}[$#%>] \w|\[\S{1,80} \S{1,80}\][$#] |[IWEF]\d{4} |\d{4}-\d\d-\d\d|\[[A-Z ]{8}\]|diff |\S{1,64}, \S{1,253}, \w{1,64} \(|(?:[Ee]rror|bash|cat)\b|```)/;
// web01:   ----------
const NO_VALUE = /^\s*(?:[{}[\]],?|[\w.-]{1,253}:|-{3}.*|)\s*$/;
const MOST_LINES = 400;
const LONGEST_COMMAND = 1024;
// 'pillar': {   pillar='{   Pillar data: {   pillar:⏎
const PILLAR = cued(
  ['pillar'],
  /[pP]illar(?:[_ ](?:data|override))?\\{0,7}["']? ?[:=] ?(?:\\{0,7}["'])?(?:(?:OrderedDict)?[{(]|(?<block>\r?\n))/y,
);
const LONGEST_PILLAR = 65_536;
// @@ -1,2 +1,3 @@
const HUNK = cued(['@@ '], /@@ -[\d,]{1,16} \+[\d,]{1,16} @@(?=[^\n]{0,200}\n)/y);
const FILE_PATH = /\/[\w./-]{1,256}/g;
// .pgpass   chap-secrets   passwd-s3fs   credentials.csv
const SECRET_FILE =
  /(?:pass(?:wd|words?)?|secrets|credentials|creds|tokens?|userlist)(?:[.-]\w{1,8})?$(?<!^\/etc\/passwd)/;
/** How far above a diff its file is named. */
const HEADING_CHARACTERS = 1024;
// Command 'app x' failed   Executing command ['app', 'x']
const QUOTED_COMMAND = cued(['command'], /command:? [['"]/iy);
// Maple#2291x
const WORD_WITH_SIGN = /^[A-Za-z](?=.{0,31}\d)(?=.{0,31}[#!^*])[\w#!$^*@%]{7,31}$/;
const LAST_FIELD = /(?<=[\s:=,+-])["']?(?<field>[^\s:=,"']{4,256})["']?[\s*]{0,16}$/d;

export function findInOutputs(search: Search): Secret[] {
  const { text } = search;
  const found: Secret[] = [];
  const add = (spans: readonly Span[], what: string): void => {
    for (const { start, end } of spans) if (!isMasked(text.slice(start, end))) found.push({ start, end, what });
  };
  let done = 0;
  for (let cue = search.first(COMMAND_WORD, done); cue; cue = search.first(COMMAND_WORD, done)) {
    const end = endOfLine(text, cue.index);
    const command = commandIn(
      lineBefore(text, cue.index, 256) + text.slice(cue.index, Math.min(end, cue.index + LONGEST_COMMAND)),
    );
    done = end;
    if (!command) continue;
    for (const line of outputAfter(text, end)) {
      add(command.passes ? valuesIn(text, line, command.passes) : wholeOf(text, line), command.what);
      done = line.start;
    }
  }
  for (let pillar = search.first(PILLAR, 0); pillar; pillar = search.first(PILLAR, done)) {
    const start = endOf(pillar);
    const end = pillar.groups?.block
      ? leavesUnder(text, start, lineBefore(text, pillar.index, 256).length, 'anything').end
      : closingBracket(text, start - 1, LONGEST_PILLAR);
    add(valuesIn(text, { start, end }, couldBeSecret), PILLAR_VALUE);
    done = Math.max(start, end);
  }
  for (const hunk of search.all(HUNK)) add(secretsInHunk(text, hunk.index), 'password');
  for (let command = search.first(QUOTED_COMMAND, 0); command; command = search.first(QUOTED_COMMAND, done)) {
    done = endOfLine(text, command.index);
    add(wordsIn(text, { start: endOf(command), end: done }, hasPasswordSign), 'password');
  }
  return found;
}

/** In a command or a configuration file, little else mixes letters, digits and such a sign. */
const hasPasswordSign = (word: string): boolean => WORD_WITH_SIGN.test(word) && standsOut(word);

/** A file of secrets has an entry on each line, with the secret last:  db01:5432:shop:app:hunter2 */
function secretsInHunk(text: string, index: number): Span[] {
  const path = text
    .slice(Math.max(0, index - HEADING_CHARACTERS), index)
    .match(FILE_PATH)
    ?.at(-1);
  const holdsSecrets = SECRET_FILE.test(path ?? '');
  const indent = /^ */.exec(lineBefore(text, index, 256))?.[0].length ?? 0;
  const spans: Span[] = [];
  for (let start = endOfLine(text, index) + 1; start < text.length; start = endOfLine(text, start) + 1) {
    const line = text.slice(start + indent, Math.min(endOfLine(text, start), start + LONGEST_COMMAND));
    if (!/^[ +-](?!\s*@@ )/.test(line)) break;
    spans.push(...wordsIn(text, { start: start + indent + 1, end: start + indent + line.length }, hasPasswordSign));
    const [from = 0, to = 0] = (holdsSecrets && LAST_FIELD.exec(line)?.indices?.groups?.field) || [];
    if (!/^.\s*#/.test(line) && !isStandIn(line.slice(from, to)))
      spans.push({ start: start + indent + from, end: start + indent + to });
  }
  return spans;
}

function commandIn(line: string): Command | undefined {
  const name = PRINTS_ONE.exec(line)?.groups?.name;
  const key = name === undefined || name === '/etc/passwd' ? undefined : secretKey(name);
  if (!key) return COMMANDS.find((command) => command.line.test(line));
  return { what: key.what, line: PRINTS_ONE, passes: key.confidence === 'possible' ? couldBeSecret : undefined };
}

function outputAfter(text: string, commandEnd: number): Span[] {
  const lines: Span[] = [];
  for (let start = commandEnd + 1; start < text.length && lines.length < MOST_LINES; ) {
    const end = endOfLine(text, start);
    if (NEXT.test(text.slice(start, Math.min(end, start + 400)))) {
      // A value without a line break of its own has the next prompt right behind it: hunter2user@host:~$ ls
      const glued =
        lines.length === 0
          ? /^[^\s[]{4,256}?(?=\[|@[\w.-]{1,64}:\S{0,80}[$#] |[$#%] )/.exec(text.slice(start, end))
          : null;
      if (glued && !/^(?:root|ubuntu|vagrant|\S*@.*)$/.test(glued[0]))
        lines.push({ start, end: start + glued[0].length });
      break;
    }
    lines.push({ start, end });
    start = end + 1;
  }
  return lines;
}

function wholeOf(text: string, { start, end }: Span): Span[] {
  const line = text.slice(start, end);
  if (NO_VALUE.test(line)) return [];
  return [{ start: end - line.trimStart().length, end: start + line.trimEnd().length }];
}

/** A word that a colon follows is a key. */
function valuesIn(text: string, span: Span, passes: (word: string) => boolean): Span[] {
  return wordsIn(text, span, passes).filter(({ end }) => !/^\\*["']?:(?:[\s"'\\]|$)/.test(text.slice(end, end + 10)));
}
