import { atShutdown, passing, starting, stopping, tableOf } from '../../message-table';

export const SCHEDULER_MESSAGES = tableOf('kubernetes', [
  starting('cmd/kube-scheduler/app/server.go', 'The scheduler starts.', ['I Starting Kubernetes Scheduler']),
  stopping('cmd/kube-scheduler/app/server.go', 'The scheduler was told to stop.', [
    'I Requested to terminate, exiting',
  ]),
  atShutdown('cmd/kube-scheduler/app/server.go', 'A scheduler without leader election says so when it is stopped.', [
    'E {command failed: }finished without leader elect',
  ]),
  passing('pkg/scheduler/schedule_one.go', 'The pod was bound or deleted while it waited in the queue.', [
    'E {Binding rejected: pod web }is already assigned to node',
    'E {Binding rejected: pod web }is being deleted, cannot be assigned to a host',
    'E {Error: pod shop/web }is already present in the active queue',
    'E {Error: pod shop/web }is already present in unschedulable queue',
    "W Pod doesn't exist in informer cache",
    'E scheduler cache ForgetPod failed',
  ]),
]);
