import { isStandIn } from '../looks';
import type { Search } from '../search';
import type { Confidence, Secret } from '../secret';
import { PASSWORD_SHAPES } from './passwords';
import { TOKEN_SHAPES } from './tokens';

const SHAPES = [...TOKEN_SHAPES, ...PASSWORD_SHAPES];

export function findShapes(search: Search, least: Confidence): Secret[] {
  const found: Secret[] = [];
  for (const { what, confidence, shape, passes } of SHAPES) {
    if (confidence === 'likely' && least === 'certain') continue;
    for (const match of search.all(shape)) {
      const value = (match.groups?.secret ?? '').replace(/^['"]/, '');
      const [, end = 0] = match.indices?.groups?.secret ?? [];
      if (!isStandIn(value) && (passes?.(value) ?? true)) found.push({ start: end - value.length, end, what });
    }
  }
  return found;
}
