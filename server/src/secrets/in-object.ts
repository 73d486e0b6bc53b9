import { memberOf, type Scalar, textOf, type Value } from '../bodies/value';
import { fitsHint, secretKey } from './key-names';
import { isMasked, isStandIn } from './looks';
import { SECRET_VALUE } from './secret';

/** A string of a decoded object, with what it is if its place alone makes it a secret. */
export type VisitString = (value: Scalar, what: string | undefined) => void;

const SECRET_DATA = new Set(['data', 'stringData']);
// /data/password, in a JSON patch
const DATA_POINTER = /^\/(?:data|stringData)(?:\/|$)/;

/** Visits every string. `maybeSecret` says how to take an object that does not name its kind, such as a patch. */
export function visitStrings(root: Value, maybeSecret: boolean, visit: VisitString): void {
  function walk(value: Value, key: string, isSecret: boolean, inData: boolean): void {
    if (value.type === 'scalar') {
      if (typeof value.value !== 'string') return;
      // A cut can leave bytes, or half of one, that are too few to show in the value.
      const isHarmless = !value.cut && (inData ? isMasked(value.value) : isStandIn(value.value));
      visit(value, isHarmless ? undefined : inData ? SECRET_VALUE : whatUnder(key, value.value));
    } else if (value.type === 'list') {
      // ["--password", "hunter2"]
      const flagOf = (item: Value | undefined): string => textOf(item)?.match(/^--[\w-]+$/)?.[0] ?? '';
      for (const [index, item] of value.items.entries()) {
        walk(item, flagOf(item) ? '' : flagOf(value.items[index - 1]), isSecret, inData);
      }
    } else {
      const kind = textOf(value, 'kind');
      const holdsSecrets = kind ? kind === 'Secret' || kind === 'SecretList' : isSecret;
      const patchesData = DATA_POINTER.test(textOf(value, 'path') ?? '') && memberOf(value, 'op') !== undefined;
      for (const entry of value.entries) {
        const isData = holdsSecrets && (SECRET_DATA.has(entry.key) || (patchesData && entry.key === 'value'));
        // {"name": "DB_PASSWORD", "value": "hunter2"}
        const name = entry.key === 'value' ? (textOf(value, 'name') ?? '') : entry.key;
        walk(entry.value, name, holdsSecrets, inData || isData);
      }
    }
  }
  walk(root, '', maybeSecret, false);
}

function whatUnder(name: string, value: string): string | undefined {
  const key = secretKey(name);
  return key?.confidence !== 'possible' || fitsHint(name, value) ? key?.what : undefined;
}
