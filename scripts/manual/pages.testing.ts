import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { lexer, walkTokens } from 'marked';

export const ROOT = join(import.meta.dirname, '../..');

export const PAGES = globSync(['*.md', 'docs/**/*.md', 'examples/*/*.md'], { cwd: ROOT }).sort();
export const MANUAL = PAGES.filter((page) => page.startsWith('docs'));

export const textOf = (path) => readFileSync(join(ROOT, path), 'utf8');

/** A page's Markdown tokens of these types, at any depth, in reading order. */
export function tokensOf(page, ...types) {
  const found = [];
  walkTokens(lexer(textOf(page)), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}

export const plainText = (token) => token.tokens?.map(plainText).join('') ?? token.text;

/** Fenced blocks, and the commands in `given` comments. docs/testing.md says what a block's first line means. */
export const blocksOf = (page) =>
  tokensOf(page, 'code', 'html').flatMap(({ type, lang = '', text }) => {
    if (type === 'html') {
      const given = text.match(/^<!-- given: (.*?) -->/s);
      return given ? [{ language: 'sh', marks: {}, text: given[1] }] : [];
    }
    const [language, ...marks] = lang.split(' ');
    return [{ language, marks: Object.fromEntries(marks.map((mark) => [...mark.split('='), true])), text }];
  });
