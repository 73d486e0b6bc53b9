import { constants, gunzipSync } from 'node:zlib';
import { SNIFFED_BYTES, sniffEncoding } from '../../core/text/encoding';
import { formatNumber } from '../../core/text/phrases';
import type { Chunks } from '../chunks';

type Compression = 'gzip' | 'xz' | 'bzip2' | 'zstd';
export type ArchiveKind = 'tar' | 'zip';
export type Packing = Compression | ArchiveKind;

/** Where each has which bytes, in Latin-1. A tar starts with a member's name, which may look like any of the others. */
const SIGNATURES: readonly (readonly [Packing, number, RegExp])[] = [
  ['tar', 257, /^ustar(?:\0| {2}\0)/],
  ['gzip', 0, /^\x1f\x8b/],
  ['xz', 0, /^\xfd7zXZ\0/],
  // BZh91AY&SY, or the end mark of an empty file
  ['bzip2', 0, /^BZh[1-9](?:1AY&SY|\x17rE8P\x90)/],
  // A frame, or the skippable frame that pzstd writes first
  ['zstd', 0, /^(?:\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18)/],
  // A member, or the end record of an empty archive
  ['zip', 0, /^PK(?:\x03\x04|\x05\x06)/],
];

/** Told by a file's first bytes, since names lie and a pipe has none. */
export function packingOf(head: Uint8Array): Packing | undefined {
  const start = Buffer.from(head.subarray(0, 265)).toString('latin1');
  return SIGNATURES.find(([, at, signature]) => signature.test(start.slice(at, at + 10)))?.[0];
}

export const isArchive = (packing: Packing | undefined): packing is ArchiveKind =>
  packing === 'tar' || packing === 'zip';

/** Whether these first bytes show one file, plain or gzipped, which any thread can read alone. */
export function isLoneFile(head: Uint8Array): boolean {
  const packing = packingOf(head);
  if (packing !== 'gzip') return packing === undefined;
  try {
    const inner = gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH });
    return inner.length >= 512 && packingOf(inner) === undefined;
  } catch {
    return false;
  }
}

/** Random bytes have twice this share of control characters. Text has next to none, even behind Docker's frame headers. */
const BINARY_SHARE = 0.05;

/** Zeros do not count: a log that was truncated under its writer starts with them. */
export function isBinary(head: Uint8Array): boolean {
  if (!head.includes(0) || sniffEncoding(head.subarray(0, SNIFFED_BYTES)).encoding !== 'utf-8') return false;
  const bytes = head.filter((byte) => byte !== 0);
  const controls = bytes.filter((byte) => byte < 0x08 || (byte > 0x0d && byte < 0x20 && byte !== 0x1b));
  return controls.length > bytes.length * BINARY_SHARE;
}

// What the readers of each compression and archive format share.

/** Is told, in a sentence, that part of a file is lost. */
export type OnDamage = (sentence: string) => void;

/** Where some bytes lie in a file that is being unpacked. */
export interface Layer {
  readonly counter: LimitCounter;
  /** How many layers are around them. */
  readonly depth: number;
  readonly onDamage: OnDamage;
  readonly signal?: AbortSignal | undefined;
  /** Of a zip's members, as they are stored. */
  onZipRead?(bytes: number): void;
}

export type Unread = 'link' | 'special file' | 'encrypted' | 'damaged';

/** An entry of an archive. */
export interface Member {
  /** As the archive gives it, and so never a path to write to. */
  readonly name: string;
  /** Only of a regular file, and only until the next member is asked for. They need not be read. */
  readonly chunks: Chunks | undefined;
  /** Why it has no chunks, unless it is a folder. */
  readonly unread?: Unread | undefined;
  /** Of a symbolic link. */
  readonly target?: string | undefined;
}

/** A decoder has given up on data that may be valid. */
export class UnsupportedOption extends Error {}

export type Fault = 'cut short' | 'damaged' | 'cut short or damaged' | 'unsupported';

export function damageOf(packing: Packing, fault: Fault): string {
  return fault === 'unsupported'
    ? `The ${packing} data uses an unsupported option; unpack it with ${packing} first.`
    : `The ${packing} data is ${fault}; what came before that was read.`;
}

export interface ArchiveLimits {
  /** Each compression and each archive is one layer, so a .tar.gz has two. */
  readonly layers: number;
  readonly members: number;
  /** A file may expand to this many bytes, and to `ratio` more for each byte of its own. */
  readonly freeBytes: number;
  readonly ratio: number;
}

/** A must-gather has thousands of members and a sosreport tens of thousands; they expand ten to forty times. */
export const ARCHIVE_LIMITS: ArchiveLimits = { layers: 10, members: 250_000, freeBytes: 500e6, ratio: 200 };

/** Its message is the limit, in words that follow "cannot read FILE: ". */
export class PastLimit extends Error {}

/** What one file on disk, with all that is packed in it, has used of the limits. */
export class LimitCounter {
  private members = 0;
  private bytesLeft: number;

  constructor(private readonly limits: ArchiveLimits = ARCHIVE_LIMITS) {
    this.bytesLeft = limits.freeBytes;
  }

  addStored(bytes: number): void {
    this.bytesLeft += bytes * this.limits.ratio;
  }

  addExpanded(bytes: number): void {
    this.bytesLeft -= bytes;
    const { freeBytes, ratio } = this.limits;
    if (this.bytesLeft < 0)
      throw new PastLimit(`it expands past the limit of ${freeBytes / 1e6} MB plus ${ratio} times its size`);
  }

  addMember(): void {
    if (++this.members > this.limits.members)
      throw new PastLimit(`it holds more than the limit of ${formatNumber(this.limits.members)} members`);
  }

  checkLayers(layers: number): void {
    if (layers > this.limits.layers)
      throw new PastLimit(`it is packed deeper than the limit of ${this.limits.layers} layers`);
  }
}
