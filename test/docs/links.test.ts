import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Marked } from 'marked';
import { expect, it } from 'vitest';

const ROOT = path.join(import.meta.dirname, '../..');
const DOCS = readdirSync(path.join(ROOT, 'docs')).map((name) => `docs/${name}`);

function tokensOf(page, ...types) {
  const marked = new Marked();
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(path.join(ROOT, page), 'utf8')), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

const relativeLinksOf = (page) =>
  tokensOf(page, 'link', 'image')
    .map(({ href }) => href)
    .filter((href) => !URL.canParse(href));

// As GitHub and VS Code make them: "What it can't do" is #what-it-cant-do.
const anchorOf = ({ text }) =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, '')
    .replaceAll(' ', '-');

function resolves(page, href) {
  const [file, anchor] = href.split('#');
  const target = file ? path.join(path.dirname(page), file) : page;
  if (!existsSync(path.join(ROOT, target))) return false;
  return anchor === undefined || tokensOf(target, 'heading').map(anchorOf).includes(anchor);
}

it.each(['README.md', ...DOCS])('has only links in %s that lead to a file and its heading', (page) => {
  expect(relativeLinksOf(page).filter((href) => !resolves(page, href))).toEqual([]);
});

it('links every page of the docs from the README', () => {
  expect(relativeLinksOf('README.md')).toEqual(expect.arrayContaining(DOCS));
});
