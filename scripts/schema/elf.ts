import { readFileSync } from 'node:fs';

const MAGIC = Buffer.from('\x7fELF\x02\x01', 'latin1');
const RELA = 4;
const NO_BITS = 8;
const RELA_BYTES = 24;
/** R_X86_64_RELATIVE and R_AARCH64_RELATIVE. */
const RELATIVE = [8, 1027];

interface Section {
  readonly name: string;
  readonly type: number;
  readonly address: number;
  readonly offset: number;
  readonly size: number;
}

/** A 64-bit little-endian ELF file as it would lie in memory at address zero. It is read, never run. */
export class Elf {
  readonly data: Buffer;
  private readonly sections: readonly Section[];

  constructor(path: string) {
    this.data = readFileSync(path);
    if (!this.data.subarray(0, MAGIC.length).equals(MAGIC)) throw new Error(`${path} is not a 64-bit Linux binary.`);
    this.sections = this.readSections();
    for (const section of this.sections.filter(({ type }) => type === RELA)) this.relocate(section);
  }

  section(name: string): Section | undefined {
    return this.sections.find((section) => section.name === name);
  }

  offsetOf(address: number): number {
    const section = this.sections.find(
      (it) => it.type !== NO_BITS && it.address > 0 && address >= it.address && address < it.address + it.size,
    );
    if (!section) throw new Error(`No section holds the address 0x${address.toString(16)}.`);
    return section.offset + address - section.address;
  }

  word(offset: number): number {
    return Number(this.data.readBigUInt64LE(offset));
  }

  /** The offset of what a pointer points at. */
  follow(offset: number): number {
    return this.offsetOf(this.word(offset));
  }

  private readSections(): Section[] {
    const { data } = this;
    const header = (index: number): number => this.word(0x28) + index * data.readUInt16LE(0x3a);
    const names = this.word(header(data.readUInt16LE(0x3e)) + 24);
    return Array.from({ length: data.readUInt16LE(0x3c) }, (_, index) => {
      const at = header(index);
      const name = names + data.readUInt32LE(at);
      return {
        name: data.toString('latin1', name, data.indexOf(0, name)),
        type: data.readUInt32LE(at + 4),
        address: this.word(at + 16),
        offset: this.word(at + 24),
        size: this.word(at + 32),
      };
    });
  }

  /** A position-independent binary leaves its pointers for the loader to fill in. */
  private relocate(table: Section): void {
    for (let at = table.offset; at < table.offset + table.size; at += RELA_BYTES) {
      if (RELATIVE.includes(this.data.readUInt32LE(at + 8)))
        this.data.copy(this.data, this.follow(at), at + 16, at + 24);
    }
  }
}
