import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Slugger from 'github-slugger';
import { expect, test } from 'vitest';
import { MANUAL, PAGES, plainText, ROOT, tokensOf } from './pages.testing.ts';

const linksOf = (page) =>
  tokensOf(page, 'link', 'image')
    .filter(({ href }) => !URL.canParse(href))
    .map(({ href }) => {
      const [path, anchor] = decodeURI(href).split('#');
      return { href, anchor, target: path ? join(dirname(page), path) : page };
    });

function anchorsOf(page) {
  const slugger = new Slugger();
  return tokensOf(page, 'heading').map((heading) => slugger.slug(plainText(heading)));
}

test.each(PAGES)('every link in %s leads somewhere', (page) => {
  const broken = linksOf(page).filter(
    ({ target, anchor }) => !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor)),
  );
  expect(broken.map(({ href }) => href)).toEqual([]);
});

test('the README leads to every page of the manual', () => {
  const linked = linksOf('README.md').map(({ target }) => target);
  expect(MANUAL.filter((page) => !linked.includes(page))).toEqual([]);
});
