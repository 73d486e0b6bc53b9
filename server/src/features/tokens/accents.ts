import { DOMAINS } from '../../domains/registry';
import { accent, QUOTED } from '../../domains/system/accents';

// {"kind":"Pod","generation":3,"ready":true}
export const JSON_TEXT = accent(
  String.raw`(?<logKey>${QUOTED}"(?=:))|(?<string>${QUOTED}"?)|(?<=[:,[] ?)(?<number>-?\d[\d.e+-]*|true|false|null)`,
);

// 00000000  6b 38 73 00 0a 09 0a 02  76 31 12 03 50 6f 64 12  |k8s.....v1..Pod.|
export const HEXDUMP_ROW =
  /^\s{0,8}(?<comment>[0-9a-f]{7}0)\s{1,2}(?<keyword>6b 38 73 00 )?(?<number>(?:[0-9a-f]{2}\s{1,2}){1,16})\s{0,50}(?<string>\|.{0,16}\|?)?/dg;

// [truncated 9397 chars]
export const CUT = /(?<logWarning>\[truncated \d{1,12} chars\])/dg;

/** A later accent paints over an earlier, so the domains that know most come last. */
const ACCENTS = DOMAINS.toReversed().flatMap(({ accents }) => accents ?? []);
export const RECORD_ACCENTS = ACCENTS.flatMap(({ record }) => record);
export const OUTPUT_ACCENTS = ACCENTS.flatMap(({ output }) => output ?? []);
