import { dumpOfList, field, ROW_BYTES } from './protobuf';
import { percentile, startServer, textDocument, timed } from './server';

const DUMP_BYTES = 14e6;
const APPENDS = 100;
const APPENDED_ROWS = 100;
const ROW_CHARACTERS = 79;
const HEAD = [
  'I0305 08:14:06.066981    1187 round_trippers.go:553] GET https://api.example.test/api/v1/pods 200 OK in 3 milliseconds',
  'I0305 08:14:06.067981    1187 request.go:1066] Response Body:',
];

/** Without its last row, which would show that the dump has ended. */
function rowsOfList(): string[] {
  const pod = field(1, field(1, 'web-'.padEnd(250, 'x')));
  const count = Math.ceil(((DUMP_BYTES / ROW_CHARACTERS) * ROW_BYTES) / field(2, pod).length);
  return dumpOfList('PodList', Array<Buffer>(count).fill(pod)).slice(0, -1);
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
