// `import … from 'infralog'`. protocol/library.ts has the types and says what each function does.

import { readTimeBound, TIMES } from '../core/records/period';
import { parseQuery } from '../features/filter/parse';
import { checkPaths, checkWithOverview, withPeriod } from '../host/check';
import { configurationFor } from '../host/configuration';
import { withLog } from '../host/log-file';
import { redactionOf } from '../host/redaction';
import { givenInput, STANDARD_INPUT } from '../host/stored';
import { serveIfWorker } from '../host/threads/worker';
import type * as Library from '../protocol/library';
import { fileJson, filesJson, gapJson, jobsJson, verdictJson } from './json';
import { gapsOf, readBodies, readJobs, readRecords } from './read';

/** A caller in JavaScript has no compiler to tell it of a wrong call, and an empty list must not pass as healthy. */
async function reading<T>(input: Library.Input, read: (paths: [string, ...string[]]) => Promise<T>): Promise<T> {
  if (typeof input === 'string') return read([input]);
  if (input && 'text' in input) return givenInput.run(Buffer.from(input.text), () => read([STANDARD_INPUT]));
  const [first, ...others] = Array.isArray(input) ? input : [];
  if (typeof first !== 'string') throw new TypeError('The input must be a path, a list of paths, or { text }.');
  return read([first, ...others]);
}

function checkRange(name: string, value: number | undefined, least: number): void {
  if (value !== undefined && !(value >= least && Math.floor(value) === value))
    throw new RangeError(`${name} must be a whole number from ${least}.`);
}

function periodOf({ since, until }: Library.PeriodOptions): Library.PeriodOptions {
  if ([since, until].some((time) => time !== undefined && !readTimeBound(time)))
    throw new RangeError(`since and until take ${TIMES}.`);
  return { since, until };
}

export const check: typeof Library.check = (input, options = {}) =>
  reading(input, async (paths) => {
    const { baseline, signal, limit, files: hasFiles = true } = options;
    checkRange('limit', limit, 1);
    const { settings, files: configFiles } = configurationFor(options, [...paths, ...(baseline ?? [])]);
    const files: Library.FileJson[] = [];
    const result = await checkPaths(paths, {
      settings: withPeriod(settings, periodOf(options)),
      baseline,
      signal,
      keep: hasFiles ? 'lists' : 'problems',
      onReading(read) {
        if (hasFiles && read.kind === 'log') files.push(fileJson(read));
      },
    });
    return { ...filesJson(files, configFiles), ...verdictJson(result, options) };
  });

export const overview: typeof Library.overview = (input, options = {}) =>
  reading(input, async (paths) => {
    const { signal, limit } = options;
    checkRange('limit', limit, 1);
    const settings = withPeriod(configurationFor(options, paths).settings, periodOf(options));
    const result = await checkWithOverview(paths, { settings, signal, limit, keep: 'problems' });
    return { ...result.overview, gaps: result.gaps.map(gapJson) };
  });

export const filter: typeof Library.filter = (query, input, options = {}) =>
  reading(input, async (paths) => {
    checkRange('limit', options.limit, 1);
    checkRange('context', options.context, 0);
    return readRecords(paths, {
      ...options,
      query: parseQuery(query),
      settings: configurationFor(options, paths).settings,
    });
  });

export const jobs: typeof Library.jobs = (input, options = {}) =>
  reading(input, async (paths) => {
    const { jobs, gaps } = await readJobs(paths, options);
    return { ...jobsJson(jobs, options.jid), gaps };
  });

export const decode: typeof Library.decode = (file, options = {}) =>
  reading(file, async ([path]) => {
    checkRange('line', options.line, 1);
    return readBodies(path, options);
  });

export const redact: typeof Library.redact = (file, { signal } = {}) =>
  reading(file, ([path]) =>
    withLog(path, { signal }, async (log) => {
      const { summary, pieces } = await redactionOf(path, log, signal);
      return { text: [...pieces()].join(''), summary, gaps: gapsOf(path, log) };
    }),
  );

// This bundle is also its own worker. On any other thread, importing it does nothing.
serveIfWorker();
