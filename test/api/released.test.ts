import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chart } from 'cdk8s';
import ts from 'typescript';
import * as opsynth from '../../lib';
import { identityOf } from '../../lib/kubernetes/object';
import { entryPoints, exportsOf, programOf, root } from '../../scripts/public-api';
import { examples } from '../fixtures/released/apps/examples';
import { captureWarnings } from '../support/objects';

// test/fixtures/released/ holds the first release's example apps, exports and objects. Never edit those to pass a test.

captureWarnings();

const released = 'test/fixtures/released';
const linesOf = (name: string) =>
  readFileSync(join(root, released, name), 'utf8')
    .trim()
    .split('\n');
const oldFiles = readdirSync(join(root, released, 'apps'))
  .filter((name) => name.endsWith('.ts'))
  .map((name) => `${released}/apps/${name}`);
const program = programOf([...Object.values(entryPoints), ...oldFiles]);
const exported = Object.values(entryPoints).flatMap((file) => exportsOf(program, file));

test('the released apps compile', () => {
  const errors = oldFiles.flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(join(root, file))));
  expect(
    errors.map(({ file, messageText }) => `${file.fileName}: ${ts.flattenDiagnosticMessageText(messageText, ' ')}`),
  ).toEqual([]);
});

test('the released apps run, and still make every object that they made', () => {
  const app = new opsynth.App({ name: 'examples' });
  for (const { name, define } of examples) define(new Chart(app, name, { namespace: name }));
  const made = new Set(app.synthObjects().map(identityOf));
  expect(linesOf('objects.txt').filter((identity) => !made.has(identity))).toEqual([]);
});

test('every released export is still there', () => {
  const names = new Set(exported.map(([name]) => name));
  expect(linesOf('exports.txt').filter((name) => !names.has(name))).toEqual([]);
});

test('the exports are those of the list; each new one is a promise', () => {
  const names = [...exported.map(([name]) => name), ...Object.keys(opsynth.checks).map((name) => `checks.${name}`)];
  expect([...new Set(names)].sort().join('\n')).toMatchSnapshot();
});

test('every value that the types offer exists at run time', () => {
  const values = exportsOf(program, entryPoints.opsynth).filter(
    ([name, { flags }]) => flags & ts.SymbolFlags.Value && name !== 'k8s',
  );
  expect(values.map(([name]) => name).sort()).toEqual(Object.keys(opsynth).sort());
});
