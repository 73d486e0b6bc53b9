import type { KnownMessage } from '../../../problems/known-message';
import { GO_MESSAGES } from './go';
import { GRPC_MESSAGES } from './grpc';
import { KERNEL_MESSAGES } from './kernel';
import { PHRASES } from './phrases';
import { SYSTEMD_MESSAGES } from './systemd';

export const SYSTEM_MESSAGES: readonly KnownMessage[] = [
  ...SYSTEMD_MESSAGES,
  ...KERNEL_MESSAGES,
  ...GRPC_MESSAGES,
  ...PHRASES,
  ...GO_MESSAGES,
];
