import Client from 'iovalkey';
import { Valkey, ValkeyCluster } from 'opsynth';
import { apply, describeOnCluster, eventually, get } from '../../support/kubectl';
import { secretsIn } from '../../support/objects';
import { contentOf, fill, wipe } from '../../valkey/backup/keys';
import { testApp } from '../plan-support';
import { selfSigned } from '../valkey-operator/stand-ins';

jest.setTimeout(1_200_000);

const count = 10_000;
const password = `it's a "secret" $HOME`;

function plans() {
  const app = testApp('valkey');
  const { namespace } = app;
  const certificate = selfSigned('one');
  const common = { auth: { secretName: 'password' }, exporter: false, persistence: { size: '1Gi' } };
  let original: Awaited<ReturnType<typeof contentOf>>;

  const synth = (config = {}) =>
    app.synth((chart) => {
      const tls = { secretName: 'certificate' };
      new Valkey(chart, 'one', { ...common, replicas: 1, tls, config, backup: { size: '1Gi' } });
      new ValkeyCluster(chart, 'two', { ...common, shards: 2, backup: { claimName: 'one-backup' } });
    });

  const run = (plan: string, store: string, params: string[] = [], code = 0) =>
    app.plan(['run', plan, '--yes', '--bundle', store, ...params.flatMap((each) => ['--param', each])], code);

  async function on<T>(store: 'one' | 'two', action: (primaries: Client[]) => Promise<T>) {
    const tls = { ca: certificate['ca.crt'], servername: 'one' };
    const addresses =
      store === 'one'
        ? [{ host: get('service', 'one', '-n', namespace).spec.clusterIP, tls }]
        : ['two-0-0', 'two-1-0'].map((pod) => ({ host: get('pod', pod, '-n', namespace).status.podIP }));
    // A scan that went on at another server after a failover would miss keys.
    const primaries = addresses.map((address) => new Client({ ...address, password, retryStrategy: null }));
    return action(primaries).finally(() => primaries.forEach((client) => client.disconnect()));
  }

  beforeAll(async () => {
    const secrets = secretsIn(namespace, { password: { password }, certificate });
    apply([{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } }, ...secrets]);
    synth();
    await app.plan(['run', 'deploy', '--yes']);
    await on('one', (primaries) => fill(primaries, count));
    original = await on('one', contentOf);
    expect(original.keys).toBe(count);
  });

  test('its backup restores into a cluster, and the backup of that cluster into it', async () => {
    expect(await run('backup', 'one')).toMatch(`holds ${count} keys`);
    expect(await run('restore', 'two', [`from=${namespace}/one`])).toMatch(`Restored ${count} keys`);
    expect(await on('two', contentOf)).toEqual(original);

    await run('backup', 'two');
    expect(await run('restore', 'one', [`from=${namespace}/two`], 1)).toMatch(`holds ${count} keys; pass`);
    await on('one', wipe);
    expect(await run('restore', 'one', [`from=${namespace}/two`])).toMatch(`Restored ${count} keys`);
    expect(await on('one', contentOf)).toEqual(original);
  });

  test('an upgrade takes a backup, rolls and verifies', async () => {
    synth({ 'tcp-backlog': 700 });
    expect(await run('upgrade', 'one')).toMatch(`with ${count - Math.floor(count / 3)} keys without expiry`);
    expect(await on('one', ([client]) => client.config('GET', 'tcp-backlog'))).toContain('700');
    expect(await eventually(() => on('one', contentOf))).toEqual(original);
  });
}

describeOnCluster("A Valkey's plans", plans, ['OPSYNTH_TEST_SOAK']);
