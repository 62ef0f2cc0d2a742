import Valkey from 'iovalkey';
import { ValkeyCluster, type ValkeyClusterProps } from 'opsynth';
import { apply, describeOnCluster, get, kubectl } from '../../support/kubectl';
import { describeWith } from '../../support/settings';
import { contentOf, fill, wipe } from '../../valkey/backup/keys';
import { testApp } from '../plan-support';
import { selfSigned } from '../valkey-operator/stand-ins';
import { clientImage, credentials, startS3 } from './s3-server';

const count = 100_000;
const password = `it's a "secret" $HOME`;
const patience = 1_200_000;

describeOnCluster("Valkey's plans", () => {
  const app = testApp('backup');
  const { namespace } = app;
  const certificate = selfSigned('four');
  const common = { auth: { secretName: 'passwords' }, image: 'valkey/valkey:9.1.0', exporter: false };
  const clusters: Record<string, ValkeyClusterProps> = {
    three: { ...common, shards: 3, persistence: { size: '1Gi' }, backup: { size: '1Gi', upgrade: { approval: true } } },
    four: { ...common, shards: 4, tls: { secretName: 'certificate' }, backup: { claimName: 'three-backup' } },
  };
  let original: Awaited<ReturnType<typeof contentOf>>;

  function synth(changes: Record<string, Partial<ValkeyClusterProps>> = {}) {
    for (const [name, change] of Object.entries(changes)) clusters[name] = { ...clusters[name], ...change };
    app.synth((chart) => Object.entries(clusters).forEach(([name, props]) => new ValkeyCluster(chart, name, props)));
  }

  const run = (plan: string, cluster: string, params: string[] = [], code = 0) =>
    app.plan(['run', plan, '--yes', '--bundle', cluster, ...params.flatMap((each) => ['--param', each])], code);

  const podsOf = (name: string) => get('pods', '-n', namespace, '-l', `app.kubernetes.io/instance=${name}`).items;

  async function on<T>(name: string, action: (primaries: Valkey[]) => Promise<T>) {
    const tls = clusters[name]?.tls && { ca: certificate['ca.crt'], servername: name };
    const primaries = podsOf(name).map(({ status }) => new Valkey({ host: status.podIP, password, tls }));
    return action(primaries).finally(() => primaries.forEach((client) => client.disconnect()));
  }

  async function expectRoundTrip() {
    expect(await run('backup', 'three')).toMatch(`holds ${count} keys of 3 shards`);
    for (const name of ['three', 'four']) {
      await on(name, wipe);
      expect(await run('restore', name, name === 'four' ? [`from=${namespace}/three`] : [])).toMatch(
        new RegExp(`Restored ${count} keys .* into ${clusters[name].shards} shards?\\.`),
      );
      expect(await on(name, contentOf)).toEqual(original);
    }
  }

  async function expectRefusal() {
    const params = [`from=${namespace}/three`, 'existing=flush'];
    expect(await run('restore', 'four', params, 1)).toMatch('does not match its checksum. The cluster is untouched.');
    expect(await on('four', contentOf)).toEqual(original);
  }

  beforeAll(async () => {
    const secret = (name: string, stringData: object) => ({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name, namespace },
      stringData,
    });
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    apply([
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels } },
      secret('passwords', { password }),
      secret('certificate', certificate),
      secret('bucket', credentials),
    ]);
    synth();
    await app.plan(['run', 'deploy', '--yes']);
    await on('three', (primaries) => fill(primaries, count));
    original = await on('three', contentOf);
    expect(original.keys).toBe(count);
  }, patience);

  test('keys come back equal from a claim, into 3 shards and into 4', expectRoundTrip, patience);

  test(
    'a damaged backup on a claim is refused',
    async () => {
      // The backup Job's own pod, with another command.
      const { spec } = get('job', 'three-backup', '-n', namespace).spec.template;
      spec.containers[0].command = [
        'sh',
        '-c',
        'printf x | dd of=$(echo /backups/*/three/*/shard-2.rdb) bs=1 seek=4 conv=notrunc',
      ];
      apply([{ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'damage', namespace }, spec }]);
      kubectl(['wait', '-n', namespace, 'pod/damage', '--for=jsonpath={.status.phase}=Succeeded', '--timeout=300s']);
      await expectRefusal();
    },
    patience,
  );

  test(
    'an upgrade takes a backup, waits for approval, rolls and verifies',
    async () => {
      const uids = () => podsOf('three').map(({ metadata }) => metadata.uid);
      const before = uids();
      synth({ three: { config: { 'tcp-backlog': 700 } } });
      const upgrade = app.start(['run', 'upgrade', '--yes', '--bundle', 'three']);
      await upgrade.prints('plan approve');
      expect(upgrade.output()).toMatch(`holds ${count} keys`);
      expect(uids()).toEqual(before);
      await app.plan(['approve', '--yes']);
      expect(await upgrade.ended).toEqual({ code: 0, output: expect.stringContaining('All 3 shards serve') });
      expect(uids().filter((uid) => before.includes(uid))).toEqual([]);
      expect(await on('three', contentOf)).toEqual(original);
    },
    patience,
  );

  describeWith(['OPSYNTH_TEST_SEAWEEDFS', 'OPSYNTH_TEST_RCLONE'], 'with an S3-compatible server', () => {
    test(
      'keys come back equal into 3 shards and into 4, and a damaged backup is refused',
      async () => {
        const server = await startS3('backups');
        const s3 = {
          bucket: 'backups',
          prefix: 'valkey',
          endpoint: server.endpoint,
          secretName: 'bucket',
          image: clientImage,
        };
        synth({ three: { backup: { s3, retention: 1, schedule: '0 0 29 2 *' } }, four: { backup: { s3 } } });
        await app.plan(['run', 'deploy', '--yes']);
        kubectl(['create', 'job', '-n', namespace, 'scheduled', '--from=cronjob/three-backup']);
        kubectl(['wait', '-n', namespace, 'job/scheduled', '--for=condition=Complete', '--timeout=600s']);
        await expectRoundTrip();

        const folder = `s3:backups/valkey/${namespace}/three`;
        const files = server.run(['lsf', '--recursive', '--files-only', folder]).trim().split('\n').sort();
        expect(files.map((file) => file.split('/')[1])).toEqual([
          'manifest',
          'shard-0.rdb',
          'shard-1.rdb',
          'shard-2.rdb',
        ]);
        server.run(['rcat', `${folder}/${files[3]}`], 'not a snapshot');
        await expectRefusal();
      },
      patience,
    );
  });
});
