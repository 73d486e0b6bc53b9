import { MemoryBytes } from '../core/text/byte-source';
import type { Domain } from '../domains/domain';
import type { Settings } from '../problems/settings';
import type { Log } from './log';
import { Pass } from './pass';

/** A whole log in one call, for a text that is small enough not to need yielding. */
export function logOf(text: string | Uint8Array, settings?: Settings, domains?: readonly Domain[]): Log {
  const chunk = typeof text === 'string' ? Buffer.from(text) : text;
  const bytes = new MemoryBytes();
  const pass = new Pass({ settings, domains });
  bytes.append(chunk);
  pass.push(chunk);
  return pass.log(bytes);
}
