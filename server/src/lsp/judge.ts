import { URI } from 'vscode-uri';
import type { Log } from '../analysis/log';
import { type Judgement, judgeAlone } from '../features/incident/judgement';

/** Judges each snapshot of a log once. */
export class Judge {
  private readonly judged = new WeakMap<Log, Judgement>();

  of(uri: string, log: Log): Judgement {
    const judgement = this.judged.get(log) ?? judgeAlone(log.analysis, uri, URI.parse(uri).path);
    this.judged.set(log, judgement);
    return judgement;
  }
}
