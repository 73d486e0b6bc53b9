import { closeSync, openSync } from 'node:fs';
import type { Analysis } from '../../analysis/analysis';
import { Pass, type PassOptions } from '../../analysis/pass';
import { isBinary } from '../archives/packing';
import { unpack } from '../archives/unpack';
import { type Chunks, chunksOfBytes, chunksOfFile, watched } from '../chunks';
import { refusalOrThrow } from '../unreadable-file';

/** One file to analyse, as plain data. */
export interface Task {
  readonly path: string;
  /** Its text, or a temporary file of it, since threads share descriptors. Without either it is read from its path. */
  readonly text: Uint8Array | { readonly descriptor: number } | undefined;
  readonly bytes: number;
  /** The user named it, and is told of it even if it is no log. */
  readonly isNamed: boolean;
}

/** What came of a task, as plain data. */
export interface Outcome {
  /** None for a file that is no log and was not named. */
  readonly analysis?: Analysis | undefined;
  /** The sentence that says part of it is lost. */
  readonly damage?: string | undefined;
  /** Why it could not be read. */
  readonly refusal?: string;
}

export interface TaskOptions extends Pick<PassOptions, 'settings' | 'profiles'> {
  readonly keep: 'problems' | 'lists';
}

/** A collector's report only shows again what the files beside it hold, and without their times. */
const WEB_PAGE = /^\s*<(?:!doctype html|html\b)/i;

/** @param damage Is asked when the text has been read. */
export async function analyseText(
  { path, isNamed }: Pick<Task, 'path' | 'isNamed'>,
  chunks: Chunks,
  options: TaskOptions,
  damage: () => string | undefined = () => undefined,
): Promise<Outcome> {
  const pass = new Pass({ ...options, path });
  let isFirst = true;
  for await (const chunk of chunks) {
    if (isFirst && !isNamed && WEB_PAGE.test(Buffer.from(chunk.subarray(0, 100)).toString())) return {};
    isFirst = false;
    pass.push(chunk);
  }
  const sentence = damage();
  if (sentence) pass.note(sentence);
  const analysis = pass.end();
  return { analysis: isNamed || analysis.recognised ? analysis : undefined, damage: sentence };
}

async function analyseStored({ path, isNamed }: Task, stored: Chunks, options: TaskOptions): Promise<Outcome> {
  let damage: string | undefined;
  const onDamage = (_: string, sentence: string): void => {
    damage = sentence;
  };
  for await (const { head, chunks } of unpack(path, stored, { onDamage }))
    if (isNamed || !isBinary(head)) return await analyseText({ path, isNamed }, chunks, options, () => damage);
  return {};
}

/** The same on any thread. `onRead` is told of the bytes as they are read, and may throw to stop it. */
export async function runTask(task: Task, options: TaskOptions, onRead: (bytes: number) => void): Promise<Outcome> {
  const { path, text } = task;
  let descriptor: number | undefined;
  try {
    if (text) {
      const chunks = text instanceof Uint8Array ? chunksOfBytes(text) : chunksOfFile(text.descriptor, 0);
      return await analyseText(task, watched(chunks, onRead), options);
    }
    descriptor = openSync(path, 'r');
    return await analyseStored(task, watched(chunksOfFile(descriptor, 0), onRead), options);
  } catch (error) {
    return { refusal: refusalOrThrow(error) };
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
