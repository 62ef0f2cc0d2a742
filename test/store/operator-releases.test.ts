import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { Manifest, Redis, RedisCluster, RedisOperator, ValkeyCluster, ValkeyOperator } from '../../lib';
import { declarationsOf } from '../../lib/compile/declarations';
import { redisReleases } from '../../lib/redis/release';
import { valkeyReleases } from '../../lib/valkey/operator/release';
import { dangersOf } from '../diff/support';
import { crdDifferences, readYamlFolder } from '../support/crd-comparison';
import { captureWarnings, errorsOf, newChart } from '../support/objects';
import { describeWith, setting } from '../support/settings';
import { temporaryFolder } from '../support/temporary';

const warnings = captureWarnings();
const auth = { secretName: 'password' };
const tls = { secretName: 'certs' };
const [oldValkey, newValkey] = valkeyReleases;
const plain = (value) => JSON.parse(JSON.stringify(value));
const ofKind = (objects, kind: string) => plain(objects.filter((object) => object.kind === kind));
const managerOf = (objects) => ofKind(objects, 'Deployment')[0].spec.template.spec.containers[0];

function valkey(release, props = {}, { isInstalled = false } = {}) {
  const { app, chart } = newChart();
  const operator = isInstalled
    ? ValkeyOperator.installed({ release })
    : new ValkeyOperator(chart, 'operator', { release, watchNamespaces: ['shop'] });
  const [cluster] = ['sessions', 'carts'].map(
    (name) => new ValkeyCluster(chart, name, { operator, auth, shards: 3, tls, ...props }),
  );
  return { app, chart, cluster };
}

const filesOf = (objects: object[], version = '0.9.0') => ({
  version,
  paths: [temporaryFolder({ 'install.yaml': objects.map((each) => JSON.stringify(each)).join('\n---\n') })],
});

describe('a known release of valkey-operator', () => {
  test.each([
    [undefined, 'v0.5.0', { certificate: tls }],
    ['v0.5.0', 'v0.5.0', { certificate: tls }],
    ['main-c33988f', 'c33988f', { certificates: { server: tls } }],
  ])('%s has its own image and TLS fields, and the same pod', (release, tag, written) => {
    const { app, cluster } = valkey(release);
    const objects = app.synthObjects();
    expect(managerOf(objects).image).toBe(`ghcr.io/valkey-io/valkey-operator:${tag}`);
    expect(ofKind(objects, 'ValkeyCluster')[0].spec.networking).toEqual({ tls: written });
    expect(cluster.predictPod()).toEqual(valkey(undefined).cluster.predictPod());
    expect(ofKind(valkey(release, {}, { isInstalled: true }).app.synthObjects(), 'ValkeyCluster')).toEqual(
      ofKind(objects, 'ValkeyCluster'),
    );
    expect(warnings).toEqual([]);
  });

  test.each([false, true])('a wrong name is one error (installed elsewhere: %s)', (isInstalled) => {
    expect(errorsOf(valkey('v0.8.0', {}, { isInstalled }).app)).toEqual([
      expect.stringMatching(/release is 'v0.8.0'; .*give { version, paths }/),
    ]);
  });
});

describe('an upgrade whose CRD drops a field in use', () => {
  const handWritten = {
    apiVersion: 'valkey.io/v1alpha1',
    kind: 'ValkeyCluster',
    metadata: { name: 'old', namespace: 'shop' },
    spec: { shards: 3, networking: { tls: { certificate: tls } } },
  };

  test('stops the synth', () => {
    const errorsUnder = (release: string) => {
      const { app, chart } = valkey(release);
      new Manifest(chart, 'old', handWritten);
      return errorsOf(app);
    };
    expect(errorsUnder('v0.5.0')).toEqual([]);
    expect(errorsUnder('main-c33988f').join()).toMatch(/spec.networking.tls.certificate\b.*'certificates'/);
  });

  test('stops the synth of a cluster that is written for another release than the app installs', () => {
    const { app, chart } = valkey('main-c33988f');
    new ValkeyCluster(chart, 'old', { operator: ValkeyOperator.installed(), auth, shards: 3, tls });
    expect(errorsOf(app).join()).toMatch(/shop\/old.*spec.networking.tls.certificate\b/);
  });

  test('is impossible in a diff, unless the resource changes with it', () => {
    const before = [...oldValkey.crds(), handWritten];
    expect(dangersOf(before, [...newValkey.crds(), handWritten])).toEqual([
      expect.stringContaining(
        'impossible: it drops spec.networking.tls.certificate, which is still used by ValkeyCluster shop/old',
      ),
    ]);
    const moved = { ...handWritten, spec: { shards: 3, networking: { tls: { certificates: { server: tls } } } } };
    expect(dangersOf(before, [...newValkey.crds(), moved]).filter((each) => each.startsWith('impossible'))).toEqual([]);
  });

  test('so is a version that is no longer served, but not a field that was never known', () => {
    const [crd] = oldValkey.crds();
    const [version] = crd.spec.versions;
    const withVersions = (...versions) => ({ ...crd, spec: { ...crd.spec, versions } });
    const next = { ...version, name: 'v1', storage: false };
    expect(dangersOf([crd, handWritten], [withVersions({ ...version, served: false }, next), handWritten])).toEqual([
      expect.stringContaining('it drops valkey.io/v1alpha1'),
    ]);
    const misspelt = { ...handWritten, spec: { shards: 3, replica: 1 } };
    expect(dangersOf([crd, misspelt], [withVersions(version, next), misspelt])).toEqual([]);
  });
});

