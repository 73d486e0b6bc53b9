import type { Hover, Range } from 'vscode-languageserver-types';
import type { Log } from '../../analysis/log';
import { formatPath, type Located, notesOn } from '../../bodies/decoded';
import { shownEntries } from '../../bodies/print';
import { abridge, plural } from '../../core/text/phrases';
import type { Position } from '../../core/text/position';
import type { Body } from '../../domains/http/exchanges/exchange';
import { Commands } from '../../protocol/commands';
import { type BodyPoint, bodyPointAt } from '../bodies/fields';
import { factsOf, titleOf } from '../bodies/labels';
import { embeddedAt, embeddedIn } from '../bodies/open-body';
import { previousVersion } from '../bodies/versions';
import { codeBlock, commandLink, escapeMarkdown, inlineCode, markdownHover } from '../markdown';
import type { HoverContext } from './context';

const LONGEST_VALUE = 600;
const LONGEST_INLINE_VALUE = 60;
/** A shorter struct reads well enough where it stands. */
const SHORTEST_STRUCT = 200;

/** On a body: the object, and the field under the pointer. On a long Go struct: a link that opens it. */
export function bodyHover(
  log: Log,
  position: Position,
  options: Pick<HoverContext, 'uri' | 'commandLinks'>,
): Hover | undefined {
  const point = bodyPointAt(log, position);
  if (!point) return options.commandLinks ? structHover(log, position, options.uri) : undefined;
  const { body, decoded } = point.open;
  if (body.encoding === 'other' && body.form === 'text') return undefined;
  const notes = decoded.encoding === 'other' ? [decoded.reason] : notesOn(decoded);
  const showsMessage = point.field && formatPath(point.field.path) === 'message';
  return markdownHover(
    [
      `**${escapeMarkdown(titleOf(body))}** · ${factsOf(body)}`,
      body.status?.message && !showsMessage ? escapeMarkdown(abridge(body.status.message, LONGEST_VALUE)) : null,
      point.field && describeField(point.field, body),
      ...notes.map((note) => `*${escapeMarkdown(note)}*`),
      options.commandLinks && decoded.encoding !== 'other' ? linksOf(log, body, options.uri) : null,
    ],
    rangeOf(point, position),
  );
}

function describeField({ path, value, omitted }: Located, body: Body): string | null {
  if (path.length === 0)
    return body.encoding === 'protobuf' ? 'This byte frames the object, and belongs to no field.' : null;
  const name = inlineCode(abridge(formatPath(path), 200));
  if (value.type === 'list') return `${name}: a list of ${plural(value.items.length, 'item')}`;
  if (value.type === 'map') {
    const keys = shownEntries(value).map((entry) => entry.key);
    return `${name}: ${keys.length > 0 ? `holds ${escapeMarkdown(abridge(keys.join(', '), 200))}` : 'empty'}`;
  }
  const whole = `${value.value}${value.cut ? '…' : ''}`;
  const text = whole.length > LONGEST_VALUE ? `${whole.slice(0, LONGEST_VALUE)}…` : whole;
  if (text.length > LONGEST_INLINE_VALUE || text.includes('\n')) return `${name} =\n${codeBlock(text)}`;
  return `${name} = ${inlineCode(text === '' ? '""' : text)}${omitted ? ' (not set)' : ''}`;
}

function linksOf(log: Log, body: Body, uri: string): string {
  const isDump = body.form === 'hexdump';
  const links = [
    commandLink(isDump ? 'Decode hexdump' : 'Open as YAML', Commands.decodeHexdump, uri, body.line),
    commandLink(isDump ? 'as JSON' : 'Open as JSON', Commands.decodeHexdumpAsJson, uri, body.line),
  ];
  if (previousVersion(log, body)) {
    links.push(commandLink('Compare with previous version', Commands.compareBody, uri, body.line));
  }
  return links.join(' · ');
}

/** The hover stays while the pointer is in its range, so that is no more than the field's part of this line. */
function rangeOf({ open: { text, dump }, offset, field }: BodyPoint, position: Position): Range {
  const here = { start: position, end: { line: position.line, character: position.character + 1 } };
  if (offset === undefined || field?.value.type !== 'scalar') return here;
  const bytes = { start: field.value.lead, end: field.value.end };
  const [row] = dump?.rowsOf({ start: offset, end: offset + 1 }) ?? [];
  const spans = dump && row ? dump.spansIn(row, bytes) : [bytes];
  const ranges = spans.map((span) => text.rangeOf(span.start, span.end));
  return ranges.findLast(({ start }) => start.line < position.line || start.character <= position.character) ?? here;
}

function structHover(log: Log, position: Position, uri: string): Hover | undefined {
  const struct = embeddedAt(embeddedIn(log, position.line), position);
  if (struct?.decoded.encoding !== 'go' || struct.length < SHORTEST_STRUCT) return undefined;
  const title = `**${escapeMarkdown(struct.type ?? 'Go struct')}** · ${plural(struct.length, 'character')}`;
  const link = commandLink('Open indented', Commands.decodeHexdump, uri, position.line, position.character);
  return markdownHover([`${title} · ${link}`], struct.range);
}
