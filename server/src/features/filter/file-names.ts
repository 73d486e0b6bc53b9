// What a file's path says of whose log it is. A bare log says nothing of that itself.

import { basename } from 'node:path';
import { originOfFile } from '../../domains/domain';
import { DOMAINS } from '../../domains/registry';
import { partsOf } from '../../problems/subject';

/** `kubelet` for `logs/kubelet.log.1`; in a bundle also the unit and its node, or the container and its pod. */
export function namesOfFile(path: string): string[] {
  const { program, subject } = originOfFile(path, DOMAINS) ?? {};
  const name = basename(path);
  const parts = subject ? partsOf(subject).map((part) => part.name) : [];
  return [path, name, name.split('.')[0], program, ...parts].flatMap((own) => own || []);
}
