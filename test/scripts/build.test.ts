import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { joinModules } from '../../scripts/join-modules';
import { shareShapes } from '../../scripts/share-shapes';
import { temporaryFolder } from '../support/temporary';

test('only an object that starts with a spread and has more is rewritten', () => {
  const source = 'f({ ...a, b: { ...c, d } }, { ...e }, { g, ...h }, [...i, j], `{ ...k, l }`); ({ ...m } = n);';
  expect(shareShapes(source)).toBe(source.replace(' ...a', '...null, ...a').replace(' ...c', '...null, ...c'));
});

describe('stored bytecode', () => {
  const modules = new Map([
    ['index', `"use strict";\nexports.word = () => require('./words/first').word();\n`],
    ['words/first', `exports.word = () => 'old';\n`],
  ]);
  // Prints the word, and whether V8 took stored bytecode. With a second argument it stores some.
  const program = `
    const vm = require('node:vm');
    let script;
    vm.Script = class extends vm.Script { constructor(...given) { super(...given); script = this; } };
    let table;
    if (process.argv[2]) require(process.argv[1] + '/load-module.js').onCompile = (each) => (table = each);
    console.log(require(process.argv[1]).word(), script?.cachedDataRejected === false);
    if (table) require('node:fs').writeFileSync(table.cache, Buffer.concat([table.source, script.createCachedData()]));`;
  const run = (folder: string, flags: string[] = [], ...rest: string[]) =>
    execFileSync(process.execPath, [...flags, '-e', program, folder, ...rest], { encoding: 'utf8' }).trim();
  const built = () => {
    const folder = temporaryFolder(Object.fromEntries(joinModules(modules, ['index'])));
    expect(run(folder, [], 'store')).toBe('old false');
    const cache = readdirSync(join(folder, 'words')).find((name) => name.endsWith('.cache'));
    return { folder, table: join(folder, 'words/modules.js'), cache: join(folder, 'words', cache) };
  };

  test('is used, unless V8 has other flags', () => {
    const { folder } = built();
    expect([run(folder), run(folder, ['--no-opt'])]).toEqual(['old true', 'old false']);
  });

  test('is not used for a patched source of the same length', () => {
    const { folder, table } = built();
    writeFileSync(table, readFileSync(table, 'utf8').replace('old', 'new'));
    expect(run(folder)).toBe('new false');
  });

  test.each([
    ['system', `Object.defineProperty(process, 'platform', { value: 'other' });`],
    ['build', 'process.execPath = __filename;'],
    ['build that is gone', `process.execPath += '.gone';`],
  ])('is not used by the same release of Node in another %s', (_, disguise) => {
    const preload = join(temporaryFolder({ 'preload.js': disguise }), 'preload.js');
    expect(run(built().folder, ['--require', preload])).toBe('old false');
  });

  test('is not used if it is cut short', () => {
    const { folder, cache } = built();
    writeFileSync(cache, readFileSync(cache).subarray(0, -40));
    expect(run(folder)).toBe('old false');
  });

  test("is not used in Jest, whose context the package's code must share", () => {
    const loadModule = jest.requireActual(join(built().folder, 'load-module.js'));
    expect(loadModule('./words', 'first').word).toBeInstanceOf(Function);
  });
});
