import type { RecordStart, Signature } from '../signatures';
import { anyOf } from '../signatures';
import { MappedText } from '../text/mapped-text';

/** How to know one kind of output, and lay it out again. */
export interface Layout {
  readonly proof: RegExp;
  /** Each pattern starts a line, which gets the indentation beside it. */
  readonly starts: readonly (readonly [indent: number, pattern: string])[];
}

interface CompiledLayout extends Layout {
  /** Any of the starts, each in a group of its own. */
  readonly pattern: RegExp;
}

function compile({ proof, starts }: Layout): CompiledLayout {
  const any = starts.map(([, start]) => `(${start})`).join('|');
  return { proof, starts, pattern: new RegExp(`(?<=^| )(?:${any})`, 'g') };
}

export const label = (names: string): string => `(?:${names}):(?= |$)`;

/** No line of the real output is both this long and made of several of its own lines. */
const SHORTEST = 60;
/** A proof shows near the start, if at all. */
const PROOF_CHARACTERS = 4000;

/** Lays out again the output whose newlines a web page turned into spaces. */
export class Layouts {
  private readonly outputs: readonly CompiledLayout[];
  private readonly records: CompiledLayout;
  private readonly hint: RegExp;

  constructor(layouts: readonly Layout[], signatures: readonly Signature[]) {
    const splitting = signatures.filter(({ splitsPastes }) => splitsPastes);
    const header = anyOf(splitting.map(({ pattern }) => pattern));
    this.outputs = layouts.map(compile);
    this.hint = new RegExp(anyOf(splitting.map(({ hint }) => hint)));
    this.records = compile({
      proof: new RegExp(`^${header}.{1,2000}? ${header}`),
      starts: [[0, String.raw`${header}|0[\da-f]{6}0 {1,2}[\da-f]{2} [\da-f]{2} `]],
    });
  }

  /** Undefined for a line that was not collapsed. */
  layOut(line: MappedText, header: RecordStart | undefined): MappedText[] | undefined {
    if (line.text.length < SHORTEST) return undefined;
    const start = line.text.slice(0, PROOF_CHARACTERS);
    // A record may quote a command's output, and stays one record.
    const candidates = !header ? this.outputs : this.hint.test(start.slice(header.length)) ? [this.records] : [];
    const layout = candidates.find(({ proof }) => proof.test(start));
    return layout && split(line, layout);
  }
}

function split(line: MappedText, layout: CompiledLayout): MappedText[] {
  const cuts = [{ at: 0, indent: 0 }];
  for (const match of line.text.matchAll(layout.pattern)) {
    const [indent = 0] = layout.starts.find((_, index) => match[index + 1] !== undefined) ?? [];
    cuts.push({ at: match.index, indent });
  }
  return cuts.flatMap(({ at, indent }, index) => {
    const text = line.slice(at, at + line.text.slice(at, cuts[index + 1]?.at).trimEnd().length);
    if (text.text === '') return [];
    // The indentation is not in the file, so it stands on the columns before the text.
    const margin = new MappedText(' '.repeat(indent), text.line, Math.max(0, text.column - indent));
    return MappedText.join([margin, text], '');
  });
}
