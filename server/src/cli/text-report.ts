import { createColors } from 'picocolors';
import { formatNumber, plural } from '../core/text/phrases';
import type { Mark } from '../core/text/position';
import { comparisonSummary, differenceLists } from '../features/baseline/differences';
import {
  type Account,
  commonFolder,
  countContents,
  countFolded,
  type EffectRow,
  effectRows,
  whyThisRank,
} from '../features/incident/account';
import { CauseIds } from '../features/incident/ids';
import { isFold } from '../features/incident/judgement';
import type { Comparison } from '../incident/baseline/comparison';
import { type Cause, isAlarm, isOver, withEffects } from '../incident/cause';
import type { Severity } from '../problems/problem';
import { loadedText, shownName } from './output';

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;

/** picocolors' own default also colours a pipe on Windows and in CI, where scripts read the output. */
const colours = createColors(
  !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY === true && TERM !== 'dumb'),
);

const PAINT: Readonly<Record<Severity, (text: string) => string>> = {
  error: colours.red,
  warning: colours.yellow,
  info: colours.cyan,
};
const NAMED_SIBLINGS = 3;
const MARGIN = ' '.repeat('warning  '.length);

/** A shorter folder costs less than the line that would name it. */
const LEAST_FOLDER = 24;

type PlaceOf = (path: string, mark: Mark) => string;

/** How a report names a place, and a cause for `--show`. */
interface Names {
  readonly placeOf: PlaceOf;
  readonly ids: CauseIds;
}

/** A path outside the folder, as a good run's is, stays whole. */
function placesIn(folder: string): PlaceOf {
  return (path, { line, start }) => {
    const name = path === '-' ? path : shownName(path.startsWith(folder) ? path.slice(folder.length) : path);
    return `${name}:${line + 1}:${start + 1}`;
  };
}

function rowLines({ placeOf, ids }: Names, cause: Cause, explained: Set<string>, all: boolean): string[] {
  const { severity, message, path, mark, code, explanation, command, url } = cause;
  const explain = (all || severity !== 'info') && !explained.has(explanation);
  if (explain) explained.add(explanation);
  return [
    `${PAINT[severity](severity.padEnd(MARGIN.length))}${severity === 'info' ? message : colours.bold(message)}`,
    colours.dim(`${MARGIN}${placeOf(path, mark)}  ${code}  [${ids.of(cause)}]`),
    ...(explain && explanation ? [MARGIN + explanation] : []),
    ...(command && severity !== 'info' ? [`${MARGIN}$ ${command}`] : []),
    ...(url && severity !== 'info' ? [MARGIN + url] : []),
  ];
}

function effectLines({ placeOf, ids }: Names, { depth, effect, text }: EffectRow): string[] {
  const margin = MARGIN + '  '.repeat(depth - 1);
  const why =
    effect && colours.dim(`${margin}  ${placeOf(effect.path, effect.mark)}  ${effect.because}  [${ids.of(effect)}]`);
  return [`${margin}└ ${text}`, ...(why ? [why] : [])];
}

function changeLines(placeOf: PlaceOf, { change }: Cause): string[] {
  return change ? [MARGIN + change.text, colours.dim(`${MARGIN}  ${placeOf(change.path, change.mark)}`)] : [];
}

function overLines(cause: Cause): string[] {
  const hint = isFold(cause) ? '--all lists them' : `${plural(cause.effects.length, 'effect')}; --all lists them`;
  return cause.effects.length > 0 ? [`${MARGIN}└ ${hint}`] : [];
}

const siblingLines = ({ placeOf, ids }: Names, sibling: Cause): string[] => [
  `${MARGIN}+ ${sibling.message}`,
  colours.dim(`${MARGIN}  ${placeOf(sibling.path, sibling.mark)}  [${ids.of(sibling)}]`),
];

function* differenceTexts(placeOf: PlaceOf, comparison: Comparison, all: boolean): Iterable<string> {
  for (const { title, rows, unlisted } of differenceLists(comparison, all)) {
    yield `${colours.bold(title)}\n`;
    for (const { text, path, mark } of rows) yield `  ${text}\n    ${colours.dim(placeOf(path, mark))}\n`;
    yield unlisted > 0 ? `  and ${formatNumber(unlisted)} more; --all lists them\n\n` : '\n';
  }
}

interface TextOptions {
  readonly all: boolean;
  readonly explain: boolean;
  /** The most rows. */
  readonly limit: number | undefined;
  readonly configFiles: readonly string[];
}

/** An incident for a person: the verdict, then each cause with its effects. No explanation is given twice. */
export function* textReport(
  { title, logs, incident }: Account,
  { all, explain, limit, configFiles }: TextOptions,
): Iterable<string> {
  const { state, verdict, causes, comparison } = incident;
  const paint =
    state === 'failing' ? colours.red : state === 'degraded' || state === 'unknown' ? colours.yellow : colours.green;
  yield `${colours.bold(title)}: ${paint(state)}. ${verdict}\n\n`;
  const rows = all ? causes : causes.filter(isAlarm);
  const listed = rows.slice(0, limit);
  const paths = new Set(listed.flatMap(withEffects).map(({ path }) => path));
  const common = paths.size > 1 ? commonFolder([...paths]) : '';
  const folder = common.length >= LEAST_FOLDER ? common : '';
  if (folder) yield `${colours.dim(`Paths are in ${shownName(folder)}`)}\n\n`;
  const names = { placeOf: placesIn(folder), ids: new CauseIds({ logs, incident }) };
  const explained = new Set<string>();
  for (const cause of listed) {
    const effects =
      all || !isOver(cause.standing)
        ? [...effectRows(cause, all)].flatMap((row) => effectLines(names, row))
        : overLines(cause);
    const siblings = (all ? cause.siblings : cause.siblings.slice(0, NAMED_SIBLINGS)).flatMap((sibling) =>
      siblingLines(names, sibling),
    );
    const why = explain ? whyThisRank(cause).map((line) => colours.dim(`${MARGIN}  ${line}`)) : [];
    yield `${[...rowLines(names, cause, explained, all), ...changeLines(names.placeOf, cause), ...why, ...siblings, ...effects].join('\n')}\n\n`;
  }
  if (listed.length < rows.length) yield `--limit leaves out ${plural(rows.length - listed.length, 'more row')}.\n\n`;
  for (const exposure of names.ids.exposures) yield `${rowLines(names, exposure, explained, all).join('\n')}\n\n`;
  if (comparison)
    yield* [...differenceTexts(names.placeOf, comparison, all), `${comparisonSummary(comparison, causes)}\n`];
  const folded = all ? '' : countFolded(causes);
  if (configFiles.length > 0) yield `${loadedText(configFiles)}\n`;
  yield `Read ${countContents(logs)}.${folded && ` ${folded}; --all lists them.`}\n`;
  const muted = logs.reduce((sum, { digest }) => sum + digest.muted, 0);
  if (muted > 0) yield `The configuration mutes ${plural(muted, 'problem')}.\n`;
}
