import { Chart, Testing } from 'cdk8s';
import { validate, ValkeyCluster, ValkeyOperator } from '../../../lib';
import { readSynthesizedFolder, readSynthesizedPlans } from '../../../lib/output/synthesized-folder';
import { captureWarnings, errorsOf, namesOf, newChart } from '../../support/objects';
import { temporaryFolder } from '../../support/temporary';

const warnings = captureWarnings();
const base = { shards: 3, replicas: 1, auth: { secretName: 'password' }, persistence: { size: '1Gi' } };
const createNamespace = { labels: { 'pod-security.kubernetes.io/enforce': 'restricted' } };
const s3 = { bucket: 'backups', secretName: 'keys' };

function synth(props) {
  const outdir = temporaryFolder();
  const { app, chart } = newChart({ outdir });
  new ValkeyCluster(chart, 'cache', { ...base, createNamespace, ...props });
  app.synth();
  const folder = readSynthesizedFolder(outdir);
  const objects = JSON.parse(JSON.stringify([...folder.objects.values()].map(({ object }) => object)));
  const find = (kind: string, name: string) =>
    objects.find((each) => each.kind === kind && each.metadata.name === name);
  const podOf = (job: string) => find('Job', `cache-${job}`).spec.template;
  const envOf = (job: string) =>
    Object.fromEntries(
      podOf(job).spec.containers[0].env.map((each) => [each.name, each.value ?? each.valueFrom.secretKeyRef]),
    );
  const deployed = namesOf(folder.deployed.map(({ object }) => object));
  return { outdir, objects, deployed, find, podOf, envOf };
}

test.each([
  [{}, 'AWS'],
  [{ endpoint: 'https://storage.googleapis.com' }, 'GCS'],
  [{ endpoint: 'https://storage.europe-west3.rep.googleapis.com' }, 'GCS'],
  [{ endpoint: 'https://store' }, 'Other'],
  [{ endpoint: 'https://store', provider: 'Ceph' }, 'Ceph'],
])('a bucket with %j has the provider %s', (more, provider) => {
  expect(synth({ backup: { s3: { ...s3, ...more } } }).envOf('backup').RCLONE_CONFIG_STORE_PROVIDER).toBe(provider);
});

test.each([
  [{ provider: 'MinIO' }, [expect.stringContaining("did you mean 'Minio'?")]],
  [{ provider: 'Google' }, [expect.stringContaining('use one of AWS, GCS')]],
  [{ provider: 'Minio' }, []],
  [{ provider: 'Later', image: 'rclone/rclone:2' }, []],
])('a bucket with %j is warned of if rclone would not know its provider', (more, expected) => {
  synth({ backup: { s3: { ...s3, ...more } } });
  expect(warnings.filter((line) => line.startsWith('warning'))).toEqual(expected);
});

function errorsFor(props) {
  const { app, chart } = newChart();
  new ValkeyCluster(chart, 'cache', { ...base, ...props });
  return errorsOf(app);
}

test.each([undefined, false])('backup: %s adds nothing', (backup) => {
  expect(namesOf(synth({ backup }).objects).join()).not.toMatch(/backup|Job (?!cache-hand-over)/);
});

test('only the scripts, the claim and the schedule are deployed, also by the App of cdk8s', () => {
  const backup = { size: '2Gi', schedule: '@daily', timeZone: 'Europe/Paris' };
  const { deployed, find } = synth({ backup });
  const expected = ['ConfigMap cache-backup', 'PersistentVolumeClaim cache-backup', 'CronJob cache-backup'];
  const ours = (names: string[]) => names.filter((name) => /backup|Job/.test(name));
  expect(ours(deployed)).toEqual(expected);
  expect(find('CronJob', 'cache-backup').spec).toMatchObject({
    schedule: '@daily',
    timeZone: 'Europe/Paris',
    concurrencyPolicy: 'Forbid',
  });
  const chart = new Chart(Testing.app(), 'shop');
  new ValkeyCluster(chart, 'cache', { ...base, backup });
  expect(ours(namesOf(Testing.synth(chart)))).toEqual(expected);
});

