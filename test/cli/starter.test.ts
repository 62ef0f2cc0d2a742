import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startProject } from '../../lib/cli/starter/start-project';
import { temporaryFolder } from '../support/temporary';

// test/package/ installs and runs the projects.

const installed = {
  name: 'mine',
  scripts: { test: 'echo "Error: no test specified" && exit 1', synth: 'mine' },
  dependencies: { opsynth: 'file:opsynth.tgz', jest: '29.0.0' },
};

test('what the project has already stays, in a package.json with a BOM too', () => {
  const folder = temporaryFolder({ 'package.json': `\uFEFF${JSON.stringify(installed)}`, '.gitignore': '.env' });
  startProject(folder, 'cdk8s');
  const { scripts, dependencies, devDependencies, ...others } = JSON.parse(
    readFileSync(join(folder, 'package.json'), 'utf8'),
  );
  expect(others).toEqual({ name: 'mine' });
  expect(scripts).toEqual({ synth: 'mine', test: 'jest' });
  expect(Object.keys(dependencies)).toEqual(['opsynth', 'jest', 'cdk8s', 'cdk8s-plus-28', 'constructs']);
  expect(devDependencies).not.toHaveProperty('jest');
  expect(readFileSync(join(folder, '.gitignore'), 'utf8')).toBe('.env\nnode_modules/\n');
});

test.each([
  [{ 'main.ts': 'mine' }, 'already has main.ts'],
  [{ 'package.json': '{' }, 'is no JSON object'],
  [{ 'package.json': '{"jest":{}}' }, "has Jest's settings"],
  [{ 'package.json': '{"type":"module"}' }, "type is 'module'"],
])('%j is refused, and nothing is written', (files, message) => {
  const folder = temporaryFolder(files);
  expect(() => startProject(folder, 'pulumi')).toThrow(message);
  expect(readdirSync(folder)).toEqual(Object.keys(files));
});

test("the app is named after its folder, so that two projects do not prune each other's objects or share a stack", () => {
  const folder = join(temporaryFolder({ 'My Shop/package.json': JSON.stringify(installed) }), 'My Shop');
  startProject(folder, 'pulumi');
  expect(readFileSync(join(folder, 'Pulumi.yaml'), 'utf8')).toContain("name: 'my-shop'\n");
  expect(readFileSync(join(folder, 'main.ts'), 'utf8')).toContain("new App({ name: 'my-shop',");
});

test('a file in place of the folder is refused', () => {
  expect(() => startProject(join(temporaryFolder({ shop: '' }), 'shop'), 'cdk8s')).toThrow(
    'shop is a file; name a folder',
  );
});
