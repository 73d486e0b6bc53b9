import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Header } from 'tar-stream';
import { type Chunks, copied } from '../chunks';
import { damageOf, type Member, type OnDamage, type Unread } from './packing';

const BLOCK_BYTES = 512;
const UNKNOWN_KIND = 'Its sparse or otherwise unusual members may not have been read in full; unpack it first.';

/** Each header, then its member's bytes. Iterating the library's own streams would drop what they hold when they fail. */
async function* piecesOf(chunks: Chunks, onDamage: OnDamage): AsyncGenerator<Header | Uint8Array, void> {
  const { extract } = await import('tar-stream');
  const pieces: (Header | Uint8Array)[] = [];
  let [isDamaged, isInMember] = [false, false];
  const extractor = extract();
  extractor.on('error', () => {
    isDamaged = true;
  });
  extractor.on('entry', (header, stream, next) => {
    pieces.push(header);
    isInMember = true;
    stream.on('data', (chunk) => chunk instanceof Uint8Array && pieces.push(chunk));
    stream.on('end', () => {
      isInMember = false;
      next();
    });
  });
  let tail = Buffer.alloc(0);
  for await (const chunk of copied(chunks)) {
    tail = Buffer.concat([tail, chunk.subarray(-BLOCK_BYTES)]).subarray(-BLOCK_BYTES);
    extractor.write(chunk);
    // The library waits for nothing but us, so a turn later it has said all that it can.
    await nextTurn();
    yield* pieces.splice(0);
    if (isDamaged) return onDamage(damageOf('tar', 'damaged'));
  }
  // A whole archive ends in blocks of zeros. The library takes one that is cut between two members for whole.
  if (isInMember || tail.some((byte) => byte !== 0)) onDamage(damageOf('tar', 'cut short'));
}

function whyUnread({ type }: Header): Unread | undefined {
  if (type === 'directory') return undefined;
  return type === 'symlink' || type === 'link' ? 'link' : 'special file';
}

export async function* membersOfTar(chunks: Chunks, onDamage: OnDamage): AsyncIterable<Member> {
  const pieces = piecesOf(chunks, onDamage);
  let current: Header | undefined;
  async function* bytesOf(header: Header): Chunks {
    // A decompressor reads ahead, and may still ask after it has been left.
    for (let left = header.size; left > 0 && header === current; ) {
      const { value } = await pieces.next();
      if (!(value instanceof Uint8Array)) return;
      left -= value.length;
      yield value;
    }
  }
  for await (const piece of pieces) {
    if (piece instanceof Uint8Array) continue;
    const isFile = piece.type === 'file' || piece.type === 'contiguous-file';
    // POSIX has a member of an unknown type read as a file. Of a sparse one, that gives the text between its holes.
    const isUnknown = !isFile && piece.type !== 'directory' && piece.size > 0;
    if (isUnknown) onDamage(UNKNOWN_KIND);
    const target = piece.type === 'symlink' ? (piece.linkname ?? '') : undefined;
    current = piece;
    if (isFile || isUnknown) yield { name: piece.name, chunks: bytesOf(piece) };
    else yield { name: piece.name, chunks: undefined, unread: whyUnread(piece), target };
    current = undefined;
  }
}
