// Compiles lib/ to build/, and copies beside it the files that the code reads as it runs.
import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, sep } from 'node:path';
import { type Options, transformSync } from '@swc/core';
import { condensedOlderApis } from './import/condense';
import { joinModules } from './join-modules';
import { shareShapes } from './share-shapes';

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
  jsc: {
    target: 'es2022',
    parser: { syntax: 'typescript' },
    output: { charset: 'ascii' },
    minify: { compress: false, mangle: false, format: { comments: false } },
  },
} as Options;

rmSync(build, { recursive: true, force: true });
for (const folder of ['lib', 'imports/kubernetes']) {
  cpSync(join(root, folder), join(build, folder), { recursive: true, filter: (path) => !path.endsWith('.ts') });
}
for (const [version, api] of condensedOlderApis()) {
  writeFileSync(join(build, `imports/kubernetes/${version}.json`), JSON.stringify(api));
}
const sources = readdirSync(join(root, 'lib'), { recursive: true, encoding: 'utf8' }).filter((each) =>
  each.endsWith('.ts'),
);
const compiled = new Map(
  sources
    .sort()
    .map((path) => [
      path.slice(0, -'.ts'.length).replaceAll(sep, '/'),
      transformSync(shareShapes(readFileSync(join(root, 'lib', path), 'utf8')), { ...options, filename: path }).code,
    ]),
);
for (const [path, code] of joinModules(compiled, ['index', 'pulumi', 'cli/main'])) {
  writeFileSync(join(build, 'lib', path), code);
}
chmodSync(join(build, 'lib/cli/main.js'), 0o755);

const outdir = mkdtempSync(join(tmpdir(), 'opsynth-build-'));
try {
  execFileSync(process.execPath, [join(__dirname, 'store-bytecode.js'), build, outdir], { stdio: 'pipe' });
} finally {
  rmSync(outdir, { recursive: true, force: true });
}

const compiler = require.resolve('typescript/bin/tsc');
execFileSync(process.execPath, [compiler, '--project', 'tsconfig.build.json'], { cwd: root, stdio: 'inherit' });
