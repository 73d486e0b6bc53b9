// The type descriptors that the Go linker leaves for package reflect. Their layout is in Go's internal/abi/type.go.
import type { Elf } from './elf';

const KINDS: Readonly<Record<number, string>> = {
  ...{ 1: 'bool', 2: 'int64', 5: 'int32', 6: 'int64', 8: 'byte', 10: 'uint32', 11: 'uint64', 13: 'float' },
  ...{ 14: 'double', 21: 'map', 22: 'pointer', 23: 'slice', 24: 'string', 25: 'struct' },
};
const FLAGS = 20;
const KIND = 23;
const NAME = 40;
const COMMON_BYTES = 48;
const HAS_PACKAGE = 1;
const HAS_TAG = 2;
const FIELD_BYTES = 24;
const METHOD_BYTES = 16;
/** Where the package and methods of a named type stand, after what its kind adds. */
const UNCOMMON: Readonly<Record<string, number>> = { slice: COMMON_BYTES + 8, struct: COMMON_BYTES + 32 };

/** The types of one Go binary. A type is known by the offset of its descriptor. */
export class GoTypes {
  private readonly data: Buffer;
  private readonly base: number;
  private readonly wideLengths: boolean;
  /** The unnamed types that the linker lists, pointers to named types among them. */
  readonly linked: readonly number[];

  constructor(private readonly elf: Elf) {
    this.data = elf.data;
    const relocated = elf.section('.data.rel.ro.typelink');
    const links = relocated ?? elf.section('.typelink');
    const base = elf.section(relocated ? '.data.rel.ro' : '.rodata')?.address;
    if (!links || base === undefined) throw new Error('The binary has no Go type table.');
    this.base = base;
    this.linked = Array.from({ length: links.size / 4 }, (_, index) => this.resolve(links.offset + index * 4));
    // Through Go 1.16 a name's length takes two bytes, of which the first is zero for the name of any linked type.
    this.wideLengths = this.data[this.resolve(this.resolve(links.offset) + NAME) + 1] === 0;
  }

  kind(type: number): string | undefined {
    return KINDS[this.data.readUInt8(type + KIND) & 0x1f];
  }

  /** `Pod` */
  name(type: number): string {
    return this.readName(this.resolve(type + NAME)).name.replace(/^.*\./, '');
  }

  /** `k8s.io/api/core/v1`, for a named struct or slice. */
  packagePath(type: number): string {
    const at = this.uncommon(type);
    return at === undefined ? '' : this.readName(this.resolve(at)).name.replace(/^.*\/vendor\//, '');
  }

  methods(type: number): string[] {
    const at = this.uncommon(type);
    if (at === undefined) return [];
    const first = at + this.data.readUInt32LE(at + 8);
    const length = this.data.readUInt16LE(at + 4);
    return Array.from({ length }, (_, index) => this.readName(this.resolve(first + index * METHOD_BYTES)).name);
  }

  /** What a pointer points at, or a slice or map holds. */
  element(type: number): number {
    return this.elf.follow(type + COMMON_BYTES + (this.kind(type) === 'map' ? 8 : 0));
  }

  fields(type: number): { name: string; tag: string; type: number }[] {
    return Array.from({ length: this.elf.word(type + COMMON_BYTES + 16) }, (_, index) => {
      const at = this.elf.follow(type + COMMON_BYTES + 8) + index * FIELD_BYTES;
      return { ...this.readName(this.elf.follow(at)), type: this.elf.follow(at + 8) };
    });
  }

  private uncommon(type: number): number | undefined {
    const offset = UNCOMMON[this.kind(type) ?? ''];
    return offset && this.data.readUInt8(type + FLAGS) & HAS_PACKAGE ? type + offset : undefined;
  }

  /** Follows a 32-bit offset, which counts from the start of the types. */
  private resolve(at: number): number {
    return this.elf.offsetOf(this.base + this.data.readInt32LE(at));
  }

  private readName(at: number): { name: string; tag: string } {
    const name = this.readString(at + 1);
    return { name: name.text, tag: this.data.readUInt8(at) & HAS_TAG ? this.readString(name.end).text : '' };
  }

  private readString(at: number): { text: string; end: number } {
    const [first = 0, second = 0] = this.data.subarray(at, at + 2);
    const isShort = !this.wideLengths && first < 0x80;
    const long = this.wideLengths ? first * 256 + second : (first & 0x7f) + second * 128;
    const start = at + (isShort ? 1 : 2);
    const end = start + (isShort ? first : long);
    return { text: this.data.toString('utf8', start, end), end };
  }
}
