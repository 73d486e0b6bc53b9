import type { Packing } from './packing';

export type Fault = 'cut short' | 'damaged' | 'cut short or damaged';

/** Is told, in a sentence, that part of a file is lost. */
export type OnDamage = (sentence: string) => void;

export function damageOf(packing: Packing, fault: Fault): string {
  return `The ${packing} data is ${fault}; what came before that was read.`;
}
