import type { Rule } from '../problems/rule';
import type { Domain } from './domain';
import { httpDomain } from './http/domain';
import { kubernetesDomain } from './kubernetes/domain';
import { saltDomain } from './salt/domain';
import { systemDomain } from './system/domain';

/** Where two could take the same line, record or observation, the earlier has it. `system` takes what is left. */
export const DOMAINS: readonly Domain[] = [saltDomain, kubernetesDomain, httpDomain, systemDomain];

export const RULES: readonly Rule[] = DOMAINS.flatMap(({ rules }) => rules ?? []);
