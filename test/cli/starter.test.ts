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
  const { scripts, dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  expect(scripts).toEqual({ synth: 'mine', test: 'jest' });
  expect(Object.keys(dependencies)).toEqual(['opsynth', 'jest', 'cdk8s', 'cdk8s-plus-28', 'constructs']);
  expect(devDependencies).not.toHaveProperty('jest');
  expect(readFileSync(join(folder, '.gitignore'), 'utf8')).toBe('.env\nnode_modules/\n');
});

test.each([
  [{ 'main.ts': 'mine' }, 'already has main.ts'],
  [{ 'package.json': '{' }, 'is no JSON object'],
  [{ 'package.json': '{"type":"module"}' }, "type is 'module'"],
])('%j is refused, and nothing is written', (files, message) => {
  const folder = temporaryFolder(files);
  expect(() => startProject(folder, 'pulumi')).toThrow(message);
  expect(readdirSync(folder)).toEqual(Object.keys(files));
});

test("the app is named after its folder, so that two projects do not prune each other's objects", () => {
  const folder = join(temporaryFolder({ 'My Shop/package.json': JSON.stringify(installed) }), 'My Shop');
  startProject(folder, 'cdk8s');
  expect(readFileSync(join(folder, 'main.ts'), 'utf8')).toContain("new App({ name: 'my-shop',");
});