test.each([false, true])('an upgrade is backup, roll and verify, with approval %s', (approval) => {
  const { outdir } = synth({ backup: { size: '1Gi', upgrade: { approval } } });
  const { plans } = [...readSynthesizedPlans(outdir).bundles.values()].find(({ name }) => name === 'cache');
  expect(
    plans.upgrade.phases.map((phase) => [phase.approval ?? false, phase.steps.flatMap(({ tasks }) => tasks)]),
  ).toEqual([
    [approval, ['rbac', 'backup-store', 'pre-upgrade']],
    [false, ['config', 'resources']],
    [false, ['verify']],
  ]);
});

test('an upgrade applies an account that was added to the store, ahead of the first Job', () => {
  const outdir = temporaryFolder();
  const { app, chart } = newChart({ outdir });
  const store = new ValkeyCluster(chart, 'cache', { ...base, backup: { size: '1Gi' } });
  store.addObject({ apiVersion: 'v1', kind: 'ServiceAccount', metadata: { name: 'backups' } });
  app.synth();
  const { plans, tasks } = [...readSynthesizedPlans(outdir).bundles.values()].find(({ name }) => name === 'cache');
  const [first] = plans.upgrade.phases[0].steps;
  expect(first.tasks.flatMap((name) => tasks[name].resources)).toContain('/ServiceAccount/shop/backups');
});

test.each([{ size: '1Gi' }, { s3: { ...s3, caSecretName: 'authority' } }])(
  'the Jobs for %j pass the restricted level',
  (store) => {
    const { objects } = synth({ backup: { ...store, schedule: '@daily' }, tls: { secretName: 'certificate' } });
    expect(objects.filter(({ kind }) => kind === 'Job')).toHaveLength(6);
    expect(validate(objects).filter(({ object }) => /Job/.test(JSON.stringify(object)))).toEqual([]);
    expect(warnings).toEqual([]);
  },
);

const mirrored = [{ name: 'server', image: 'mirror/valkey:9.1.1' }];

test.each([
  {},
  { image: 'valkey/valkey:9.0.1' },
  { containers: mirrored },
  { containers: [{ name: 'server', image: 'valkey/valkey:9.0.1' }], podTemplate: { spec: { containers: mirrored } } },
])("the Jobs run the servers' image with %j", (props) => {
  const { find, podOf } = synth({ ...props, backup: { size: '1Gi' } });
  expect(podOf('restore').spec.containers[0].image).toBe(
    find('StatefulSet', 'cache-0').spec.template.spec.containers[0].image,
  );
});

test('a Job passes the NetworkPolicy, and the Service does not select it', () => {
  const { find, podOf } = synth({ backup: { size: '1Gi' }, networkPolicy: { clients: [] } });
  const { labels } = podOf('backup').metadata;
  expect(labels).toMatchObject(find('NetworkPolicy', 'cache').spec.ingress[1].from[0].podSelector.matchLabels);
  expect(labels).not.toMatchObject(find('Service', 'cache').spec.selector);
});

test('a bucket is reached with the keys of a Secret, or else with an account', () => {
  const withKeys = synth({ backup: { s3: { ...s3, prefix: '/a//b/', endpoint: 'http://store:9000' } } });
  expect(withKeys.envOf('backup')).toMatchObject({
    STORE: 'store:backups/a/b',
    RCLONE_CONFIG_STORE_ENDPOINT: 'http://store:9000',
    RCLONE_CONFIG_STORE_SECRET_ACCESS_KEY: { name: 'keys', key: 'AWS_SECRET_ACCESS_KEY' },
  });
  expect(withKeys.envOf('backup')).not.toHaveProperty('RCLONE_CONFIG_STORE_ENV_AUTH');
  expect(withKeys.deployed.join()).not.toMatch('PersistentVolumeClaim');
  const withAccount = synth({ backup: { s3: { bucket: 'backups', serviceAccountName: 'writer' } } });
  expect(withAccount.podOf('backup').spec.serviceAccountName).toBe('writer');
  expect(withAccount.envOf('backup').RCLONE_CONFIG_STORE_ENV_AUTH).toBe('true');
});

