export interface Words {
  /** A domain's words, in any case. In a format that any program may write, they make the log ours. */
  readonly vocabulary?: RegExp;
  /** Words that other fields use too. Any two of them in a log count as its vocabulary. */
  readonly hints?: readonly RegExp[];
}

/** Whether the texts so far speak of some domain: by one of its own words, or by two that it shares with others. */
export class Vocabulary {
  private readonly hinted = new Set<RegExp>();

  constructor(private readonly signs: readonly Words[]) {}

  add(text: string): boolean {
    return this.signs.some(({ vocabulary, hints = [] }) => {
      for (const hint of hints) if (!this.hinted.has(hint) && hint.test(text)) this.hinted.add(hint);
      return vocabulary?.test(text) || hints.filter((hint) => this.hinted.has(hint)).length > 1;
    });
  }
}
