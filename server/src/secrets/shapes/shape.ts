import type { Cued } from '../search';
import type { Confidence } from '../secret';

/** A secret that is known by its own look or by the words around it. */
export interface Shape {
  readonly what: string;
  readonly confidence: Confidence;
  /** Has the group `secret`. */
  readonly shape: Cued;
  readonly passes?: (value: string) => boolean;
}
