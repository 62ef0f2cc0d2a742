import { join } from 'node:path';
import { Manifest, Valkey } from 'opsynth';
import { describeOnCluster, eventually } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { contentOf, differences, keyCount } from '../../valkey/migrate/checker';
import { fill } from '../../valkey/migrate/sample';
import { startWriter } from '../../valkey/migrate/writers';
import { loadImage } from '../valkey-operator/stand-ins';
import { auth, movingApp } from './support';

const image = 'docker.io/opsynth/redis:1';
const count = 100_000;

function fromRedis() {
  const app = movingApp('from-redis');

  test('100,000 keys move under writes, and the cut-over loses none', async () => {
    const [newest] = setting('OPSYNTH_TEST_REDIS_RELEASES').split(':');
    loadImage(image, join(newest, 'redis-server'));
    app.synth((chart) => {
      const metadata = { name: 'redis', labels: { app: 'redis' } };
      const container = {
        name: 'redis',
        image,
        command: ['redis-server', '--save', '', '--repl-ping-replica-period', '1', '--requirepass', '$(PASSWORD)'],
        env: [{ name: 'PASSWORD', valueFrom: { secretKeyRef: { name: 'password', key: 'password' } } }],
      };
      new Manifest(chart, 'pod', { apiVersion: 'v1', kind: 'Pod', metadata, spec: { containers: [container] } });
      const spec = { selector: metadata.labels, ports: [{ port: 6379 }] };
      new Manifest(chart, 'service', { apiVersion: 'v1', kind: 'Service', metadata, spec });
      new Valkey(chart, 'cache', { auth, exporter: false, migrateFrom: { host: 'redis', auth, follow: true } });
    });
    await app.plan(['run', 'deploy', '--yes']);
    const source = await eventually(async () => {
      const client = app.connect('redis');
      await client.ping();
      return [client];
    });
    await fill(source, count);

    const writer = startWriter(source, 20);
    const run = app.start(['run', 'migrate', '--yes']);
    await run.prints('waiting for approval');
    await run.prints('follow: | ');
    const acknowledged = await app.cutOver(run, writer);
    expect(run.output()).toMatch(
      /^follow: \| .* s behind the source[^]*complete after .*: Moved and verified \d+ keys/m,
    );

    const moved = await contentOf([app.connect('cache-0')]);
    expect(keyCount(moved)).toBeGreaterThan(count + acknowledged.length);
    expect(acknowledged.filter((name) => !moved.has(name))).toEqual([]);
    expect(differences(await contentOf(source), moved)).toEqual([]);
  });
}

describeOnCluster('a move from Redis', fromRedis, ['OPSYNTH_TEST_REDIS_RELEASES']);
