import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pages, root } from '../support/manual';
import { describeWith, setting } from '../support/settings';
import { temporaryFolder } from '../support/temporary';
import { follow, startOfTutorial, userEnv as env } from '../support/tutorial';

// These install from the npm registry, outside the checkout.
jest.setTimeout(900_000);

function run(cwd: string, program: string, ...args: string[]) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: 1e9 });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed in ${cwd}:\n${stdout}${stderr}`);
  return stdout;
}

const install = (cwd: string, ...what: string[]) => run(cwd, 'npm', 'install', '--prefer-offline', ...what);
const local = (cwd: string, program: string, ...args: string[]) =>
  run(cwd, join(cwd, 'node_modules/.bin', program), ...args);
const starter = (name: string) => readFileSync(join(root, 'lib/cli/starter', `${name}.txt`), 'utf8');

let tarball: string;
let packed: string[];

beforeAll(() => {
  const folder = temporaryFolder();
  const output = run(root, 'npm', 'pack', '--json', '--pack-destination', folder);
  const [{ filename, files }] = JSON.parse(output.slice(output.indexOf('[')));
  [tarball, packed] = [join(folder, filename), files.map(({ path }) => path)];
});

test('the tarball holds only what runs', () => {
  expect(packed.filter((path) => !/^build\/(lib|imports\/kubernetes)\//.test(path)).sort()).toEqual([
    'LICENSE',
    'README.md',
    'package.json',
  ]);
  expect(packed.filter((path) => /(?<!\.d)\.ts$|\.map$/.test(path))).toEqual([]);
});

describe('installed from a Git URL and started as in the tutorial', () => {
  // test/cluster/tutorial.test.ts goes on in the folder that the setting names, which must not exist yet.
  const project = process.env.OPSYNTH_TEST_TUTORIAL ?? join(temporaryFolder(), 'shop');

  beforeAll(() => {
    mkdirSync(project);
    follow([startOfTutorial], project, { npm_config_prefer_offline: 'true' });
  });

  test('it synthesizes, has a snapshot from its test, and its command line reads the output', () => {
    local(project, 'cdk8s', 'synth', '--no-check-upgrade');
    expect(readFileSync(join(project, '__snapshots__/chart.test.ts.snap'), 'utf8')).toContain('StatefulSet');
    local(project, 'opsynth', 'validate', 'dist');
    expect(local(project, 'opsynth', 'plan', 'list')).toContain('backup');
  });

  const fromModule = `
    import { createRequire } from 'node:module';
    import { Chart } from 'cdk8s';
    import { App, ValkeyCluster, ValkeyOperator } from 'opsynth';
    const app = new App();
    const chart = new Chart(app, 'a');
    new ValkeyCluster(chart, 'a', { operator: new ValkeyOperator(chart, 'b'), shards: 3, replicas: 1, auth: 'none' });
    const loaded = Object.keys(createRequire(import.meta.url).cache).filter((path) => /@pulumi|client-node/.test(path));
    console.log(app.synthObjects().at(-1).kind, loaded.length);`;

  function testModules(node: () => string) {
    test('it loads from an ES module, without Pulumi or the cluster client', () => {
      writeFileSync(join(project, 'main.mjs'), fromModule);
      expect(run(project, node(), 'main.mjs')).toBe('ValkeyCluster 0\n');
    });

    test('it loads from CommonJS, and its command line runs', () => {
      run(project, node(), '--require', 'tsx/cjs', 'main.ts');
      expect(run(project, node(), 'node_modules/.bin/opsynth', 'diff', 'dist', 'dist')).toBe('No object differs.\n');
    });
  }

  describe('on this Node', () => testModules(() => process.execPath));
  describeWith(['OPSYNTH_TEST_OTHER_NODE'], 'on another Node', () =>
    testModules(() => setting('OPSYNTH_TEST_OTHER_NODE')),
  );
});

describe("installed from the tarball into cdk8s's own TypeScript project", () => {
  const template = join(root, 'node_modules/cdk8s-cli/templates/typescript-app');
  const project = temporaryFolder({
    'chart.ts': starter('shared/chart.ts'),
    'chart.test.ts': starter('shared/chart.test.ts'),
  });

  beforeAll(() => {
    for (const name of ['tsconfig.json', 'jest.config.js']) cpSync(join(template, name), join(project, name));
    const {
      devDependencies: { 'cdk8s-cli': cli, ...devDependencies },
    } = JSON.parse(readFileSync(join(template, 'package.json'), 'utf8'));
    writeFileSync(join(project, 'package.json'), JSON.stringify({ devDependencies }));
    install(project, tarball);
  });

  test('it passes that compiler and that Jest', () => {
    local(project, 'tsc', '--noEmit');
    local(project, 'jest');
    expect(existsSync(join(project, '__snapshots__/chart.test.ts.snap'))).toBe(true);
  });

  test('`opsynth init --pulumi` from there starts a project that compiles and passes its test', () => {
    const other = temporaryFolder();
    local(project, 'opsynth', 'init', '--pulumi', other);
    install(other, '--ignore-scripts');
    local(other, 'tsc', '--noEmit');
    run(other, 'npm', 'test');
    const preview = `
      const pulumi = require('@pulumi/pulumi');
      pulumi.runtime.setAllConfig({ 'project:password': 'a' });
      pulumi.runtime.setMocks({ newResource: ({ name, inputs }) => ({ id: name, state: inputs }), call: () => ({}) }, 'project')
        .then(() => require('./index.ts').host.apply(console.log));`;
    expect(run(other, process.execPath, '--require', 'tsx/cjs', '-e', preview)).toContain('cache.shop.svc');
  });
});

describe("the manual's examples", () => {
  const examples = pages.flatMap((page) =>
    [...readFileSync(join(root, page), 'utf8').matchAll(/^```ts( pulumi)?\n(.*?)^```/gms)].map(
      ([, isPulumi, code], index) => ({ name: `${page.replace(/\W/g, '-')}-${index + 1}`, isPulumi, code }),
    ),
  );
  // Here the packed build is found as `opsynth`, and its peers are the checkout's.
  const folder = join(root, 'node_modules/.cache/manual');

  beforeAll(() => {
    mkdirSync(join(folder, 'node_modules/opsynth'), { recursive: true });
    run(folder, 'tar', '-xzf', tarball, '--strip-components=1', '-C', 'node_modules/opsynth');
    for (const { name, code } of examples) writeFileSync(join(folder, `${name}.ts`), code);
    run(
      folder,
      join(root, 'node_modules/.bin/tsc'),
      '--strict',
      '--skipLibCheck',
      '--target',
      'es2022',
      '--module',
      'commonjs',
      '--types',
      'node',
      ...examples.map(({ name }) => `${name}.ts`),
    );
  });

  afterAll(() => rmSync(folder, { recursive: true, force: true }));

  const withMocks = `
    const { runtime } = require('@pulumi/pulumi');
    runtime.setAllConfig({ 'project:password': 'a' });
    runtime.setMocks({ newResource: ({ name, inputs }) => ({ id: name, state: { ...inputs, metadata: { name } } }), call: () => ({}) }, 'project')
      .then(() => require(process.argv[1]));`;

  test.each(examples)('$name runs', ({ name, isPulumi }) => {
    const args = [...(isPulumi ? ['-e', withMocks] : []), join(folder, `${name}.js`)];
    const { status, stderr } = spawnSync(process.execPath, args, {
      cwd: temporaryFolder(),
      env: { ...env, NODE_PATH: join(root, 'node_modules') },
      encoding: 'utf8',
    });
    expect(status === 0 ? '' : stderr).toBe('');
  });
});
