import { byPrefix, type Wrapper } from '../../../core/wrappers/wrapper';

export const compose: Wrapper = {
  name: 'compose',
  examples: [
    ['minion_1  | text', 'text'],
    ['salt-master-1 | 2021-05-14T10:00:51.3Z   text', '  text'],
  ],
  ...byPrefix(/^(?<source>[A-Za-z][\w.@-]{1,200}) {1,80}\|(?: |$)/),
};

/** Loki's logcli prints the labels in which the streams differ, padded to one width. */
export const logcli: Wrapper = {
  name: 'logcli',
  examples: [['{app="web", node="n1"} text', 'text']],
  ...byPrefix(/^(?<source>\{(?:\w{1,80}="[^"]{0,300}"(?:, )?){1,40}\})(?: |$)|^\{\} /),
};
