import { harmless, passing, starting, stopping, tableOf } from '../../message-table';

export const OPENSHIFT_MESSAGES = tableOf('library-go', [
  starting('pkg/controller/controllercmd/cmd.go', 'An operator starts, and makes a certificate for its metrics.', [
    'I Using service-serving-cert provided certificates',
  ]),
  stopping('pkg/controller/controllercmd/cmd.go', 'The operator was told to stop.', [
    'I Received SIGTERM or SIGINT signal, shutting down',
  ]),
  harmless('pkg/controller/controllercmd', 'The operator does without something that only its metrics or events use.', [
    'W Using insecure, self-signed certificates',
    'W unable to get owner reference (falling back to namespace)',
  ]),
  passing('pkg/controller/controllercmd/builder.go', 'The operator restarts itself to read a new certificate.', [
    'W Restart triggered because of {file /run/tls.crt was created}',
    'W graceful termination failed, controllers failed with error: stopped',
  ]),
  passing('pkg/operator, pkg/controller/factory', "The controller's cache was behind its own write.", [
    'W revision {5} is unexpectedly already the latest available revision',
    'E {Sync failed: }conflicting latestAvailableRevision',
    'E {Sync failed: }synthetic requeue request',
  ]),
  harmless(null, "OpenShift's quota does not count objects of this kind.", [
    'W ClusterQuotaAdmission received non-meta object',
  ]),
]);
