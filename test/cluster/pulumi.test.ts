import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { describeOnCluster, eventually, get, kubectl, testKubeconfig, tryKubectl } from '../support/kubectl';
import { setting } from '../support/settings';
import { temporaryFolder } from '../support/temporary';

const inNamespace = ['-n', 'pulumi-test'];
const note = 'a-secret-note';

// The setting is a folder with pulumi, pulumi-language-nodejs and pulumi-resource-kubernetes.
describeOnCluster(
  'the real Pulumi',
  () => {
    let project: string;

    function tryPulumi(...args: string[]) {
      const { status, stdout, stderr } = spawnSync('pulumi', [...args, '--non-interactive'], {
        cwd: project,
        encoding: 'utf8',
        maxBuffer: 1e9,
        env: {
          PATH: setting('OPSYNTH_TEST_PULUMI') + delimiter + process.env.PATH,
          HOME: project,
          NODE_PATH: join(__dirname, '../../node_modules'),
          KUBECONFIG: testKubeconfig(),
          PULUMI_BACKEND_URL: `file://${project}`,
          PULUMI_CONFIG_PASSPHRASE: 'test-only',
          PULUMI_SKIP_UPDATE_CHECK: 'true',
          PULUMI_DISABLE_AUTOMATIC_PLUGIN_ACQUISITION: 'true',
        },
      });
      return { ok: status === 0, stdout, output: stdout + stderr };
    }

    function pulumi(...args: string[]) {
      const { ok, stdout, output } = tryPulumi(...args);
      if (!ok) throw new Error(`pulumi ${args.join(' ')} failed:\n${output}`);
      expect(output).not.toContain(note);
      return stdout;
    }

    const up = (...flags: string[]) => pulumi('up', '--yes', '--skip-preview', ...flags);
    const valkey = (command: string) =>
      kubectl([
        ...inNamespace,
        'exec',
        'cache-0-0',
        '--',
        'sh',
        '-c',
        `REDISCLI_AUTH=test-only valkey-cli -c ${command}`,
      ]).trim();
    const names = (kinds: string) => get(...inNamespace, kinds).items.map(({ metadata }) => metadata.name);

    beforeAll(() => {
      project = temporaryFolder({
        'package.json': '{}',
        'index.js': `module.exports = require(${JSON.stringify(join(__dirname, 'pulumi-program.ts'))});`,
      });
      const options = { typescript: false, nodeargs: `--require ${require.resolve('tsx/cjs')}` };
      writeFileSync(
        join(project, 'Pulumi.yaml'),
        JSON.stringify({ name: 'test', runtime: { name: 'nodejs', options } }),
      );
      pulumi('stack', 'init', 'test');
      pulumi('config', 'set', '--secret', 'note', note);
    });

    afterAll(() => {
      tryKubectl(['delete', '--wait=false', 'namespace/pulumi-test', 'crd/jars.pulumi.example.com']);
    });

    test('a preview lists every resource, though an input is unknown', () => {
      const preview = pulumi('preview');
      for (const name of ['larder/pulumi-test/plums', 'store/pulumi-test/cache-0', 'store/pulumi-test/cache-headless'])
        expect(preview).toContain(name);
    }, 600_000);

    test('up returns when the store serves, and a second one changes nothing', () => {
      expect(up()).toContain('cache.pulumi-test.svc');
      expect(valkey('set key kept')).toBe('OK');
      expect(get(...inNamespace, 'jar/plums').spec.size).toBe('1Ki');
      up('--expect-no-changes');
      expect(pulumi('stack', 'export')).toContain('ciphertext');
    }, 600_000);

    test('an update shows the field that changes', () => {
      pulumi('config', 'set-all', '--plaintext', 'shelf=low', '--plaintext', 'shards=2');
      expect(up('--diff')).toMatch(/value: "top" => "low"/);
      expect(get(...inNamespace, 'deployment/larder').spec.template.spec.containers[0].env[0].value).toBe('low');
    }, 600_000);

    test('a shard that leaves the program stays to hand over its slots', async () => {
      pulumi('config', 'set', 'shards', '1');
      up();
      expect(names('statefulsets')).toEqual(['cache-0', 'cache-1']);
      await eventually(() => expect(valkey('cluster info')).toMatch(/cluster_size:1\b/), 300);
    }, 600_000);

    test('destroy keeps the CRD and the data, and another up finds them', async () => {
      pulumi('destroy', '--yes', '--skip-preview');
      await eventually(() => expect(names('statefulsets,deployments,pods,services,jars')).toEqual([]), 180);
      expect(names('pvc')).toEqual(['data-cache-0-0', 'data-cache-1-0']);
      up();
      expect(valkey('get key')).toBe('kept');
      pulumi('destroy', '--yes', '--skip-preview');
    }, 900_000);

    test('a secret value that a prop refuses is not printed', () => {
      pulumi('config', 'set', '--secret', 'note', 'Not A Name');
      writeFileSync(
        join(project, 'index.js'),
        `const { ValkeyCluster } = require(${JSON.stringify(join(__dirname, '../../lib'))});
      const { ChartComponent } = require(${JSON.stringify(join(__dirname, '../../lib/pulumi'))});
      const inputs = { secretName: new (require('@pulumi/pulumi').Config)().requireSecret('note') };
      new ChartComponent('a', { inputs, define: (chart, auth) => new ValkeyCluster(chart, 'a', { shards: 1, auth }) });`,
      );
      const { ok, output } = tryPulumi('preview');
      expect([ok, output.includes('the secret input secretName'), output.includes('Not A Name')]).toEqual([
        false,
        true,
        false,
      ]);
    }, 600_000);
  },
  ['OPSYNTH_TEST_PULUMI'],
);
