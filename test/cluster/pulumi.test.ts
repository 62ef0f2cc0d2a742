import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { healthy } from '../../lib/plan/health-result';
import { deploymentHealth, statefulSetHealth } from '../../lib/plan/health-workloads';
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

    function startProject(program: string) {
      project = temporaryFolder({
        'package.json': '{}',
        'index.js': `module.exports = require(${JSON.stringify(join(__dirname, program))});`,
      });
      const options = { typescript: false, nodeargs: `--require ${require.resolve('tsx/cjs')}` };
      writeFileSync(
        join(project, 'Pulumi.yaml'),
        JSON.stringify({ name: 'test', runtime: { name: 'nodejs', options } }),
      );
      pulumi('stack', 'init', 'test');
    }

    beforeAll(() => {
      startProject('pulumi-program.ts');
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
      expect(get(...inNamespace, 'jars.pulumi.example.com/plums').spec.size).toBe('1Ki');
      up('--expect-no-changes');
      expect(pulumi('stack', 'export')).toContain('ciphertext');
      pulumi('refresh', '--yes', '--skip-preview');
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
      await eventually(
        () => expect(names('statefulsets,deployments,pods,services,jars.pulumi.example.com')).toEqual([]),
        180,
      );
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

    describe('with fewer operations at once than workloads that need each other', () => {
      const inStores = ['-n', 'pulumi-test-stores'];
      const workloads = () => get(...inStores, 'statefulsets,deployments').items;
      const ask = (command: string) =>
        kubectl([...inStores, 'exec', 'cache-0-0', '--', 'sh', '-c', `valkey-cli ${command}`]).trim();

      function expectRolledOut(count: number) {
        const results = workloads().map((each) =>
          (each.kind === 'Deployment' ? deploymentHealth : statefulSetHealth)(each),
        );
        expect(results).toEqual(Array(count).fill(healthy));
      }

      beforeAll(() => startProject('pulumi-stores.ts'));
      afterAll(() => tryKubectl(['delete', '--wait=false', 'namespace/pulumi-test-stores']));

      test('--parallel 2 brings up five shards', () => {
        up('--parallel', '2');
        expectRolledOut(5);
        expect(ask('cluster info')).toMatch(/cluster_state:ok[^]*cluster_size:5\b/);
        expect(ask('-c set key kept')).toBe('OK');
      }, 900_000);

      test('--parallel 1 adds a store with Sentinels and a proxy', () => {
        pulumi('config', 'set', 'queue', 'true');
        up('--parallel', '1');
        expectRolledOut(8);
        expect(ask('-h queue set key kept')).toBe('OK');
      }, 900_000);

      test('--parallel 1 rolls both stores, and returns when they have rolled', () => {
        pulumi('config', 'set', 'revision', '2');
        up('--parallel', '1');
        expectRolledOut(8);
        expect([ask('-c get key'), ask('-h queue get key')]).toEqual(['kept', 'kept']);
      }, 900_000);

      test('a refresh finds nothing to change, and a destroy needs no workload to be there', async () => {
        pulumi('refresh', '--yes', '--skip-preview');
        pulumi('preview', '--expect-no-changes');
        kubectl([...inStores, 'delete', 'deployment/queue-proxy']);
        pulumi('destroy', '--yes', '--skip-preview', '--parallel', '1');
        await eventually(() => expect(workloads()).toEqual([]), 180);
      }, 900_000);
    });
  },
  ['OPSYNTH_TEST_PULUMI'],
);
