import type { Dependency, Service } from '../../problems/dependencies';
import { serviceSubject } from '../../problems/dependencies';

const master: Service = { name: 'the Salt master', endpoints: /:450[56]$/, programs: /^salt-master(?:\.service)?$/ };

export const SALT_SERVICES: readonly Service[] = [master];
export const MASTER = serviceSubject(master);

/** Where a finding can name what it failed on, as a blocked state does, it has `needs` instead. */
export const SALT_DEPENDENCIES: readonly Dependency[] = [
  {
    causes: ['salt.master-key', 'salt.key-refused', 'salt.key-pending'],
    effects: ['salt.master-unreachable'],
    related: false,
    because: 'Probably: a minion reports any failed sign-in as a master that does not respond.',
  },
  {
    causes: ['salt.git-remote'],
    effects: ['salt.pillar-failed'],
    related: false,
    when: ({ headline }) => headline.includes('git_pillar'),
    because: 'Probably: the pillar comes from that repository.',
  },
  {
    causes: ['tool.error'],
    effects: ['salt.nonzero-exit'],
    related: false,
    when: (cause, effect) => cause.mark.line < effect.mark.line,
    because: 'Probably: that is what the minion returned.',
  },
  {
    causes: ['salt.master-dns'],
    effects: ['salt.master-unreachable'],
    related: false,
    because: 'A minion must resolve its master before it can reach it.',
  },
  {
    causes: ['salt.master-unreachable', 'salt.master-dns', 'salt.master-key', 'salt.key-refused'],
    effects: ['salt.return-lost'],
    related: false,
    because: 'A minion must be signed in to its master to return a job.',
  },
];
