import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';

const root = join(__dirname, '../..');
const lib = join(root, 'lib');

function importsOf(file: string) {
  return [...readFileSync(file, 'utf8').matchAll(/(?:from |import ?\(?|require\()'(\.[^']*)'/g)]
    .map(([, name]) => join(dirname(file), name))
    .flatMap((path) => [`${path}.ts`, join(path, 'index.ts')].find(existsSync) ?? []);
}

function cyclesFrom(files: string[], next: (file: string) => string[]) {
  const cycles: string[] = [];
  const done = new Set<string>();
  function visit(file: string, trail: string[]) {
    if (trail.includes(file))
      cycles.push([...trail.slice(trail.indexOf(file)), file].map((each) => relative(lib, each)).join(' > '));
    else if (!done.has(file)) {
      for (const each of next(file)) visit(each, [...trail, file]);
      done.add(file);
    }
  }
  for (const file of files) visit(file, []);
  return cycles;
}

test('lib/ has no import cycle, even of types', () => {
  const files = readdirSync(lib, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(lib, name));
  expect(cyclesFrom(files, importsOf)).toEqual([]);
  // One import back to the entry point would show.
  const withOneMore = (file: string) => [
    ...importsOf(file),
    ...(file.endsWith('kubernetes/json.ts') ? [join(lib, 'index.ts')] : []),
  ];
  expect(cyclesFrom(files, withOneMore)).not.toEqual([]);
});

test('the linter holds each folder to its layer', () => {
  const cases = [
    ['lib/compile/a.ts', '../plan/model', false],
    ['lib/plan/a.ts', '../compile/compile', true],
    ['lib/bundle/a.ts', '../index', true],
    ['lib/redis/a.ts', '../valkey/props', true],
    ['lib/output/gitops/a.ts', '../../store/props', true],
    ['lib/valkey/cluster/a.ts', '../server/pod', false],
    ['lib/valkey/server/a.ts', '../cluster/layout', true],
    ['lib/valkey/replicated/a.ts', '../cluster/layout', true],
    ['lib/valkey/operator/release.ts', './v0.5/facts', false],
    ['lib/valkey/operator/a.ts', './v0.5/facts', true],
    ['lib/redis/main-5dd04e1/index.ts', '../v0.26', false],
    ['lib/redis/a.ts', './main-5dd04e1', true],
    ['lib/cli/a.ts', '../valkey/operator/v0.5/crds', true],
    ['lib/unlisted/a.ts', '../kubernetes/json', true],
  ];
  // In a process of its own, since ESLint loads its settings in a way that Jest does not allow.
  const program = `
    const eslint = new (require('eslint').ESLint)();
    const lint = ([filePath, name]) => eslint.lintText("export type { A } from '" + name + "';", { filePath });
    Promise.all(${JSON.stringify(cases)}.map(lint)).then((all) =>
      console.log(JSON.stringify(all.map(([{ messages }]) => messages.some((each) => each.ruleId === 'no-restricted-imports')))));`;
  const refused = JSON.parse(spawnSync(process.execPath, ['-e', program], { cwd: root, encoding: 'utf8' }).stdout);
  expect(cases.map(([file, name], index) => [file, name, refused[index]])).toEqual(cases);
});
