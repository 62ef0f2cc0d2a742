import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import Client from 'iovalkey';
import { Valkey, ValkeyCluster } from 'opsynth';
import { apply, describeOnCluster, get } from '../../support/kubectl';
import { secretsIn } from '../../support/objects';
import { setting } from '../../support/settings';
import { contentOf, fill, wipe } from '../../valkey/backup/keys';
import { startMinio } from '../../valkey/backup/minio';
import { testApp } from '../plan-support';
import { loadImage } from '../valkey-operator/stand-ins';

jest.setTimeout(600_000);

const count = 2000;
const password = `it's a "secret" $HOME`;
const primaries = { one: ['one-0'], two: ['two-0-0', 'two-1-0'] };
type Store = keyof typeof primaries;

function jobs() {
  const app = testApp('minio');
  const { namespace } = app;
  const folderOf = (store: string) => `production/${namespace}/${store}`;
  let server: Awaited<ReturnType<typeof startMinio>>;

  const synth = (changes = {}) =>
    app.synth((chart) => {
      const bucket = { bucket: 'backups', prefix: 'production', endpoint: server.endpoint, provider: 'Minio' };
      const s3 = { ...bucket, secretName: 'keys', caSecretName: 'authority', ...changes };
      const image = process.env.OPSYNTH_TEST_VALKEY_IMAGE;
      const common = { auth: { secretName: 'password' }, image, exporter: false, backup: { s3, retention: 1 } };
      new Valkey(chart, 'one', common);
      new ValkeyCluster(chart, 'two', { ...common, shards: 2 });
    });

  const run = (plan: string, store: Store, params: string[] = [], code = 0) =>
    app.plan(['run', plan, '--yes', '--bundle', store, ...params.flatMap((each) => ['--param', each])], code);

  async function on<T>(store: Store, action: (clients: Client[]) => Promise<T>) {
    const hosts = primaries[store].map((pod) => get('pod', pod, '-n', namespace).status.podIP);
    const clients = hosts.map((host) => new Client({ host, password, retryStrategy: null }));
    return action(clients).finally(() => clients.forEach((client) => client.disconnect()));
  }

  beforeAll(async () => {
    // Pods reach the test's processes at the address of the local cluster's node.
    const { address } = get('nodes').items[0].status.addresses.find(({ type }) => type === 'InternalIP');
    server = await startMinio(address, Object.keys(primaries).map(folderOf));
    loadImage('docker.io/rclone/rclone:1.73.3', setting('OPSYNTH_TEST_RCLONE'));
    const secrets = secretsIn(namespace, {
      password: { password },
      keys: { AWS_ACCESS_KEY_ID: server.accessKey, AWS_SECRET_ACCESS_KEY: server.secretKey },
      authority: { 'ca.crt': readFileSync(server.authority, 'utf8') },
    });
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    apply([{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels } }, ...secrets]);
    synth();
    await app.plan(['run', 'deploy', '--yes']);
  });

  test.each<Store>(['one', 'two'])('%s is backed up, listed and restored', async (store) => {
    await on(store, (clients) => fill(clients, count));
    const original = await on(store, contentOf);
    const [, name] = new RegExp(`Backup (\\w+) holds ${count} keys`).exec(await run('backup', store));
    expect(server.mc(`stat own/backups/${folderOf(store)}/${name}/shard-0.rdb`)).toContain('SSE-KMS');
    expect(await run('list-backups', store)).toContain(`${name}  ${count} keys`);
    await on(store, wipe);
    expect(await run('restore', store)).toContain(`Restored ${count} keys`);
    expect(await on(store, contentOf)).toEqual(original);
  });

  test('a snapshot that goes in parts is stored, and replaces the last', async () => {
    // rclone compares the parts' ETag only from 200 MiB up to 256.
    await on('one', async ([client]) => {
      await client.config('SET', 'rdbcompression', 'no');
      const value = randomBytes(2 ** 20);
      for (let index = 0; index < 210; index++) await client.set(`large:${index}`, value);
    });
    expect(await run('backup', 'one')).toContain(`holds ${count + 210} keys`);
    expect(await run('list-backups', 'one')).toContain(`Backups of ${namespace}/one: 1`);
  });

  test('a folder outside the policy is refused, with the reason', async () => {
    expect(await run('list-backups', 'one', [`from=${namespace}/other`], 1)).toMatch(/AccessDenied.*Could not list/s);
  });

  test('without the authority, the endpoint is refused, with the reason', async () => {
    synth({ caSecretName: undefined });
    expect(await run('list-backups', 'one', [], 1)).toMatch(/unknown authority.*Could not list/s);
  });
}

describeOnCluster('Jobs with a bucket over HTTPS, with SSE-KMS and a policy for their folders', jobs, [
  'OPSYNTH_TEST_MINIO',
  'OPSYNTH_TEST_RCLONE',
]);
