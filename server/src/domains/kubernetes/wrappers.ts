import { byPrefix, ISO_STAMP, peelPrefix, type SectionMarks, type Wrapper } from '../../core/wrappers/wrapper';
import { RANDOM_SUFFIX } from './subjects';

const CRI = new RegExp(`^(?<stamp>${ISO_STAMP}) (?<stream>stdout|stderr) (?<tag>[PF])(?: |$)`);

export const cri: Wrapper = {
  name: 'cri',
  examples: [
    ['2022-06-09T04:31:58.085646123Z stderr F text', 'text'],
    ['2022-06-09T04:31:58.08Z stderr P te\n2022-06-09T04:31:58.08Z stderr F xt', 'text'],
  ],
  start: CRI,
  peel(line) {
    const match = CRI.exec(line.text);
    if (!match?.groups) return undefined;
    const { stamp, stream, tag } = match.groups;
    return { text: line.slice(match[0].length), stamp, stream, partial: tag === 'P' };
  },
};

export const kubectlLogs: Wrapper = {
  name: 'kubectl-logs',
  examples: [['[pod/web-1/app] 2024-10-02T11:27:09.05Z text', 'text']],
  ...byPrefix(/^\[pod\/(?<source>[\w.-]{1,253}\/[\w.-]{1,63})\](?: |$)/),
};

// A pod that a controller named, then a container. Other names are learned from the records behind them.
const STERN = new RegExp(
  String.raw`^(?:[a-z][a-z\d-]{0,62} )?(?<source>[a-z][a-z\d.-]{0,200}${RANDOM_SUFFIX} [a-z][a-z\d-]{0,62})(?: |$)`,
);
// + web-1 › app
const STERN_ATTACHES = /^\+ (?<names>(?:[a-z\d.-]{1,253} ){1,2})› (?<container>[a-z\d-]{1,63})$/;

export const stern: Wrapper = {
  name: 'stern',
  examples: [
    ['web-6c7d9f5b8-q2m4x app text', 'text'],
    ['+ db-0 › postgres\ndb-0 postgres text', '+ db-0 › postgres\ntext'],
  ],
  start: new RegExp(`${STERN.source}|^\\+ `),
  peel(line, state) {
    const attached = STERN_ATTACHES.exec(line.text)?.groups;
    if (attached) state.learnPrefix(`${attached.names}${attached.container} `);
    return peelPrefix(STERN, line);
  },
};

/** Prow's W only means standard error. */
export const prow: Wrapper = {
  name: 'prow',
  examples: [['W0219 06:12:44.240] text', 'text']],
  ...byPrefix(/^[IWEF](?<stamp>\d{4} \d\d:\d\d:\d\d\.\d{3})\](?: |$)/),
};

// ==== START logs for container app of pod shop/web-1 ====
const DUMP_START = /^==== START logs for container (?<container>\S{1,63}) of pod \S{1,63}\/(?<pod>\S{1,253}) ====$/;
const DUMP_END = /^==== END logs for container \S{1,63} of pod \S{1,320} ====$/;

/** `kubectl cluster-info dump` prints the log of every container. */
export const DUMP_MARKS: SectionMarks = {
  sourceIn(text) {
    const { pod, container } = DUMP_START.exec(text)?.groups ?? {};
    return pod && `${pod}/${container}`;
  },
  closingIn(text) {
    const at = text.endsWith('=') ? text.lastIndexOf('==== END ') : -1;
    return at >= 0 && DUMP_END.test(text.slice(at)) ? at : -1;
  },
};
