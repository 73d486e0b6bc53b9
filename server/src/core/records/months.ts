import { memoised } from '../text/memo';

const ENGLISH = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun', 'Jul', 'Aug', 'Sep', 'Oct', 'Nov', 'Dec'];
const LOCALES = 'en de fr es it pt nl sv da nb fi pl cs sk hu ro tr el ru uk bg ca id'.split(' ');

/** Each month's names in every locale, as a date has them and as they stand alone. Loading them takes a while. */
let names: readonly (readonly string[])[] | undefined;

function loadNames(): string[][] {
  const formats = LOCALES.flatMap((locale) => [
    new Intl.DateTimeFormat(locale, { month: 'long', day: 'numeric', timeZone: 'UTC' }),
    new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' }),
    new Intl.DateTimeFormat(locale, { month: 'short', timeZone: 'UTC' }),
  ]);
  return ENGLISH.map((_, month) =>
    formats.flatMap((format) =>
      format
        .formatToParts(Date.UTC(2001, month))
        .flatMap(({ type, value }) => (type === 'month' ? value.toLowerCase() : [])),
    ),
  );
}

const foreignMonth = memoised((name): number => {
  names ??= loadNames();
  const start = name.toLowerCase().replace(/\.$/, '');
  const months = names.flatMap((known, month) => (known.some((full) => full.startsWith(start)) ? month : []));
  return months.length === 1 ? (months[0] ?? -1) : -1;
});

/** From 0, for `Mar`, `Mär` or `févr.`. It is -1 for a name that is unknown, or means two months in two languages. */
export function monthNamed(name: string): number {
  const month = ENGLISH.indexOf(name);
  return month >= 0 ? month : foreignMonth(name);
}
