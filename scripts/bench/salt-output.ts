import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import path from 'node:path';
import { FOLDER } from './inputs';

const STATES = 40;
/** How `salt --out=json` prints: a document for each minion as it returns, or with `--static` one for them all. */
export const SALT_OUTPUTS = ['many documents', 'one document'] as const;

/** Every hundredth minion fails a state. */
function returnOf(minion: number): object {
  const states = Array.from({ length: STATES }, (_, state) => {
    const name = `/etc/app/conf.d/${state}.conf`;
    const result = minion % 100 !== 99 || state !== 7;
    const comment = result ? `File ${name} is in the correct state` : 'Parent directory not present';
    const timing = { __run_num__: state, start_time: `03:52:${10 + state}.605157`, duration: 12.5 + state };
    return [
      `file_|-conf_${state}_|-${name}_|-managed`,
      { changes: {}, comment, name, result, __sls__: 'app', ...timing, __id__: `conf_${state}` },
    ];
  });
  return { [`web${minion}`]: Object.fromEntries(states) };
}

/** The path of 100 MB of a highstate's output, kept in .cache/bench for the next run. */
export function saltOutputOf(shape: (typeof SALT_OUTPUTS)[number]): string {
  const file = path.join(FOLDER, `salt-${shape.replace(' ', '-')}.json`);
  if (existsSync(file)) return file;
  mkdirSync(FOLDER, { recursive: true });
  const descriptor = openSync(`${file}.part`, 'w');
  const between = shape === 'one document' ? ',\n' : '\n}\n{\n';
  for (let [minion, written] = [0, 0]; written < 100e6; minion++) {
    const member = JSON.stringify(returnOf(minion), null, 4).slice('{\n'.length, -'\n}'.length);
    written += writeSync(descriptor, (minion === 0 ? '{\n' : between) + member);
  }
  writeSync(descriptor, '\n}\n');
  closeSync(descriptor);
  renameSync(`${file}.part`, file);
  return file;
}
