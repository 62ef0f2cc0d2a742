import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { filesIn, pages, readPage, root, withoutCodeBlocks } from '../support/manual';

/** GitHub's anchors: one for each heading, numbered if it repeats, and those written as HTML. */
function anchorsOf(markdown: string) {
  const text = withoutCodeBlocks(markdown);
  const slugs = [...text.matchAll(/^#+ (.*)/gm)].map(([, heading]) =>
    heading
      .replace(/\]\(.*?\)|<a .*?<\/a>/g, '')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  const numbered = slugs.map((slug, index) => {
    const earlier = slugs.slice(0, index).filter((each) => each === slug).length;
    return earlier === 0 ? slug : `${slug}-${earlier}`;
  });
  return new Set([...numbered, ...[...text.matchAll(/<a id="(.*?)"/g)].map(([, id]) => id)]);
}

const anchors = new Map<string, Set<string>>();

/** `target` is a path from the root, with or without an anchor. */
function isBroken(target: string) {
  const [path, anchor] = target.split('#');
  if (!existsSync(join(root, path))) return true;
  if (anchor === undefined) return false;
  if (!anchors.has(path)) anchors.set(path, anchorsOf(readPage(path)));
  return !anchors.get(path).has(anchor);
}

function linksOf(page: string) {
  const prose = withoutCodeBlocks(readPage(page)).replace(/`[^`\n]*`/g, '');
  return [...prose.matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g)].map(([, link]) =>
    link.startsWith('#') ? page + link : join(dirname(page), link),
  );
}

test.each([...pages, ...filesIn('test', /(^|\/)README\.md$/)])('every link in %s leads somewhere', (page) => {
  expect(linksOf(page).filter(isBroken)).toEqual([]);
});

test.each([
  { target: 'README.md#limits', broken: false },
  { target: 'README.md#no-such-heading', broken: true },
  { target: 'docs/no-such-page.md', broken: true },
])('$target is broken: $broken', ({ target, broken }) => {
  expect(isBroken(target)).toBe(broken);
});

test('the README lists every page', () => {
  const listed = linksOf('README.md').map((link) => link.split('#')[0]);
  expect(pages.filter((page) => page !== 'README.md' && !listed.includes(page))).toEqual([]);
});

test('every page that the code names exists', () => {
  const files = ['lib', 'apps', 'bench', 'scripts'].flatMap((folder) => filesIn(folder, /\.(ts|sh|txt)$/));
  const mentions = files.flatMap((file) =>
    (readPage(file).match(/(?<![\w/])docs\/[\w-]+\.md(#[\w-]+)?/g) ?? []).map((target) => ({ file, target })),
  );
  expect(mentions).not.toEqual([]);
  expect(mentions.filter(({ target }) => isBroken(target))).toEqual([]);
});
