// minion.log  minion.txt.gz  pods.json
const EXTENSION = /(?:\.(?:log|txt|json|yaml))?(?:\.gz)?$/;
const LONGEST_NAME = 40;

export interface NamedPath {
  readonly path: string;
  /** In a bundle every file may be current.log, and the name of its program says more. */
  readonly program?: string;
}

/** File names; where some are alike, with the part of their paths that differs (`web01-minion`), or else a number. */
export function shortNames(logs: readonly NamedPath[]): string[] {
  const paths = stepsOf(logs);
  const files = paths.map((steps) => nameOf(steps.slice(-1)));
  const namesakes = new Map(
    [...new Set(files)].map((file) => [file, toldApart(paths.filter((_, index) => files[index] === file))]),
  );
  const names = files.map((file) => namesakes.get(file)?.shift() ?? file);
  return names.map((name, index) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name}-${index + 1}`));
}

/** Each path with its program for a file name. Where a folder has several logs of one program, both are needed. */
function stepsOf(logs: readonly NamedPath[]): string[][] {
  const places = logs.map(({ path, program }) => `${path.slice(0, path.lastIndexOf('/'))} ${program}`);
  return logs.map(({ path, program }, index) => {
    const steps = path.replace(EXTENSION, '').split('/');
    const file = steps.at(-1) ?? '';
    if (!program) return steps;
    if (!places.some((place, other) => other !== index && place === places[index])) return steps.with(-1, program);
    return file.includes(program) ? steps : steps.with(-1, `${program}-${file}`);
  });
}

/** By the whole folders that differ; where those are too long for a name, by the words that do. */
function toldApart(paths: readonly (readonly string[])[]): string[] {
  const named = (parts: readonly (readonly string[])[]): string[][] =>
    unshared(parts).map((own, index) => [...own, paths[index]?.at(-1) ?? '']);
  const byFolders = named(paths.map((steps) => steps.slice(0, -1)));
  const fits = byFolders.every((steps) => wordsOf(steps).join('-').length <= LONGEST_NAME);
  return (fits ? byFolders : named(paths.map(wordsOf))).map(nameOf);
}

/** Each list without what all of them have. */
function unshared(lists: readonly (readonly string[])[]): string[][] {
  const shared = new Set(lists[0]?.filter((item) => lists.every((list) => list.includes(item))));
  return lists.map((list) => list.filter((item) => !shared.has(item)));
}

function wordsOf(steps: readonly string[]): string[] {
  return steps.join('-').match(/[A-Za-z0-9]+/g) ?? [];
}

function nameOf(steps: readonly string[]): string {
  const name = wordsOf(steps).join('-').slice(0, LONGEST_NAME);
  // Only a word is read as the name of a source.
  return /^[A-Za-z]./.test(name) ? name : `log${name}`;
}
