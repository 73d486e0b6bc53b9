import { partitionPoint } from '../core/state/sorted';
import type { Observations } from '../core/trackers/observer';
import type { Handlers, Report, Rule } from './rule';

export interface Listener<Name extends keyof Observations> {
  readonly handle: (observation: Observations[Name], report: Report<object>) => unknown;
  /** Its rule's, which is also that of its report and of the owner of its cues. */
  readonly place: number;
}

/** The rules' handlers for one kind of observation, in order. It holds nothing of any one log. */
export class Listeners<Name extends keyof Observations> {
  readonly all: readonly Listener<Name>[];
  private readonly uncued: readonly Listener<Name>[];
  /** The others, by their places. */
  private readonly byCue: readonly (Listener<Name> | undefined)[];

  constructor(name: Name, rules: readonly Rule[]) {
    const byPlace = rules.map(({ on }, place) => {
      const handle: Handlers<object>[Name] = on[name];
      return handle && { handle, place };
    });
    this.all = byPlace.filter((listener) => listener !== undefined);
    this.byCue = rules.map(({ patterns, readsAll }, place) => (patterns && !readsAll ? byPlace[place] : undefined));
    this.uncued = this.all.filter(({ place }) => !this.byCue[place]);
    // So that snapshots share it.
    Object.freeze(this);
  }

  /** Those that are shown a text with these cues. The time does not depend on how many others there are. */
  cuedBy(cued: readonly number[]): readonly Listener<Name>[] {
    let shown = this.uncued;
    for (const owner of cued) {
      const listener = this.byCue[owner];
      if (!listener || shown.includes(listener)) continue;
      shown = shown.toSpliced(
        partitionPoint(shown, ({ place }) => place < owner),
        0,
        listener,
      );
    }
    return shown;
  }
}

export type ListenersByName<Names extends keyof Observations> = { [Name in Names]?: Listeners<Name> };
