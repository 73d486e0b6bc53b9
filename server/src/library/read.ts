// The work behind the library's functions, which the command line and the MCP server share.

import { buffer } from 'node:stream/consumers';
import type { Log } from '../analysis/log';
import { logOf } from '../analysis/log-of';
import { notesOn } from '../bodies/decoded';
import { compactJson, printDocument } from '../bodies/print';
import { type Decodable, decodableAt, decodableOfBody, decodablesOfInput } from '../features/bodies/documents';
import type { NamedAnalysis } from '../features/incident/summary';
import { type JoinedJob, joinJobs } from '../features/jobs/joined-jobs';
import { isWanted } from '../features/jobs/tables';
import { withLog } from '../host/log-file';
import { type PathOptions, type Reading, readPaths } from '../host/read-paths';
import { chunksOfCopy, redactionOf } from '../host/redaction';
import { type Search, searchPaths } from '../host/search';
import type { DecodedBody, DecodeOptions, Filtered, GapJson, JobsOptions, Read, RecordJson } from '../protocol/library';
import { gapJson, recordJson } from './json';

export function gapsOf(path: string, { analysis: { damage } }: Log): GapJson[] {
  return damage ? [{ path, reason: damage }] : [];
}

function decodedBody({ line, heading, decoded }: Decodable): DecodedBody {
  const place = { line: line === undefined ? null : line + 1 };
  if (decoded.encoding === 'other') return { ...place, objects: [], yaml: '', notes: [decoded.reason] };
  const objects = decoded.objects.map((object): unknown => JSON.parse(compactJson(object)));
  return { ...place, objects, yaml: printDocument(decoded, 'yaml', heading), notes: notesOn(decoded) };
}

export function readBodies(
  path: string,
  { line, mask, signal }: DecodeOptions,
): Promise<Read & { bodies: DecodedBody[] }> {
  return withLog(path, { signal }, async (original, bytes) => {
    const log = mask ? logOf(await buffer(chunksOfCopy(await redactionOf(path, original, signal), signal))) : original;
    // Masks are placed in a log's text, so with them an input that is one encoded object is not decoded.
    const all = (): Decodable[] =>
      mask ? log.analysis.bodies.map((body) => decodableOfBody(log, body)) : [...decodablesOfInput(log, bytes)];
    const found = line === undefined ? all() : [decodableAt(log, { line: line - 1, character: 0 })];
    const bodies = found.flatMap((decodable) => (decodable ? decodedBody(decodable) : []));
    return { bodies, gaps: gapsOf(path, original) };
  });
}

interface JobsReading extends JobsOptions, Pick<PathOptions, 'roots' | 'threads' | 'onProgress'> {
  onReading?(reading: Reading): void;
}

/** Also counts the logs, and the jobs that the options leave out. */
export async function readJobs(
  paths: readonly string[],
  { jid, all, signal, roots, threads, onProgress, onReading }: JobsReading,
): Promise<Read & { jobs: JoinedJob[]; logs: number; unlisted: number }> {
  const logs: NamedAnalysis[] = [];
  const gaps: GapJson[] = [];
  for await (const reading of readPaths(paths, { keep: 'lists', signal, roots, threads, onProgress })) {
    onReading?.(reading);
    if (reading.kind === 'log') logs.push({ name: reading.path, analysis: reading.analysis });
    else if (reading.kind !== 'note') gaps.push(gapJson(reading));
  }
  const joined = joinJobs(logs);
  const jobs = joined.filter((job) => isWanted(job, { jid, all }));
  return { jobs, logs: logs.length, unlisted: joined.length - jobs.length, gaps };
}

export async function readRecords(paths: readonly string[], search: Search): Promise<Filtered> {
  const records: RecordJson[] = [];
  const gaps: GapJson[] = [];
  const { counts, omitted } = await searchPaths(paths, search, {
    textOf: (hit, path) => JSON.stringify(recordJson(hit, path)),
    write(texts) {
      for (const text of texts) records.push(JSON.parse(text));
    },
    onGap: (gap) => gaps.push(gapJson(gap)),
  });
  return { records, counts, omitted, gaps };
}
