import type { State } from './job';

/** `exit 1` says too little to show that two states failed for one reason. */
const LEAST_WORDS = 4;

/** The states of one run that failed in the very same words, as all do that need a broken package manager. */
export class AlikeStates {
  private readonly firstByReason = new Map<string, State>();

  /** The earlier state that failed as this one did, if there is one. */
  firstLike(state: State): State | null {
    const { result, reason, name } = state;
    if (result !== false || reason === null || name === null) return null;
    if ((reason.match(/[a-z]{2,}/gi)?.length ?? 0) < LEAST_WORDS) return null;
    const first = this.firstByReason.get(reason) ?? state;
    this.firstByReason.set(reason, first);
    return first.name === name ? null : first;
  }
}
