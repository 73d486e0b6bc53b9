import { abridge, plural } from '../core/text/phrases';
import { withoutStop } from '../problems/message';
import type { Cause, Incident } from './cause';
import { isActive, isOver, withEffects } from './cause';

const sentence = (text: string): string => (/[.!?…]$/.test(text) ? text : `${text}.`);

export function stateOf([first]: readonly Cause[]): Incident['state'] {
  if (!first || first.severity === 'info') return 'healthy';
  if (first.severity === 'error') return 'failing';
  return isActive(first.standing) ? 'degraded' : 'recovered';
}

/** The first cause and its greatest effect; or that nothing is wrong now, and the greatest trouble that passed. */
export function verdictOf([first]: readonly Cause[]): string {
  if (!first || (first.severity === 'info' && !isOver(first.standing))) return 'Nothing is wrong.';
  if (first.severity !== 'error' && !isActive(first.standing))
    return `Nothing is wrong now. Earlier: ${sentence(first.headline)}`;
  const [effect, ...others] = withEffects(first)
    .slice(1)
    .filter(({ severity }) => severity !== 'info');
  if (!effect) return sentence(first.headline);
  const more = others.length > 0 ? `, and ${plural(others.length, 'more problem')}` : '';
  return `${sentence(first.headline)} As a result: ${sentence(abridge(withoutStop(effect.headline), 120) + more)}`;
}
