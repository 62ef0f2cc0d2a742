import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OperatorBundle } from '../../lib/import/operator-bundle';
import { readSynthesizedFolder } from '../../lib/output/synthesized-folder';
import { configMap, planOf, synthesized } from '../cli/plan-fixture';

// Two forms of one object draw a warning.
beforeAll(() => void jest.spyOn(console, 'warn').mockImplementation());

const folder = () =>
  synthesized((chart) =>
    new OperatorBundle(chart, 'store', {
      createNamespace: true,
      tasks: { wipe: { kind: 'apply', resources: [configMap('settings', { mode: 'on-demand-text' })] } },
      plans: { wipe: planOf('wipe') },
    }).addObject(configMap('settings', { mode: 'deployed-text' })),
  );
const planText = (directory: string) => readFileSync(join(directory, 'opsynth.plans'), 'utf8');

test('the plan file has what runs on demand, no manifest does, and it repeats no deployed object', () => {
  const directory = folder();
  const manifests = readdirSync(directory).filter((name) => /\.(ya?ml|json)$/.test(name));
  expect(manifests.map((name) => readFileSync(join(directory, name), 'utf8')).join()).not.toContain('on-demand-text');
  expect(planText(directory)).toContain('on-demand-text');
  expect(planText(directory)).not.toContain('deployed-text');
  expect(planText(folder())).toBe(planText(directory));
});

test('a folder reads back with both forms of an object, with CRLF and without its index too', () => {
  const directory = folder();
  writeFileSync(join(directory, 'opsynth.plans'), `\uFEFF${planText(directory).replaceAll('\n', '\r\n')}`);
  rmSync(join(directory, '.opsynth-files'));
  const { deployed, objects } = readSynthesizedFolder(directory);
  expect(deployed.map(({ key, keep }) => [key, keep])).toEqual([
    ['/Namespace//shop', true],
    ['/ConfigMap/shop/settings', false],
  ]);
  expect(objects.get('/ConfigMap/shop/settings#2')).toMatchObject({
    deployed: false,
    object: { data: { mode: 'on-demand-text' } },
  });
});

test('objects that are added to the files or missing from them are noticed', () => {
  const directory = folder();
  const file = readSynthesizedFolder(directory).deployed[1]?.file ?? '';
  appendFileSync(file, `---\n${JSON.stringify(configMap('extra'))}\n`);
  expect(readSynthesizedFolder(directory).unplanned).toMatchObject([{ object: { metadata: { name: 'extra' } } }]);
  writeFileSync(file, '');
  expect(() => readSynthesizedFolder(directory)).toThrow('names objects that no file has: /ConfigMap/shop/settings');
});

test.each([
  ['opsynth-plans 1', 'opsynth-plans 2', /opsynth.plans:2: format is 'opsynth-plans 2'/],
  [
    'kind: apply',
    'kind: other',
    /opsynth.plans:\d+: bundles\[0\].tasks.namespaces-shop.kind is 'other'; use one of apply, /,
  ],
  ['- wipe', '- gone', /there is no such task/],
  ['- /Namespace//shop', '- /Namespace//other', /no bundle has the object \/Namespace\/\/other/],
])('a plan file in which %s has become %s is refused', (before, after, message) => {
  const directory = folder();
  writeFileSync(join(directory, 'opsynth.plans'), planText(directory).replace(before, after));
  expect(() => readSynthesizedFolder(directory)).toThrow(message);
});
