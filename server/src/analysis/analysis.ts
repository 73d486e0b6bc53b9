import { memoised } from '../core/text/memo';
import type { Inventory, Listed } from '../core/trackers/inventory';
import type { Section } from '../core/trackers/section';
import type { Digest } from '../problems/digest';
import type { KnownSecrets } from '../secrets/known';
import { maskerOf } from '../secrets/mask';
import type { Content } from './recognition';

/** The one note of a file that is not recognised and holds a NUL near its start. */
export const BINARY_NOTE = 'This is a binary file, not text.';

type Lists = { readonly [Name in keyof Listed]: readonly Listed[Name][] };

/** What a pass found: its digest, and what the trackers listed, in order of line. */
export interface Analysis extends Digest, Lists {
  readonly content: Content;
  /** The note that says part of the log was not read. */
  readonly damage: string | undefined;
  readonly formats: readonly string[];
  readonly wrappers: readonly string[];
  readonly sections: readonly Section[];
}

/** Without the lists, which grow with the log. */
export function digestOf(analysis: Analysis): Digest {
  const { content, damage, formats, wrappers, sections, exchanges, bodies, jobs, jidMentions, ...digest } = analysis;
  return digest;
}

/** With the log's exposed secrets masked in the fields that quote the log. */
export function listsOf(inventory: Inventory, secrets: KnownSecrets): Lists {
  const lists = {
    exchanges: inventory.list('exchanges'),
    bodies: inventory.list('bodies'),
    jobs: inventory.list('jobs'),
    jidMentions: inventory.list('jidMentions'),
  };
  if (secrets.isEmpty) return lists;
  const mask = memoised(maskerOf([], secrets));
  function masked<Field extends string, Item extends Record<Field, string | null>>(item: Item, fields: Field[]): Item {
    let own = item;
    for (const field of fields) {
      const text = item[field];
      if (text && mask(text) !== text) own = { ...own, [field]: mask(text) };
    }
    return own;
  }
  return {
    ...lists,
    exchanges: lists.exchanges.map((exchange) => masked(exchange, ['url'])),
    jobs: lists.jobs.map((job) => ({
      ...job,
      states: job.states.map((state) => masked(state, ['id', 'name', 'reason'])),
      failedOn: job.failedOn.map((failure) => masked(failure, ['reason'])),
    })),
  };
}
