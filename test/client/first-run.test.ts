import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const { contributes } = JSON.parse(readFileSync('package.json', 'utf8'));
const pages = ['media/extension-page.md', ...contributes.walkthroughs[0].steps.map(({ media }) => media.markdown)];
const titles = contributes.commands.map(({ title }) => title);

test.each(pages)('%s has no link or image, and names only commands that exist', (page) => {
  const text = readFileSync(page, 'utf8').replace(/\s+/g, ' ');
  expect(text).toMatch(/\w{4}/);
  expect(text).not.toMatch(/\]\(|<img|https?:/);
  const named = [...text.matchAll(/\*\*(?:Infralog: )?(?<title>[^*]+)\*\*/g)].map(({ groups }) => groups.title);
  expect(named.filter((title) => !titles.includes(title))).toEqual([]);
});
