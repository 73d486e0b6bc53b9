import { engineOf } from '../../server/src/analysis/engine';
import { DOMAINS } from '../../server/src/domains/registry';

export const syntax = engineOf(DOMAINS).syntax;
export const WRAPPERS = DOMAINS.flatMap(({ wrappers = [] }) => wrappers);
export const FORMATS = DOMAINS.flatMap(({ formats = [] }) => formats);
export const MESSAGES = DOMAINS.flatMap(({ messages = [] }) => messages);