describe("a release from the user's files", () => {
  const role = (name: string, rules: object[]) => ({
    apiVersion: 'rbac.authorization.k8s.io/v1',
    kind: 'ClusterRole',
    metadata: { name },
    rules,
  });
  const status = { apiGroups: ['valkey.io'], resources: ['valkeyclusters/status'], verbs: ['update'] };
  const core = (...resources: string[]) => ({ apiGroups: [''], resources, verbs: ['list'] });

  test.each([false, true])('warns once, and predicts nothing (installed elsewhere: %s)', (isInstalled) => {
    const { app, cluster } = valkey(filesOf(newValkey.crds()), {}, { isInstalled });
    app.synthObjects();
    expect(warnings.filter((line) => line.includes('shop/'))).toEqual([
      expect.stringMatching(/does not know v0.9.0.*not predicted.*unknown-operator-release/),
    ]);
    expect(() => cluster.predictPod()).toThrow('a release of the operator that opsynth knows');
  });

  test("installs their CRDs and the operator's role, under the image of the version", () => {
    const roles = [role('manager', [status, core('pods', 'nodes')]), role('viewer', [{ ...status, verbs: ['get'] }])];
    const objects = valkey(filesOf([...newValkey.crds(), ...roles], 'v0.9.1')).app.synthObjects();
    const rulesOf = (kind: string, name: string) =>
      ofKind(objects, kind).find((each) => each.metadata.name === name).rules;
    expect(ofKind(objects, 'CustomResourceDefinition')).toEqual(plain(newValkey.crds()));
    expect(managerOf(objects).image).toBe('ghcr.io/valkey-io/valkey-operator:v0.9.1');
    expect(rulesOf('Role', 'operator')).toEqual([status, core('pods')]);
    expect(rulesOf('ClusterRole', 'shop:operator')).toEqual([core('nodes')]);
    expect(warnings.join()).not.toContain('no role');
  });

  test.each([
    [oldValkey, 'certificate'],
    [newValkey, 'certificates'],
  ])('writes the TLS field that their CRDs have', (release, field) => {
    const [{ spec }] = ofKind(valkey(filesOf(release.crds())).app.synthObjects(), 'ValkeyCluster');
    expect(Object.keys(spec.networking.tls)).toEqual([field]);
  });

  test('holds our props to their CRDs', () => {
    const crds = plain(newValkey.crds());
    const fields = crds[0].spec.versions[0].schema.openAPIV3Schema.properties.spec.properties;
    fields.shards.minimum = 4;
    delete fields.terminationGracePeriodSeconds;
    const errors = errorsOf(valkey(filesOf(crds), { terminationGracePeriodSeconds: 60 }, { isInstalled: true }).app);
    expect(errors.filter((line) => line.includes('sessions')).sort()).toEqual([
      expect.stringContaining('shop/sessions: shards is 3'),
      expect.stringContaining('shop/sessions: terminationGracePeriodSeconds'),
    ]);
  });

  test.each([
    ['no version', () => ({ paths: ['a'] }), 'release.version: this is required'],
    [
      'no such file',
      () => ({ version: '1.0.0', paths: ['/no/such.yaml'] }),
      'release.paths: /no/such.yaml: there is no such file',
    ],
    ['a missing CRD', () => filesOf(newValkey.crds().slice(0, 1)), 'there is no CRD for valkey.io/ValkeyNode'],
    [
      'two releases',
      () => filesOf([...newValkey.crds(), oldValkey.crds()[0]]),
      'install.yaml:5: there is another CRD for ValkeyCluster',
    ],
    ['half a CRD', () => filesOf([{ ...newValkey.crds()[0], spec: {} }]), 'install.yaml:1: this CRD lacks'],
  ])('refuses %s', (_, release, message) => {
    expect(errorsOf(valkey(release()).app)).toEqual([expect.stringContaining(message)]);
  });

  test('a backup needs the image', () => {
    const props = { persistence: { size: '1Gi' }, backup: { size: '1Gi' } };
    expect(errorsOf(valkey(filesOf(newValkey.crds()), props).app).join()).toContain(
      "image: a backup must run the servers' own",
    );
  });
});

