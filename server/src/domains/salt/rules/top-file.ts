import { defineRule } from '../../../problems/rule';
import { shell } from '../../../problems/shell';
import { sighting } from '../../../problems/sighting';
import { salt } from '../../examples';

export const emptyTopFile = defineRule<object>({
  code: 'salt.empty-top-file',
  meaning:
    'No top file assigns states to this minion. That is harmless from saltutil.sync_all, which logs it too; a highstate would do nothing.',
  matches: [[salt('ERROR', 'salt.state', 'No contents found in top file'), 'The top file is missing or empty']],
  ignores: [
    salt(
      'DEBUG',
      'salt.state',
      'No contents found in top file. If this is not expected, verify that the file_roots are accessible',
    ),
  ],
  on: {
    statement(statement, report) {
      const found = statement.level === 'error' && statement.text.startsWith('No contents found in top file');
      if (found) report.add(sighting(statement), { facts: {}, key: '', severity: 'warning' });
      return found;
    },
  },
  describe: () => ({ headline: 'The top file is missing or empty', command: shell`salt-call state.show_top` }),
});
