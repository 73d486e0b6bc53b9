// npm run bench [-- FILE…]: measures the built product against its targets, on logs of its own and on any 100 MB logs given.
import { readFileSync } from 'node:fs';
import { cpus } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { buildBundles } from '../bundles';
import { compareBaselineWithCheck } from './baseline';
import { compareWithLnav, measureCheck } from './command-line';
import { filterRows } from './filter';
import { grammarCost } from './grammars';
import { incidentRows } from './incidents';
import { INPUT_NAMES, inputOf } from './inputs';
import { measureOpenRecord } from './open-record';
import { compareRedactWithCheck, rowsSpoiltUnderSmallHeap } from './redaction';
import { measureServer } from './server';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    'skip-gigabyte': { type: 'boolean' },
    bundle: { type: 'string' },
    'only-incidents': { type: 'boolean' },
    'only-filter': { type: 'boolean' },
  },
});

/** The value is undefined where a program that it needs is missing. */
function report(measure: string, input: string, value: number | undefined, target: number, detail = ''): void {
  const verdict = value === undefined ? 'not measured' : value <= target ? 'met' : 'MISSED';
  if (verdict === 'MISSED') process.exitCode = 1;
  console.log(
    `| ${measure} | ${input} | ${value?.toFixed(value < 10 ? 2 : 0) ?? ''} ${detail} | ${target} | ${verdict} |`,
  );
}

if (!(await buildBundles(['infralog', 'server']))) process.exit(2);
const own = INPUT_NAMES.map((name) => ({ name, file: inputOf(name, 100) }));
const inputs = [...own, ...positionals.map((file) => ({ name: path.basename(file), file: path.resolve(file) }))];
console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n\n| Measure | Input | Result | Target | |\n|---|---|---|---|---|`,
);

if (!values['only-incidents']) for (const row of filterRows(values['skip-gigabyte'] ? 300 : 1000)) report(...row);
if (values['only-filter']) process.exit();

for (const row of incidentRows(values.bundle)) report(...row);
if (values['only-incidents']) process.exit();

for (const { name, file } of inputs) {
  const { seconds, megabytes, lnavSeconds } = compareWithLnav(file);
  const both = `(${seconds.toFixed(2)} s${lnavSeconds ? ` over ${lnavSeconds.toFixed(2)} s` : ''})`;
  report("CPU time over lnav's", name, lnavSeconds && seconds / lnavSeconds, name.includes('salt') ? 2 : 3.3, both);
  report('Peak MB at 100 MB', name, megabytes, 200);
  const { redactSeconds, checkSeconds } = compareRedactWithCheck(file);
  const times = `(${redactSeconds.toFixed(2)} s over ${checkSeconds.toFixed(2)} s)`;
  report('CPU time of redact over check', name, redactSeconds / checkSeconds, 3, times);
  const compared = compareBaselineWithCheck(file);
  report('Time of a comparison over check on both', name, compared.wall, 2, `(CPU ${compared.cpu.toFixed(2)})`);
  const generated = own.find((input) => input.file === file);
  if (values['skip-gigabyte'] || !generated) continue;
  const large = measureCheck(inputOf(generated.name, 1000));
  report('Peak MB at 1 GB', name, large.megabytes, 600);
  report('Time at 1 GB over time at 100 MB', name, large.seconds / seconds, 11);
}
report('Rows that redact loses or leaks in a 400 MB heap', '13 MB of Secrets', rowsSpoiltUnderSmallHeap(), 0);

for (const { name, file } of inputs) {
  const { open, ...actions } = await measureServer(file);
  report('ms to open 5 MB', name, open, 300);
  for (const [action, ms] of Object.entries(actions)) report(`ms for ${action} in 40 MB`, name, ms, 20);
}

const { early, late } = await measureOpenRecord();
report('ms for append to an open record', '14 MB hexdump', late, 20, `(${early.toFixed(2)} at its start)`);

const ratios = await grammarCost(
  Object.fromEntries(inputs.map(({ name, file }) => [name, readFileSync(file).toString('utf8', 0, 200_000)])),
);
for (const { name } of inputs) report('Grammar cost over the stock one', name, ratios?.[name], 1.2);
