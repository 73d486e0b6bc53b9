import { expect, test } from 'vitest';
import { Cache } from '../../server/src/mcp/tools';

test('a value is kept until its fingerprint changes, or newer ones need its room', async () => {
  const cache = new Cache<string>(250);
  let computed = '';
  const get = (key: string, fingerprint: string = '1', size: number = 100): Promise<string> =>
    cache.get(key, fingerprint, async () => {
      computed += key;
      return key.repeat(size);
    });
  for (const key of 'abacab') await get(key);
  expect(computed).toBe('abcb');
  await get('b', '2');
  for (const key of 'zz') await get(key, '1', 300);
  await get('b', '2');
  expect(computed).toBe('abcbbzz');
});
