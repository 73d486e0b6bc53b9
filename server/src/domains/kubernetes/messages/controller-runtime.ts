import { atShutdown, harmless, ready, starting, tableOf } from '../../message-table';

export const CONTROLLER_RUNTIME_MESSAGES = tableOf('controller-runtime', [
  starting('examples', 'An operator starts.', ['I {setup }starting manager$']),
  ready('pkg/internal/controller/controller.go', 'A controller has read its objects, and is at work.', [
    'I Starting workers',
  ]),
  harmless('pkg/internal/controller/controller.go', "A remark to the operator's authors. The error is logged apart.", [
    'W {Warning: }Reconciler returned both a {non-zero }result',
  ]),
  atShutdown('pkg/manager/internal.go', 'The manager is stopping already.', [
    'E error received after stop sequence was engaged',
  ]),
]);
