// Real responses, and the ways in which client-go renders them.
import { readdirSync, readFileSync } from 'node:fs';
import { compactJson } from '../../server/src/bodies/print';

const FOLDER = new URL('../fixtures/bodies/', import.meta.url);

export const sample = (name) => readFileSync(new URL(name, FOLDER));
export const samplesOf = (extension) => readdirSync(FOLDER).filter((name) => name.endsWith(extension));
export const jsonOf = (decoded) => JSON.parse(compactJson(decoded.objects[0]));

/** Go's hex.Dump. */
export function hexdump(bytes) {
  const rows = [];
  for (let offset = 0; offset < bytes.length; offset += 16) {
    const row = Buffer.from(bytes.subarray(offset, offset + 16));
    const digits = row.toString('hex').replace(/../g, '$& ');
    const text = row.toString('latin1').replace(/[^ -~]/g, '.');
    const groups = `${digits.slice(0, 24).padEnd(24)} ${digits.slice(24).padEnd(24)}`;
    rows.push(`${offset.toString(16).padStart(8, '0')}  ${groups} |${text}|\n`);
  }
  return rows.join('');
}

/** client-go's cut of an ASCII text: at 1024 for -v=8, at 10240 for -v=9. */
export const cutAt = (limit, text) => `${text.slice(0, limit)} [truncated ${text.length - limit} chars]`;

function varint(number) {
  return number < 128 ? [number] : [(number % 128) + 128, ...varint(Math.floor(number / 128))];
}

/** A protobuf field: a varint for a number, else the parts one after another. */
export function field(number, ...parts) {
  if (typeof parts[0] === 'number') return Buffer.from([...varint(number * 8), ...varint(parts[0])]);
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([claim(number, content.length), content]);
}

/** The tag and the length of a field, without its content. */
export const claim = (number, length) => Buffer.from([...varint(number * 8 + 2), ...varint(length)]);

export function envelope(apiVersion, kind, ...fields) {
  const type = field(1, field(1, apiVersion), field(2, kind));
  return Buffer.concat([Buffer.from('k8s\0'), type, field(2, ...fields), field(3), field(4)]);
}

export const HEADER = 'I1225 03:56:11.849266    3981 request.go:1015]';

/** Through 1.31. */
export const oldBody = (rendered, direction = 'Response') =>
  `${HEADER} ${direction} Body:${rendered.startsWith('0000') ? '\n' : ' '}${rendered.trimEnd()}\n`;

/** From 1.32. */
export const newBody = (rendered) =>
  rendered.includes('\n')
    ? `${HEADER} "Response Body" body=<\n${rendered.trimEnd().replace(/^/gm, '\t')}\n >\n`
    : `${HEADER} "Response Body" body=${JSON.stringify(rendered)}\n`;

/** With --logging-format=json. */
export const jsonBody = (body) =>
  `${JSON.stringify({ ts: 1798171076829.1, caller: 'app/helper.go:37', msg: 'Response Body', v: 8, body })}\n`;
