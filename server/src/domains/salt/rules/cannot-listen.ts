import { shell } from '../../../problems/shell';
import { operation } from '../../../problems/subject';
import { ruleOfWordings } from '../../../problems/wordings';
import { salt } from '../../examples';
import { MASTER } from '../dependencies';

export const cannotListen = ruleOfWordings({
  code: 'salt.cannot-listen',
  meaning:
    'The master cannot open its ports, so it exits. Another master may still hold them, or its `interface` is no address of this host.',
  wordings: [
    {
      pattern:
        /^(?:WARNING: )?Unable to bind socket(?: (?<address>\S{1,300}))?, error: (?:\[Errno \d{1,5}\] )?(?<cause>[^;\n]{1,200})/,
      upstream: 'salt/utils/verify.py',
      example: [
        salt(
          'WARNING',
          'salt.utils.verify',
          'Unable to bind socket 0.0.0.0:4505, error: [Errno 98] Address already in use',
        ),
        'The master cannot listen on 0.0.0.0:4505: Address already in use',
      ],
      read: ({ address = 'its ports', cause }) => ({
        headline: `The master cannot listen on ${address}: ${cause}`,
        command: shell`ss -ltnp 'sport = :4505 or sport = :4506'`,
        severity: 'error',
        fails: operation('run', MASTER),
        finality: 'exit',
      }),
    },
  ],
});
