// Usage: import.ts CRDS SAMPLE. Times `opsynth import` beside `cdk8s import` on an operator's file or folder of CRDs,
// and a synth with the first of its resources in SAMPLE beside a bare cdk8s app. Needs `npm run build`.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { definedGroupKind, isCrd } from '../lib/kubernetes/crd';
import { groupKindOf } from '../lib/kubernetes/object';
import { readManifests } from '../lib/yaml/manifest-files';
import { compare, type Cost, judge } from './compare';

const [crdPath, samplePath] = process.argv.slice(2);
if (crdPath === undefined || samplePath === undefined) throw new Error('give the CRDs, and a file with one resource');
const sources = readManifests([crdPath]);
const kinds = new Set(sources.flatMap(({ object }) => (isCrd(object) ? definedGroupKind(object) : [])));
const sample = readManifests([samplePath]).find(({ object }) => kinds.has(groupKindOf(object)))?.object;
if (!sample) throw new Error(`${samplePath} has no resource of these CRDs`);

const root = join(__dirname, '..');
// Inside the package, where `opsynth` is the build. Without a tsconfig.json of its own, tsx would take the source.
const cwd = mkdtempSync(join(root, 'build/bench-'));

function node(...args: string[]): () => Cost {
  return () => {
    const start = performance.now();
    execFileSync(process.execPath, args, { cwd, stdio: 'pipe' });
    return { seconds: (performance.now() - start) / 1000, megabytes: 0 };
  };
}

const program = `const { Chart } = require('cdk8s');
const { App } = require('opsynth');
const kinds = require(process.argv[2]);
const app = new App({ outdir: 'dist' });
new kinds[${JSON.stringify(sample.kind)}](new Chart(app, 'chart'), 'sample', ${JSON.stringify(sample)});
app.synth();
`;

try {
  // cdk8s takes one file.
  const text = [...new Set(sources.map(({ file }) => file))].map((file) => readFileSync(file, 'utf8')).join('\n---\n');
  writeFileSync(join(cwd, 'crds.yaml'), text);
  writeFileSync(join(cwd, 'tsconfig.json'), '{}');
  writeFileSync(join(cwd, 'main.js'), program);
  console.log(`${kinds.size} kinds in ${Math.round(text.length / 1000)} kB, and one ${sample.kind}.\n`);
  const ours = node(join(root, 'build/lib/cli/main.js'), 'import', 'crds.yaml', '--name=kinds', '--out=.');
  const flags = ['--language=typescript', '--no-save', '--no-check-upgrade'];
  const imports = compare(3, {
    'opsynth import': () => {
      rmSync(join(cwd, 'kinds.ts'), { force: true });
      return ours();
    },
    'cdk8s import': node(join(root, 'node_modules/cdk8s-cli/bin/cdk8s'), 'import', 'crds.yaml', ...flags),
  });

  const options = { module: ts.ModuleKind.CommonJS, target: ts.ScriptTarget.ES2022 };
  writeFileSync(join(cwd, 'compiled.js'), ts.transpile(readFileSync(join(cwd, 'kinds.ts'), 'utf8'), options));
  const bare = [join(__dirname, 'programs/bare.js'), 'bare'];
  const synths = compare(9, {
    'a synth, compiled': node('main.js', './compiled.js'),
    'a bare cdk8s app': node(...bare),
    'a synth, with tsx': node('--require=tsx/cjs', 'main.js', './kinds.ts'),
    'a bare cdk8s app, with tsx': node('--require=tsx/cjs', ...bare),
  });
  console.log();
  judge('import, to cdk8s import', imports['opsynth import'].seconds / imports['cdk8s import'].seconds, 1);
  judge('synth, to a bare app', synths['a synth, compiled'].seconds / synths['a bare cdk8s app'].seconds, 3);
  judge('the same with tsx', synths['a synth, with tsx'].seconds / synths['a bare cdk8s app, with tsx'].seconds, 3);
} finally {
  rmSync(cwd, { recursive: true, force: true });
}
