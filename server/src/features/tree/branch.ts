import { formatNumber, plural } from '../../core/text/phrases';
import type { TreeNode } from '../../protocol/editor';
import { joinFacts } from '../labels';

/** A node whose children are made only when it is opened. */
export interface Branch {
  readonly node: TreeNode;
  readonly open?: () => readonly Branch[];
}

const PAGE_SIZE = 200;

export interface Listing<T> {
  readonly branchOf: (item: T) => Branch;
  /** Lets a page say how many of its items failed. */
  readonly hasFailed?: (item: T) => boolean;
}

/** A short list as it is; a long one as pages, and as pages of pages, so that any item is a few clicks away. */
export function paged<T>(items: readonly T[], listing: Listing<T>, offset: number = 0): Branch[] {
  if (items.length <= PAGE_SIZE) return items.map(listing.branchOf);
  let size = PAGE_SIZE;
  while (items.length > size * PAGE_SIZE) size *= PAGE_SIZE;
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index): Branch => {
    const page = items.slice(index * size, (index + 1) * size);
    const first = offset + index * size;
    const failed = listing.hasFailed ? page.filter(listing.hasFailed).length : 0;
    return {
      node: {
        key: `page ${size} ${first}`,
        label: `${formatNumber(first + 1)}–${formatNumber(first + page.length)}`,
        description: failedCount(failed) || undefined,
        children: 'collapsed',
      },
      open: () => paged(page, listing, first),
    };
  });
}

/** A heading over a list, or nothing where the list is empty. */
export function group<T>(
  label: string,
  items: readonly T[],
  listing: Listing<T>,
  children: TreeNode['children'],
): Branch[] {
  if (items.length === 0) return [];
  const failed = listing.hasFailed ? items.filter(listing.hasFailed).length : 0;
  const description = joinFacts(formatNumber(items.length), failedCount(failed));
  return [{ node: { key: label, label, description, children }, open: () => paged(items, listing) }];
}

function failedCount(failed: number): string | false {
  return failed > 0 && plural(failed, 'failed', 'failed');
}

/** The nodes under the one that is reached by taking these children in turn. */
export function childrenAt(top: readonly Branch[], path: readonly number[]): TreeNode[] {
  return path.reduce((level, index) => level[index]?.open?.() ?? [], top).map(({ node }) => node);
}
