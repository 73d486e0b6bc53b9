import { shell } from '../../../problems/shell';
import { ruleOfWordings } from '../../../problems/wordings';
import { klog } from '../../examples';
import { reachingApiServer } from '../services';

// x509: certificate has expired or is not yet valid: current time 2024-03-05T08:00:00Z is after 2024-03-04T09:00:00Z
const DATES = /current time \S{1,40} is (?<side>after|before) (?<date>[\dT:Z+-]{1,40})/;

function faultOf(error: string, text: string): string {
  const { side, date } = DATES.exec(text)?.groups ?? {};
  if (side) return side === 'after' ? `it expired at ${date}` : `it is not valid until ${date}`;
  return error.startsWith('has expired')
    ? 'it has expired or is not yet valid'
    : 'it is signed by an unknown authority';
}

export const badCertificate = ruleOfWordings({
  code: 'kube.certificate',
  meaning:
    "A client cannot log in until its certificate is renewed, or is signed by the CA that the server trusts. kubeadm's certificates last a year. If the dates look right, compare the clocks.",
  ignores: [klog('I', 'Certificate expiration is 2025-03-05 08:00:00 +0000 UTC, rotation deadline is 2025-01-01')],
  wordings: [
    {
      pattern:
        /^(?:(?<api>Unable to authenticate the request)|(?:embed: )?rejected connection).{0,300}?x509: certificate (?<error>has expired|signed by unknown authority)/,
      example: [
        klog(
          'E',
          '"Unable to authenticate the request" err="[x509: certificate has expired or is not yet valid: current time 2024-03-05T08:00:00Z is after 2024-03-04T09:00:00Z]"',
        ),
        "The API server rejects a client's certificate: it expired at 2024-03-04T09:00:00Z",
      ],
      upstream: 'apiserver: pkg/endpoints/filters/authentication.go; etcd: server/embed/config_logging.go',
      read: ({ api, error = '' }, { text }) => ({
        key: `${api ?? 'etcd'} ${error}`,
        headline: `${api ? 'The API server' : 'etcd'} rejects a client's certificate: ${faultOf(error, text)}`,
        command: shell`kubeadm certs check-expiration`,
        severity: 'error',
      }),
    },
    {
      pattern:
        /bootstrap client certificate (?:in \S{1,200} )?is expired: (?<date>[\d :-]{19})|Current certificate is expired/,
      example: [
        klog('E', 'part of the existing bootstrap client certificate is expired: 2024-03-04 09:00:00 +0000 UTC'),
        "The kubelet's certificate expired at 2024-03-04 09:00:00",
      ],
      upstream: 'kubelet: pkg/kubelet/certificate/bootstrap/bootstrap.go',
      read: ({ date }) => ({
        key: 'kubelet',
        headline: `The kubelet's certificate ${date ? `expired at ${date}` : 'has expired'}`,
        command: shell`openssl x509 -noout -dates -in /var/lib/kubelet/pki/kubelet-client-current.pem`,
      }),
    },
  ],
});

export const unauthorized = ruleOfWordings({
  code: 'kube.unauthorized',
  meaning:
    'The certificate or token has expired, or is from another cluster. The API server\'s log says which, after "Unable to authenticate the request".',
  ignores: [klog('E', 'login to the registry failed: 401 Unauthorized')],
  wordings: [
    {
      // A Status with code 401 has this one word for its message.
      pattern: /: Unauthorized(?:$|, falling back)|the server has asked for the client to provide credentials/,
      example: [
        klog('E', 'Failed to list *v1.Node: Unauthorized'),
        "The API server does not accept the client's credentials: Unauthorized",
      ],
      read: (_, { record }) =>
        record.family === 'klog'
          ? {
              headline: "The API server does not accept the client's credentials: Unauthorized",
              fails: reachingApiServer(record),
            }
          : undefined,
    },
  ],
});
