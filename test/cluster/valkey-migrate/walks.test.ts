import { Valkey, ValkeyCluster } from 'opsynth';
import { describeOnCluster, kubectl } from '../../support/kubectl';
import { compare, contentOf, differences } from '../../valkey/migrate/checker';
import { fill } from '../../valkey/migrate/sample';
import { startWriter } from '../../valkey/migrate/writers';
import { selfSigned } from '../valkey-operator/stand-ins';
import { auth, movingApp, password } from './support';

jest.setTimeout(900_000);

const count = 10_000;
const open = { auth: 'none', exporter: false } as const;
const closed = { auth, exporter: false, tls: { secretName: 'certificate' }, persistence: { size: '1Gi' } };

function walks() {
  let certificate: ReturnType<typeof selfSigned>;
  const secrets = () => ({ certificate: (certificate ??= selfSigned('new')) });
  const secured = () => ({ password, tls: { ca: certificate['ca.crt'], servername: 'new' } });

  describe('a ValkeyCluster', () => {
    const app = movingApp('walk-cluster', secrets);
    const migrate = (code = 0, ...flags: string[]) => app.plan(['run', 'migrate', '--yes', ...flags], code);

    test('gets a password, TLS and volumes, although its first move is killed', async () => {
      app.synth((chart) => {
        const { host } = new ValkeyCluster(chart, 'old', { ...open, shards: 2 }).connection;
        new ValkeyCluster(chart, 'new', { ...closed, shards: 3, migrateFrom: { host, follow: true } });
      });
      await app.plan(['run', 'deploy', '--yes']);
      const source = [0, 1].map((shard) => app.connect(`old-${shard}-0`, {}));
      const target = [0, 1, 2].map((shard) => app.connect(`new-${shard}-0`, secured()));
      await fill(source, count);
      const killPod = () => kubectl(['delete', 'pod', '-n', app.namespace, '-l', 'job-name=new-migrate']);
      const writer = startWriter(source, 20);

      const watched = app.start(['run', 'migrate', '--yes']);
      await watched.prints('waiting for approval');
      const late = app.start(['approve', '--ask']);
      await late.prints('[y/N]');
      killPod();
      expect(await watched.ended).toMatchObject({ code: 1, output: expect.stringMatching(/follow\/copy: failed/) });
      late.type('y\n');
      expect(await late.ended).toMatchObject({ code: 1, output: expect.stringContaining('is no longer waiting') });

      const unwatched = app.start(['run', 'migrate', '--yes']);
      await unwatched.prints('waiting for approval');
      unwatched.kill();
      await unwatched.ended;
      const run = app.start(['run', 'migrate', '--yes']);
      await run.prints('follow: | ');
      expect(run.output()).not.toMatch('follow/copy: started');

      const acknowledged = await app.cutOver(run, writer);
      const moved = await contentOf(target);
      expect(acknowledged.filter((name) => !moved.has(name))).toEqual([]);
      expect(differences(await contentOf(source), moved)).toEqual([]);
      expect(await migrate(1)).toMatch('pass --param existing=flush');
    });
  });

  describe('a Valkey', () => {
    const app = movingApp('walk-valkey', secrets);

    test('gets a password, TLS, volumes and a replica, and can go back', async () => {
      app.synth((chart) => {
        const { tls } = closed;
        const back = { host: 'new-sentinel', sentinel: { primaryName: 'new' }, auth, tls, follow: true };
        const { host } = new Valkey(chart, 'old', { ...open, migrateFrom: back }).connection;
        new Valkey(chart, 'new', { ...closed, replicas: 1, migrateFrom: { host, follow: true } });
      });
      await app.plan(['run', 'deploy', '--yes']);
      const source = [app.connect('old-0', {})];
      await fill(source, count);
      const writer = startWriter(source, 20);
      const run = app.start(['run', 'migrate', '--yes', '--bundle', 'new']);
      await run.prints('follow: | ');
      await app.cutOver(run, writer);
      const servers = [0, 1].map((index) => app.connect(`new-${index}`, secured()));
      for (const server of servers) expect(await compare(source, [server])).toEqual([]);

      const back = app.start(['run', 'migrate', '--yes', '--bundle', 'old', '--param', 'existing=flush']);
      await back.prints('follow: | ');
      await Promise.any(servers.map((server) => server.set('later', 1)));
      await app.cutOver(back, { stop: async () => [] });
      expect(await source[0].get('later')).toBe('1');
      expect(await compare([servers[0]], source)).toEqual([]);
    });
  });
}

describeOnCluster('a walk through migrate', walks, ['OPSYNTH_TEST_SOAK']);
