// Compiles lib/ to build/, and copies beside it the files that the code reads as it runs.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Options, transformFileSync } from '@swc/core';
import { condensedOlderApis } from './import/condense';

const root = join(__dirname, '..');
const build = join(root, 'build');

// A lazy import loads its module on first use, so a program pays only for the products and rules that it needs.
// The annotation lets ES modules see the names behind those getters.
const lazy = { patterns: ['.'] };
const modules = { type: 'commonjs', lazy, exportInteropAnnotation: true, ignoreDynamic: true };
// swc's types lag behind it in both options.
const options = {
  swcrc: false,
  module: modules,
  jsc: { target: 'es2022', parser: { syntax: 'typescript' } },
} as Options;

/** Given a module's whole file name, Node need not try each ending on the disk. */
function withFileNames(code: string, folder: string): string {
  return code.replace(/(?<=require\(["'])\.[^"']*(?=["']\))/g, (name) => {
    const ending = ['', '/index'].find((each) => existsSync(join(folder, `${name}${each}.ts`)));
    return ending === undefined ? name : `${name}${ending}.js`;
  });
}

rmSync(build, { recursive: true, force: true });
for (const folder of ['lib', 'imports/kubernetes']) {
  cpSync(join(root, folder), join(build, folder), { recursive: true, filter: (path) => !path.endsWith('.ts') });
}
for (const [version, api] of condensedOlderApis()) {
  writeFileSync(join(build, `imports/kubernetes/${version}.json`), JSON.stringify(api));
}
for (const path of readdirSync(join(root, 'lib'), { recursive: true, encoding: 'utf8' }).filter((each) =>
  each.endsWith('.ts'),
)) {
  const source = join(root, 'lib', path);
  writeFileSync(
    join(build, 'lib', path.replace(/\.ts$/, '.js')),
    withFileNames(transformFileSync(source, options).code, dirname(source)),
  );
}
chmodSync(join(build, 'lib/cli/main.js'), 0o755);

const compiler = require.resolve('typescript/bin/tsc');
execFileSync(process.execPath, [compiler, '--project', 'tsconfig.build.json'], { cwd: root, stdio: 'inherit' });
