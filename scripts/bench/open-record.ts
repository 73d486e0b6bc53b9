import { percentile, startServer, textDocument, timed } from './server';

const DUMP_BYTES = 14e6;
const APPENDS = 100;
const APPENDED_ROWS = 100;
const ROW_BYTES = 16;
const ROW_CHARACTERS = 79;
const HEAD = [
  'I0305 08:14:06.066981    1187 round_trippers.go:553] GET https://api.example.test/api/v1/pods 200 OK in 3 milliseconds',
  'I0305 08:14:06.067981    1187 request.go:1066] Response Body:',
];

const varint = (value: number): number[] => (value < 128 ? [value] : [(value % 128) + 128, ...varint(value >>> 7)]);
const field = (number: number, value: Buffer | string): Buffer =>
  Buffer.concat([Buffer.from([number * 8 + 2, ...varint(Buffer.byteLength(value))]), Buffer.from(value)]);

/** A PodList in protobuf, as the rows of Go's `hex.Dump`. */
function rowsOfList(): string[] {
  const pod = field(2, field(1, field(1, 'web-'.padEnd(250, 'x'))));
  const pods = Array<Buffer>(Math.ceil(((DUMP_BYTES / ROW_CHARACTERS) * ROW_BYTES) / pod.length)).fill(pod);
  const type = field(1, Buffer.concat([field(1, 'v1'), field(2, 'PodList')]));
  const body = Buffer.concat([Buffer.from('k8s\0'), type, field(2, Buffer.concat(pods))]);
  return Array.from({ length: Math.floor(body.length / ROW_BYTES) }, (_, row) => {
    const bytes = body.subarray(row * ROW_BYTES, (row + 1) * ROW_BYTES);
    const hex = bytes.toString('hex').replace(/../g, '$& ');
    const text = bytes.toString('latin1').replace(/[^ -~]/g, '.');
    return `${(row * ROW_BYTES).toString(16).padStart(8, '0')}  ${hex.slice(0, 24)} ${hex.slice(24)} |${text}|`;
  });
}

/** The median milliseconds of an append to a hexdump that arrives in pieces, near its start and near its end at 14 MB. */
export async function measureOpenRecord(): Promise<{ readonly early: number; readonly late: number }> {
  const rows = rowsOfList();
  const server = await startServer();
  const text = `${HEAD.join('\n')}\n`;
  await server.tell('didOpen', { textDocument: { ...textDocument, languageId: 'log', version: 1, text } });
  let sent = 0;
  const append = (count: number): Promise<void> => {
    const end = { line: HEAD.length + sent, character: 0 };
    const added = `${rows.slice(sent, sent + count).join('\n')}\n`;
    sent += count;
    return server.tell('didChange', {
      textDocument: { ...textDocument, version: sent },
      contentChanges: [{ range: { start: end, end }, text: added }],
    });
  };
  const medianAppend = async (count: number): Promise<number> => {
    const times: number[] = [];
    for (let round = 0; round < APPENDS; round++) times.push(await timed(() => append(count)));
    return percentile(times, 0.5);
  };
  // So that the early appends do not pay for compiling.
  await medianAppend(1);
  const early = await medianAppend(APPENDED_ROWS);
  await append(rows.length - sent - APPENDS * APPENDED_ROWS);
  const late = await medianAppend(APPENDED_ROWS);
  server.stop();
  return { early, late };
}
