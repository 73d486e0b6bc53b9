import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { pack } from 'tar-stream';
import { klog } from '../domains/lines';

export const FAILING = `${klog('disk on fire', { level: 'E', caller: 'a.go:1' })}\n`;
export const HEALTHY = `${klog('Starting')}\n`;

/** make.sh beside them says what each holds. */
export const packed = (name) => readFileSync(join(import.meta.dirname, '../fixtures/archives', name));

/** A member's content is its text, or the header of something that is no file. */
export function tar(members) {
  const archive = pack();
  for (const [name, content] of Array.isArray(members) ? members : Object.entries(members)) {
    if (content.type) archive.entry({ name, ...content });
    else archive.entry({ name }, content);
  }
  archive.finalize();
  return buffer(archive);
}
