// The real wrappers, written from their documentation. Each makes one line of a log into one or more lines of a file.
const prefix = (text) => (line) => [text + line];
const STAMP = '2024-03-05T08:14:06.085646123Z';

/** What a runtime or a logger puts around a program's output; any of these can hold any other. */
export const CARRIERS = {
  journal: prefix('Mar 05 08:14:06 n1 agent[87]: '),
  'journal-iso': prefix('2024-03-05T08:14:06+0000 n1 agent[87]: '),
  'journal-json': (line) => [JSON.stringify({ PRIORITY: '6', _HOSTNAME: 'n1', MESSAGE: line })],
  rfc5424: prefix('<30>1 2024-03-05T08:14:06Z n1 agent 87 - - '),
  cri: prefix(`${STAMP} stderr F `),
  'cri-split': (line) =>
    (line.match(/.{1,97}/gsu) ?? ['']).map(
      (part, index, all) => `${STAMP} stderr ${index < all.length - 1 ? 'P' : 'F'} ${part}`,
    ),
  docker: (line) => [JSON.stringify({ log: `${line}\n`, stream: 'stderr', time: STAMP })],
  'kubectl-logs': prefix('[pod/web-1/app] '),
  stern: prefix('web-6c7d9f5b8-q2m4x app '),
  compose: prefix('web_1  | '),
  'github-actions': prefix('deploy\tRun tests\t2024-03-05T08:14:06.0856461Z '),
  jenkins: prefix('[2024-03-05T08:14:06.085Z] '),
  prow: prefix('W0305 08:14:06.085] '),
  vagrant: prefix('==> edge: '),
  packer: prefix('    amazon-ebs: '),
  terraform: prefix('null_resource.db[0] (remote-exec): '),
  kitchen: prefix('I, [2024-03-05T08:14:06.066981 #4242]  INFO -- default-debian-12: '),
  colour: (line) => [`\x1b[0;32m${line}\x1b[0m`],
  quote: prefix('> '),
  bullet: prefix('* '),
};

/** A log inside wrappers, innermost first, with the line of the log that each line of the file comes from. */
export function wrap(text, stack) {
  const rows = text
    .replace(/\n$/, '')
    .split('\n')
    .flatMap((line, origin) =>
      stack.reduce((parts, name) => parts.flatMap(CARRIERS[name]), [line]).map((part) => ({ part, origin })),
    );
  return { lines: rows.map(({ part }) => part), origins: rows.map(({ origin }) => origin) };
}
