import type { Wrapper } from '../../../core/wrappers/wrapper';

// ==== START logs for container app of pod shop/web-1 ====
const HEADING =
  /==== (?<edge>START|END) logs for container (?<container>[\w-]{1,63}) of pod (?<pod>[\w-]{1,63}\/[\w.-]{1,253}) ====$/;

/** `kubectl cluster-info dump` puts each container's log between two headings, which name its source. */
export const dumpHeadings: Wrapper = {
  name: 'cluster-info',
  examples: [['==== START logs for container app of pod shop/web-1 ====\ntext', '\ntext']],
  // The kubelet's excuse for a log that is gone has no newline, so the heading follows on its line.
  start: /^(?:==== |unable to retrieve container logs )/,
  peel(line, state) {
    const match = line.text.endsWith(' ====') ? HEADING.exec(line.text) : null;
    if (!match?.groups) return undefined;
    const { edge, pod, container } = match.groups;
    const source = `${pod}/${container}`;
    state.learnHeading(edge === 'START' ? source : '');
    return { text: line.slice(0, match.index), source: match.index > 0 ? source : undefined };
  },
};
