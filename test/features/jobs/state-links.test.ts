import { expect, test } from 'vitest';
import { StateTree, stateLinks } from '../../../server/src/features/jobs/state-links';
import { read, salt, textOf } from '../lines';

const FILES = ['pillar/web.sls', 'srv/salt/web/init.sls', 'srv/salt/web/nginx.sls', 'srv/salt/web/files/app.conf'];

function links(message, files = FILES) {
  const lines = [salt(1, message)];
  const tree = new StateTree(files.map((file) => `file:///w/${file}`));
  return stateLinks(read(lines), tree, 0, 0).map(({ range, uri, line }) => [
    textOf(lines, range),
    uri.slice('file:///w/'.length),
    line,
  ]);
}

test.each([
  ['Source file salt://web/files/app.conf.', ['web/files/app.conf', 'srv/salt/web/files/app.conf', null]],
  ["Fetching file from saltenv 'base', ** done ** 'web/init.sls'", ['web/init.sls', 'srv/salt/web/init.sls', null]],
  ["State 'a.b' was not found in SLS 'web'", ['web', 'srv/salt/web/init.sls', null]],
  ["Rendering SLS 'base:web.nginx' failed: Jinja error; line 3", ['web.nginx', 'srv/salt/web/nginx.sls', 2]],
  ['One or more requisite failed: web.nginx.app.conf', ['web.nginx.app.conf', 'srv/salt/web/nginx.sls', null]],
])('%s links to the state tree', (message, link) => {
  expect(links(message)).toEqual([link]);
});

test('a path that leaves the tree, or names no file of it, is no link', () => {
  const found = links('salt://../../etc/passwd, salt://files/nginx.sls and salt://web/nginx.sls');
  expect(found.map(([text]) => text)).toEqual(['web/nginx.sls']);
});

test('a workspace without any SLS file is no state tree', () => {
  expect(links('salt://web/files/app.conf', ['web/files/app.conf'])).toEqual([]);
  expect(links('salt://web/files/app.conf', ['web/files/app.conf', 'top.sls'])).toHaveLength(1);
});
