import { drawPictures } from '../../scripts/pictures/scenes';
import { readPage } from '../support/manual';

test("the README's pictures show what the commands print; `npm run docs:pictures` draws them again", () => {
  const pictures = drawPictures();
  const shown = [...readPage('README.md').matchAll(/\]\((\S+\.svg)\)/g)].map(([, path]) => [path, readPage(path)]);
  expect(Object.fromEntries(shown)).toEqual(pictures);
});