describe('redis-operator', () => {
  function redis(release, props = { image: 'example.com/redis-operator:1' } as object) {
    const { app, chart } = newChart();
    const operator = new RedisOperator(chart, 'operator', { release, ...props });
    const resource = new Redis(chart, 'cache', { operator, auth }).node.findChild('Resource') as Manifest;
    const predict = () => declarationsOf(resource).object.predict?.(resource.toJson());
    return { app, chart, operator, predict };
  }

  test('the later commit needs an image', () => {
    expect(errorsOf(redis('main-5dd04e1', {}).app)).toEqual([
      expect.stringContaining('publishes no image of main-5dd04e1'),
    ]);
    expect(errorsOf(redis('main-5dd04e1', { install: 'only-crds' }).app)).toEqual([]);
  });

  test('only the later commit is predicted to set REDISCLI_AUTH', () => {
    expect(JSON.stringify(redis(undefined).predict())).not.toContain('"name":"REDISCLI_AUTH"');
    expect(redis('main-5dd04e1').predict()[0].spec.template.spec.containers[0].env).toContainEqual({
      name: 'REDISCLI_AUTH',
      valueFrom: { secretKeyRef: { name: 'password', key: 'password' } },
    });
  });

  test('there our checks log in without the line end of a Secret', () => {
    const { app, chart, operator } = redis('main-5dd04e1');
    new RedisCluster(chart, 'sharded', { operator, auth });
    const objects = app.synthObjects();
    const [single, sharded] = ['Redis', 'RedisCluster'].map((kind) => ofKind(objects, kind)[0].spec);
    const folder = temporaryFolder({ 'redis-cli': '' });
    chmodSync(join(folder, 'redis-cli'), 0o755);
    const env = { PATH: `${folder}:/usr/bin:/bin`, REDIS_PASSWORD: 'word\n', REDISCLI_AUTH: 'word\n' };
    for (const { livenessProbe, readinessProbe } of [single, sharded.redisLeader, sharded.redisFollower]) {
      const [program, flag, script, ...rest] = livenessProbe.exec.command;
      const sent = spawnSync(program, [flag, `${script.split('\nask()')[0]}\nprintf %s "$REDISCLI_AUTH"`, ...rest], {
        env,
      });
      expect(String(sent.stdout)).toBe('word');
      expect(readinessProbe.exec.command[2]).toMatch(/^unset REDISCLI_AUTH\n/);
    }
  });

  test('takes a release from files', () => {
    const { app, predict } = redis(filesOf(redisReleases[0].crds(), '0.27.0'), {});
    expect(managerOf(app.synthObjects()).image).toBe('quay.io/opstree/redis-operator:v0.27.0');
    expect(predict()).toBeUndefined();
    expect(warnings.join()).toContain('so it gets the rights of main-5dd04e1');
  });
});

describeWith(['OPSYNTH_TEST_NEWEST_SOURCES'], "the newest releases beside their projects' source", () => {
  const operators = [
    { folder: 'valkey-operator', release: valkeyReleases.at(-1), Operator: ValkeyOperator },
    { folder: 'redis-operator', release: redisReleases.at(-1), Operator: RedisOperator },
  ];
  const inSource = (folder: string, path: string) =>
    join(setting('OPSYNTH_TEST_NEWEST_SOURCES'), folder, 'config', path);

  test.each(operators)('the CRDs of $folder differ in nothing but prose', ({ folder, release }) => {
    const theirs = readYamlFolder(inSource(folder, 'crd/bases')).map(({ object }) => object);
    expect(theirs).toHaveLength(release.crds().length);
    expect(release.crds().flatMap((ours, index) => crdDifferences(ours, theirs[index]))).toEqual([]);
  });

  test.each(operators)('$folder can be installed from its own files', ({ folder, Operator }) => {
    const { app, chart } = newChart();
    const release = { version: '9.0.0', paths: ['crd/bases', 'rbac'].map((path) => inSource(folder, path)) };
    const operator = new Operator(chart, 'operator', { release, watchNamespaces: ['shop'] });
    new (Operator === ValkeyOperator ? ValkeyCluster : RedisCluster)(chart, 'sessions', {
      operator,
      auth,
      shards: 3,
      tls,
    });
    const granted = ofKind(app.synthObjects(), 'Role').flatMap(({ rules }) =>
      rules.flatMap(({ resources }) => resources),
    );
    expect(granted).toContain('statefulsets');
    expect(warnings.join()).not.toContain('no role');
  });
});