test('with an operator, the Jobs use its Service and image, and can log in as another user', () => {
  const users = [
    { name: 'default', commands: { allow: ['@read'] } },
    { name: 'keeper', permissions: '+@all ~*' },
  ];
  const props = { operator: ValkeyOperator.installed(), users };
  const { envOf, podOf } = synth({ ...props, backup: { size: '1Gi', user: 'keeper' } });
  expect(envOf('restore')).toMatchObject({
    VALKEY_HOST: 'valkey-cache.shop.svc',
    VALKEY_USER: 'keeper',
    VALKEYCLI_AUTH: { name: 'cache-users', key: 'keeper' },
  });
  expect(podOf('restore').spec.containers[0].image).toBe('valkey/valkey:9.0.0');
  expect(warnings.join()).not.toMatch('backup.user');
  synth({ ...props, backup: { size: '1Gi' } });
  expect(warnings.join()).toMatch(/backup\.user.*narrowed/);
});

test('resources and podTemplate change the Jobs', () => {
  const resources = { limits: { memory: '2Gi' } };
  const { spec } = synth({ backup: { s3, resources, podTemplate: { spec: { priorityClassName: 'low' } } } }).podOf(
    'restore',
  );
  expect(spec).toMatchObject({
    priorityClassName: 'low',
    containers: [{ resources }],
    initContainers: [{ resources }],
  });
});

test.each([
  [true, /backup: use \{ size/],
  [{}, /backup: say where backups go/],
  [{ size: '1Gi', s3 }, /it has size and s3/],
  [{ size: 'big' }, /backup\.size is 'big'/],
  [{ size: '1Gi', retension: 3 }, /backup\.retension.*retention/],
  [{ size: '1Gi', retention: 0 }, /backup\.retention is 0/],
  [{ size: '1Gi', schedule: '0 25 * * *' }, /backup\.schedule.*not a valid hour/],
  [{ size: '1Gi', timeZone: 'UTC' }, /backup\.timeZone.*without schedule/],
  [{ size: '1Gi', user: 'nobody' }, /backup\.user is 'nobody'.*no such entry/],
  [{ size: '1Gi', upgrade: { minKeysPercent: 101 } }, /minKeysPercent is 101/],
  [{ size: '1Gi', podTemplate: { spec: { containers: 'none' } } }, /backup\.podTemplate\.spec\.containers/],
  [{ s3: null }, /backup\.s3: use an object/],
  [{ s3: { bucket: 'backups' } }, /backup\.s3\.secretName/],
  [{ s3: { ...s3, bucket: 's3://backups' } }, /backup\.s3\.bucket/],
  [{ s3: { ...s3, provider: 'minio' } }, /backup\.s3\.provider is 'minio'/],
  [{ s3: { ...s3, prefix: 'a/../b' } }, /backup\.s3\.prefix/],
  [{ s3: { ...s3, endpoint: 'https://me:hunter2@store' } }, /^(?!.*hunter2).*backup\.s3\.endpoint/],
])('backup: %j is refused with one error', (backup, message) => {
  expect(errorsFor({ backup })).toEqual([expect.stringMatching(message)]);
});

test('a name may be as long as its CronJob allows', () => {
  const backup = { size: '1Gi', schedule: '@daily' };
  expect(errorsFor({ backup, name: 'a'.repeat(45) })).toEqual([]);
  expect(errorsFor({ backup, name: 'a'.repeat(46) })).toEqual([expect.stringMatching('at most 45 characters')]);
});

const resources = { limits: { memory: 'much' } };

test.each([
  [{ backup: { size: 'big', user: 'nobody', resources } }, ['backup.size', 'backup.user', 'backup.resources']],
  [{ backup: { size: '1Gi', s3, podTemplate: { spec: { node: 'a' } } } }, ['backup:', 'backup.podTemplate']],
  [
    { backup: { s3: {}, schedule: '@daily', resources }, name: 'a'.repeat(46) },
    ['s3.bucket', 's3.secretName', '45 characters', 'backup.resources'],
  ],
  [{ migrateFrom: { host: 1, targetUser: 'nobody', resources } }, ['From.host', 'From.targetUser', 'From.resources']],
])("each mistake in a Job's props is reported, whatever else is wrong: %j", (props, parts) => {
  expect(errorsFor(props)).toEqual(parts.map((part) => expect.stringContaining(part)));
});
