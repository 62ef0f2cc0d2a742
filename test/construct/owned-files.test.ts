import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeOwnedFiles } from '../../lib/construct/owned-files';
import { temporaryFolder } from '../support/temporary';

const files = (...paths: string[]) => new Map(paths.map((path) => [path, path]));
const listed = (folder: string) => readdirSync(folder, { recursive: true }).sort();

test('stale files go with their empty folders, and files of others stay', () => {
  const folder = temporaryFolder({ 'mine.yaml': '', 'shared/mine.yaml': '' });
  writeOwnedFiles(folder, files('a.yaml', 'old/deep/b.yaml', 'shared/c.yaml', 'step/d.yaml'));
  writeOwnedFiles(folder, files('a.yaml', 'step/e.yaml'));
  expect(listed(folder)).toEqual([
    '.opsynth-files',
    'a.yaml',
    'mine.yaml',
    'shared',
    'shared/mine.yaml',
    'step',
    'step/e.yaml',
  ]);
});

test('an index that Git gave CRLF endings still counts, and cannot reach outside its folder', () => {
  const root = temporaryFolder({
    'outside.txt': '',
    'dist/old.yaml': '',
    'dist/.opsynth-files': 'opsynth-files 1\r\nold.yaml\r\n../outside.txt\r\n',
  });
  writeOwnedFiles(join(root, 'dist'), files());
  expect(existsSync(join(root, 'dist/old.yaml'))).toBe(false);
  expect(existsSync(join(root, 'outside.txt'))).toBe(true);
});

test('a file that cannot be written leaves the earlier ones whole', () => {
  const folder = temporaryFolder({ 'b.yaml/inside': '' });
  writeOwnedFiles(folder, files('a.yaml'));
  expect(() =>
    writeOwnedFiles(
      folder,
      new Map([
        ['a.yaml', 'new'],
        ['b.yaml', ''],
      ]),
    ),
  ).toThrow('b.yaml, which is a folder');
  expect(readFileSync(join(folder, 'a.yaml'), 'utf8')).toBe('a.yaml');
});

test('an index of a later format is refused', () => {
  const folder = temporaryFolder({ '.opsynth-files': 'opsynth-files 2\n' });
  expect(() => writeOwnedFiles(folder, files())).toThrow('upgrade opsynth');
});
