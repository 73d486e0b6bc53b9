import type { JobFault } from '../reports';
import type { Heading } from './minion-sections';

/** The nested outputter indents by this much. */
const STEP = 4;

/** A return that is printed as a dictionary. The pillar's tells of failure under `_errors`, a command's under `retcode`. */
export class PrintedDictionary {
  /** `cmd.run_all` gives a PID, and salt-ssh, which could not start the job, gives none. */
  private hasPid = false;

  constructor(readonly heading: Heading) {}

  /** The failure that a line shows, given the key on the line before. */
  faultAt(key: Heading | undefined, value: string): Pick<JobFault, 'type' | 'text'> | undefined {
    if (key?.indent !== this.heading.indent + STEP) return undefined;
    const text = value.trim();
    this.hasPid ||= key.minion === 'pid';
    if (key.minion === '_errors' && text.startsWith('- ')) return { type: 'pillar', text: text.slice(2) };
    if (key.minion !== 'retcode' || !/^-?[1-9]\d{0,9}$/.test(text)) return undefined;
    return { type: 'failed', text: `${this.hasPid ? 'exit' : 'retcode'} ${text}` };
  }
}
