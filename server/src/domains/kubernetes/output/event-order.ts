import { Recent } from '../../../core/state/recent';
import { detach } from '../../../core/text/detach';
import type { KubeEvent } from './event';

const MOST_OBJECTS = 1000;
/** What the reasons of a failure and of its end have in common: NodeNotReady and NodeReady. */
const TOPIC = /Ready|Schedul|Memory|Disk|PID|Mount|Provisioning/;
const BAD_NEWS = /NotReady|Insufficient|Has(?:Disk|PID)Pressure/;

/** A repeated event keeps the row of its first time, so good news may stand below a failure that is newer. */
export class EventOrder {
  private readonly failedAgo = new Recent<string, number>(MOST_OBJECTS);

  /** Takes each row of a table in turn. */
  isOutdated({ type, reason, name, namespace, agoMs }: KubeEvent): boolean {
    const topic = TOPIC.exec(reason)?.[0];
    if (!topic || typeof agoMs !== 'number') return false;
    const key = `${namespace}/${name} ${topic}`;
    const failedAgo = this.failedAgo.get(key) ?? Number.POSITIVE_INFINITY;
    if (type !== 'Warning' && !BAD_NEWS.test(reason)) return agoMs > failedAgo;
    this.failedAgo.set(detach(key), Math.min(agoMs, failedAgo));
    return false;
  }
}
