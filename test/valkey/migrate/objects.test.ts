import { Valkey, ValkeyCluster } from '../../../lib';
import { readSynthesizedFolder } from '../../../lib/output/synthesized-folder';
import { migrationScripts } from '../../../lib/valkey/migrate/scripts';
import { captureWarnings, errorsOf, newChart } from '../../support/objects';
import { temporaryFolder } from '../../support/temporary';

captureWarnings();
const createNamespace = { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } };
const host = 'redis-master.old.svc';

describe.each([
  { kind: Valkey, base: { replicas: 1 } },
  { kind: ValkeyCluster, base: { shards: 3 } },
])('migrateFrom on a $kind.name', ({ kind, base }) => {
  function declare(props, outdir?: string) {
    const { app, chart } = newChart({ outdir });
    new kind(chart, 'cache', { ...base, auth: { secretName: 'password' }, createNamespace, ...props });
    return app;
  }

  function synth(props) {
    const outdir = temporaryFolder();
    declare(props, outdir).synth();
    const folder = readSynthesizedFolder(outdir);
    const objects = JSON.parse(JSON.stringify([...folder.objects.values()].map(({ object }) => object)));
    const job = objects.find((each) => each.kind === 'Job' && each.metadata.name === 'cache-migrate');
    const pod = job?.spec.template.spec;
    const variables = pod?.containers[0].env ?? [];
    const env = Object.fromEntries(variables.map((each) => [each.name, each.value ?? each.valueFrom.secretKeyRef]));
    return { deployed: folder.deployed.map(({ object }) => object), job, pod, env };
  }

  test('changes nothing that is deployed', () => {
    const [plain, moving] = [synth({}), synth({ migrateFrom: { host } })];
    expect(plain.job).toBeUndefined();
    expect(moving.deployed).toEqual(plain.deployed);
    expect(moving.env).toMatchObject({ SOURCE_HOST: host, SOURCE_PORT: '6379', FOLLOW: 'false' });
    expect(moving.env).not.toHaveProperty('SOURCE_PASSWORD');
    expect(moving.job.spec).toMatchObject({ backoffLimit: 0, activeDeadlineSeconds: 3600 });
  });

  test('follows with no deadline, also beside backup', () => {
    const { job, pod } = synth({ migrateFrom: { host, follow: true }, backup: { size: '1Gi' } });
    expect(job.spec.activeDeadlineSeconds).toBeUndefined();
    expect(job.metadata.annotations).toMatchObject({ 'opsynth.dev/finish-script': '/scripts/finish.sh' });
    expect(pod.containers[0].readinessProbe.exec.command).toContain('/work/following');
  });

  test("gives a Sentinel the source's login, unless it has its own", () => {
    const source = {
      host,
      auth: { secretName: 'old', key: 'redis-password' },
      user: '$(me)',
      tls: { secretName: 'ca' },
    };
    const secret = { name: 'old', key: 'redis-password' };
    const { env, pod } = synth({ migrateFrom: { ...source, sentinel: { primaryName: 'mymaster' } } });
    expect(env).toMatchObject({ SOURCE_PORT: '26379', SOURCE_USER: '$$(me)', SOURCE_PASSWORD: secret });
    expect(env).toMatchObject({ SENTINEL_PRIMARY: 'mymaster', SENTINEL_USER: '$$(me)', SENTINEL_PASSWORD: secret });
    expect(pod.volumes).toContainEqual({ name: 'source-tls', secret: { secretName: 'ca' } });
    const open = synth({ migrateFrom: { ...source, sentinel: { primaryName: 'mymaster', auth: 'none' } } });
    expect(Object.keys(open.env).filter((name) => name.startsWith('SENTINEL'))).toEqual(['SENTINEL_PRIMARY']);
  });

  test.each([
    [{}, 'migrateFrom.host'],
    [host, 'migrateFrom'],
    [{ host: 'redis://:hunter2@redis:6379' }, 'the port goes in port'],
    [{ host: '-x' }, 'migrateFrom.host'],
    [{ host, port: 0 }, 'migrateFrom.port'],
    [{ host, auth: 'hunter2' }, 'migrateFrom.auth'],
    [{ host, password: 'hunter2' }, 'put it in a Secret'],
    [{ host, tls: true }, 'migrateFrom.tls'],
    [{ host, sentinel: {} }, 'migrateFrom.sentinel.primaryName'],
    [{ host, targetUser: 'nobody' }, 'users has no such entry'],
    [{ host, resources: { limits: { memory: 'much' } } }, 'migrateFrom.resources.limits.memory'],
  ])('refuses %j', (migrateFrom, words) => {
    const errors = String(errorsOf(declare({ migrateFrom })));
    expect(errors).toMatch(words);
    expect(errors).not.toMatch('hunter2');
  });
});

test('the ConfigMap has every script that another one reads', () => {
  const scripts = migrationScripts();
  const read = Object.values(scripts).flatMap((text) =>
    [...text.matchAll(/\$scripts\/([\w.-]+)/g)].map(([, name]) => name),
  );
  // Only a restore calls the function that reads keys.lua.
  expect([...new Set(read)].filter((name) => !(name in scripts))).toEqual(['keys.lua']);
});
