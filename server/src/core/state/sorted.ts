/** How many leading items of a sorted list satisfy `passed`, by binary search. */
export function partitionPoint<T>(items: readonly T[], passed: (item: T) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    const item = items[middle];
    if (item !== undefined && passed(item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** By code units, which unlike `localeCompare` is the same on every machine. */
export function compareText(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}

export function byLine(a: { readonly line: number }, b: { readonly line: number }): number {
  return a.line - b.line;
}
