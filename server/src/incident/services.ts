import type { Domain } from '../domains/domain';
import type { Service } from '../problems/dependencies';
import type { Subject } from '../problems/subject';
import { pathOfSubject } from '../problems/subject';

/** Which service a problem is about, or was logged by. */
export class Services {
  private readonly all: readonly Service[];

  constructor(domains: readonly Domain[]) {
    this.all = domains.flatMap(({ services }) => services ?? []);
  }

  ofProgram(program: string): Service | undefined {
    return this.all.find(({ programs }) => programs?.test(program));
  }

  ofSubject(subject: Subject): Service | undefined {
    const path = subject.of && pathOfSubject(subject);
    return this.ofName(subject) ?? (path ? this.all.find(({ paths }) => paths?.test(path)) : undefined);
  }

  private ofName({ kind, name }: Subject): Service | undefined {
    if (name === null) return undefined;
    if (kind === 'service') return this.all.find((service) => service.name === name);
    return kind === 'endpoint' ? this.all.find(({ endpoints }) => endpoints?.test(name)) : this.ofProgram(name);
  }
}
