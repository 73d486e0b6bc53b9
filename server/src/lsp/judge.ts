import { URI } from 'vscode-uri';
import type { Log } from '../analysis/log';
import type { Bundle, LogInBundle } from '../features/incident/bundle';
import { type Judgement, judgeAlone, judgementIn } from '../features/incident/judgement';
import { isEvidence } from '../protocol/schemes';
import { evidenceUriOf, pathOf } from './uris';

/** Judges each snapshot of a log once. The evidence of the open bundle is judged as a part of that. */
export class Judge {
  private readonly alone = new WeakMap<Log, Judgement>();
  private readonly together = new Map<string, Judgement>();
  private open: Bundle | undefined;
  private members = new Map<string, LogInBundle>();

  get bundle(): Bundle | undefined {
    return this.open;
  }

  set bundle(bundle: Bundle | undefined) {
    this.open = bundle;
    this.members = new Map(Array.from(bundle?.logs.values() ?? [], (log) => [evidenceUriOf(log.path), log]));
    this.together.clear();
  }

  memberAt(uri: string): LogInBundle | undefined {
    // Clients differ in what they percent-encode.
    return isEvidence(uri) ? this.members.get(evidenceUriOf(pathOf(uri) ?? '')) : undefined;
  }

  inBundle(uri: string): Judgement | undefined {
    const member = this.memberAt(uri);
    if (!this.open || !member) return undefined;
    const judgement = this.together.get(member.path) ?? judgementIn(this.open, member.path);
    this.together.set(member.path, judgement);
    return judgement;
  }

  of(uri: string, log: Log): Judgement {
    const known = this.inBundle(uri) ?? this.alone.get(log);
    if (known) return known;
    const judgement = judgeAlone(log.analysis, uri, URI.parse(uri).path);
    this.alone.set(log, judgement);
    return judgement;
  }
}
