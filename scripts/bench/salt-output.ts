import { appendFileSync } from 'node:fs';
import { cached, fill } from './inputs';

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

function* returnsJoinedBy(between: string): Iterable<string> {
  for (let minion = 0; ; minion++) {
    const member = JSON.stringify(returnOf(minion), null, 4).slice('{\n'.length, -'\n}'.length);
    yield (minion === 0 ? '{\n' : between) + member;
  }
}

/** The path of 100 MB of a highstate's output. */
export function saltOutputOf(shape: (typeof SALT_OUTPUTS)[number]): string {
  return cached(`salt-${shape.replace(' ', '-')}.json`, (draft) => {
    fill(draft, 100, returnsJoinedBy(shape === 'one document' ? ',\n' : '\n}\n{\n'));
    appendFileSync(draft, '\n}\n');
  });
}
