import type { Accents } from '../domain';

export const QUOTED = String.raw`"(?:[^"\\]|\\.)*`;

export const accent = (source: string): RegExp => new RegExp(source, 'dg');

export const SYSTEM_ACCENTS: Accents = {
  record: [
    // pod="shop/web-1"  A quoted JSON body keeps the finer colours of the grammar.
    accent(
      String.raw`(?<= )(?<variable>[A-Za-z][\w.-]{0,60})=(?:(?="\{)${QUOTED}|(?<string>${QUOTED}"?)|(?<number>\d[\d.]*\b))?`,
    ),
    // err="context deadline exceeded"  "err":"timeout"
    /(?<= )(?<logError>err(?:or)?)="|(?<logError2>"err"):/dg,

    // Traceback (most recent call last):  goroutine 119 [running]:
    /^(?:(?<logError>Traceback \(most recent call last\):|panic: )|(?<keyword>goroutine \d+) \[)/dg,

    // level=error  "levelname": "WARNING"
    /\blevel(?:name)?(?:=|": ?")(?:(?<logError>error|fatal|panic|critical)|(?<logWarning>warn(?:ing)?)|(?<logInfo>info))\b/dgi,
  ],
};
