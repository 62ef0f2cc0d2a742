import { Chart, Testing } from 'cdk8s';
import { Probe, Secret } from 'cdk8s-plus-28';
import { formatYaml } from '../../../lib/yaml/write';
import { Probes } from '../../../lib/store';
import { ValkeyCluster, ValkeyOperator } from '../../../lib/valkey';
import { storedQuantity } from '../../../lib/valkey/operator/api-defaults';
import { valkeyCrds } from '../../../lib/valkey/operator/release';
import { defineCluster, errorsOf, patchServer, predictedContainer, shell, specOf } from './support';

describe('the resource', () => {
  test('with the defaults', () => expect(defineCluster().app.synthYaml()).toMatchSnapshot());

  test('every field of the spec can be set', () => {
    const spec = specOf({
      image: 'valkey/valkey:9.1.0',
      imagePullSecrets: ['registry'],
      resources: { limits: { memory: '1Gi' } },
      workloadType: 'StatefulSet',
      persistence: { size: '1Gi' },
      terminationGracePeriodSeconds: 60,
      tls: { secretName: 'certificate' },
      podDisruptionBudget: { mode: 'Disabled' },
    });
    const fields = valkeyCrds()[0].spec.versions[0]?.schema?.openAPIV3Schema?.properties?.spec?.properties ?? {};
    expect(Object.keys(spec).sort()).toEqual(Object.keys(fields).sort());
    expect(spec.networking).toEqual({ tls: { certificate: { secretName: 'certificate' } } });
  });

  test('auth closes the default user, also beside other users', () => {
    expect(specOf({ auth: { secretName: 'login', key: 'main' }, users: [{ name: 'app' }] }).users).toEqual([
      { name: 'default', passwordSecret: { name: 'login', keys: ['main'] }, permissions: '+@all ~* &*' },
      { name: 'app' },
    ]);
    expect(specOf({ auth: 'none' }).users).toBeUndefined();
  });

  test('an entry for the default user narrows its rights and keeps its login', () => {
    const users = [{ name: 'default', commands: { allow: ['@read'] } }];
    expect(specOf({ users }).users).toEqual([
      { ...users[0], passwordSecret: { name: 'password', keys: ['password'] } },
    ]);
    expect(specOf({ users, auth: 'none' }).users).toEqual([{ ...users[0], nopass: true }]);
  });

  test.each([
    [{ image: 'example.com/exporter:1' }, true],
    [{ resources: { limits: { memory: '32Mi' } } }, true],
    [{ enabled: false, image: 'example.com/exporter:1' }, false],
    [false, false],
  ])('exporter %j is enabled: %s', (exporter, enabled) => {
    expect(specOf({ exporter }).exporter.enabled).toBe(enabled);
    expect(predictedContainer({ exporter }, 'metrics-exporter') !== undefined).toBe(enabled);
  });

  test('persistence turns the append-only file on, unless config says otherwise', () => {
    expect(specOf({ persistence: { size: 2 ** 30 } })).toMatchObject({
      persistence: { size: '1073741824' },
      config: { appendonly: 'yes' },
    });
    expect(specOf({ persistence: { size: '1Gi' }, config: { AppendOnly: false } }).config).toEqual({
      appendonly: 'no',
    });
  });

  test('config becomes text', () => {
    expect(specOf({ config: { maxclients: 500, save: '', 'cluster-enabled': true } }).config).toEqual({
      maxclients: '500',
      save: '""',
      'cluster-enabled': 'yes',
    });
  });

  test("spreading yields to the user's own", () => {
    const zone = { pinning: { zones: ['a', 'b'] } };
    const own = { maxSkew: 1, topologyKey: 'kubernetes.io/hostname', whenUnsatisfiable: 'ScheduleAnyway' };
    const scheduling = { zone, topologySpreadConstraints: [own] };
    expect(specOf({ scheduling }).scheduling).toEqual(scheduling);
  });

  test('fractions of a CPU become text, which the CRD needs', () => {
    const resources = { requests: { cpu: 0.5 } };
    const containers = [{ name: 'side', image: 'busybox:1.35', resources }];
    expect(
      JSON.stringify(specOf({ resources, exporter: { resources }, containers })).match(/"cpu":"0.5"/g),
    ).toHaveLength(3);
  });

  test('takes the Secrets and probes of cdk8s-plus', () => {
    const secret = Secret.fromSecretName(Testing.chart(), 'secret', 'shared');
    const spec = specOf({
      auth: { secretName: secret },
      tls: { secretName: secret },
      imagePullSecrets: [secret],
      users: [{ name: 'app', passwordSecret: { name: secret } }],
      probes: { liveness: Probe.fromCommand(['true']) },
    });
    expect(JSON.stringify(spec).match(/"shared"/g)).toHaveLength(4);
    expect(spec.containers[0].livenessProbe.exec).toEqual({ command: ['true'] });
  });

  test("works and fails under cdk8s's own App", () => {
    const synth = (props: object) => {
      const chart = new Chart(Testing.app(), 'shop');
      new ValkeyCluster(chart, 'sessions', { operator: ValkeyOperator.installed(), shards: 3, auth: 'none', ...props });
      return Testing.synth(chart);
    };
    expect(synth({})).toMatchObject([{ kind: 'ValkeyCluster', metadata: { name: 'sessions' } }]);
    expect(() => synth({ shards: 0 })).toThrow('shards is 0');
    expect(() => synth({ resources: { requests: { cpu: 2 }, limits: { cpu: 1 } } })).toThrow('requests.cpu');
  });

  test('gives clients their connection', () => {
    const passwordSecret = { name: 'password', key: 'password' };
    expect(defineCluster({ tls: { secretName: 'certificate' } }).cluster.connection).toEqual({
      host: 'valkey-sessions.shop.svc.cluster.local',
      port: 6379,
      tls: true,
      caSecret: { name: 'certificate', key: 'ca.crt' },
      passwordSecret,
      env: [
        { name: 'VALKEY_HOST', value: 'valkey-sessions.shop.svc.cluster.local' },
        { name: 'VALKEY_PORT', value: '6379' },
        { name: 'VALKEY_TLS', value: 'true' },
        { name: 'VALKEY_PASSWORD', valueFrom: { secretKeyRef: passwordSecret } },
      ],
    });
    expect(defineCluster({ auth: 'none' }).cluster.connection.env).toHaveLength(3);
  });
});

describe('containers and probes', () => {
  test('become one patch, in which containers win', () => {
    const { containers } = specOf({
      probes: { readiness: { periodSeconds: 2, failureThreshold: 5 } },
      ...patchServer({ readinessProbe: { periodSeconds: 3 }, env: [{ name: 'TZ', value: 'UTC' }] }),
    });
    expect(containers).toEqual([
      {
        name: 'server',
        readinessProbe: { periodSeconds: 3, failureThreshold: 5 },
        env: [{ name: 'TZ', value: 'UTC' }],
        securityContext: expect.objectContaining({ allowPrivilegeEscalation: false }),
      },
    ]);
  });

  test("timings alone keep the operator's script", () => {
    expect(predictedContainer({ probes: { readiness: { periodSeconds: 2 } } })?.readinessProbe).toMatchObject({
      exec: { command: ['/bin/sh', '-c', '/scripts/readiness-check.sh'] },
      periodSeconds: 2,
      timeoutSeconds: 2,
    });
  });

  test("a longer timeout also extends the script's own limit", () => {
    const { livenessProbe } = predictedContainer({ probes: { liveness: { timeoutSeconds: 20 } } }) ?? {};
    expect(livenessProbe?.exec?.command?.[2]).toBe('/scripts/liveness-check.sh 19');
  });

  test('a part of a handler is completed, since the CRD requires its port', () => {
    const containers = [{ name: 'metrics-exporter', livenessProbe: { httpGet: { path: '/' } } }];
    expect(specOf({ containers }).containers[1].livenessProbe).toEqual({ httpGet: { path: '/', port: 9121 } });
  });

  test("a variable comes after the operator's one that it names", () => {
    const { env = [] } = predictedContainer(patchServer({ env: [{ name: 'ADDRESS', value: '$(POD_IP):6379' }] })) ?? {};
    expect(env.slice(0, 2)).toMatchObject([{ name: 'POD_IP', valueFrom: {} }, { name: 'ADDRESS' }]);
  });

  test('our own defaults can be deleted or turned off', () => {
    const securityContext = { capabilities: null, readOnlyRootFilesystem: false };
    expect(predictedContainer(patchServer({ securityContext }))?.securityContext).toEqual({
      allowPrivilegeEscalation: false,
      readOnlyRootFilesystem: false,
    });
  });

  test('a sidecar is restricted unless it asks for more', () => {
    const securityOf = (securityContext?: object) =>
      predictedContainer({ containers: [{ name: 'side', image: 'busybox:1.35', securityContext }] }, 'side')
        ?.securityContext;
    expect(securityOf()).toEqual({ allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } });
    expect(securityOf({ privileged: true, runAsUser: 0 })).toEqual({
      privileged: true,
      runAsUser: 0,
      runAsNonRoot: false,
      capabilities: { drop: ['ALL'] },
    });
  });

  test.each([
    ['the ready-made checks', { probes: { readiness: Probes.storeReadiness(), liveness: Probes.storeLiveness() } }],
    [
      'a condition that lapses',
      { probes: { readiness: Probes.storeReadiness({ slots: true, giveUpAfterSeconds: 30 }) } },
    ],
    [
      'a probe that logs in',
      { probes: { readiness: shell('valkey-cli --user "$VALKEY_USER" config get port | grep 6') } },
    ],
    ['a plain ping of an open cluster', { auth: 'none', probes: { readiness: shell('valkey-cli ping') } }],
    [
      'a probe that takes either role',
      { auth: 'none', probes: { readiness: shell("valkey-cli role | grep -E 'master|slave'") } },
    ],
    [
      'a probe with a login of its own',
      patchServer({
        readinessProbe: shell('valkey-cli ping'),
        env: [{ name: 'VALKEYCLI_AUTH', valueFrom: { secretKeyRef: { name: 'password', key: 'password' } } }],
      }),
    ],
    ['further flags', patchServer({ args: ['--loglevel', 'verbose'] })],
    ['a zero that changes nothing', patchServer({ stdin: false, args: [], env: [{ name: 'EMPTY', value: '' }] })],
    ['the longest name', { name: 'a'.repeat(41) }],
    ['a longer name for Deployments', { name: 'a'.repeat(56), workloadType: 'Deployment' }],
  ])('accepts %s', (_, props) => expect(errorsOf(props)).toBe(''));
});

describe('the prediction', () => {
  test('of the default pod', () => expect(formatYaml(defineCluster().cluster.predictPod())).toMatchSnapshot());

  test('stays the same when the cluster is scaled, so that no pod restarts', () => {
    const [small, large] = [
      { shards: 1, replicas: 0 },
      { shards: 5, replicas: 2 },
    ].map((size) => defineCluster(size).cluster);
    expect(small?.predictPod()).toEqual(large?.predictPod());
  });

  test('differs by shard and member', () => {
    const { cluster } = defineCluster({
      persistence: { size: '1Gi' },
      scheduling: { zone: { pinning: { zones: ['a', 'b'] } } },
    });
    expect(cluster.predictPod(2, 1).spec).toMatchObject({
      nodeSelector: { 'topology.kubernetes.io/zone': 'b' },
      volumes: expect.arrayContaining([
        { name: 'data', persistentVolumeClaim: { claimName: 'valkey-sessions-2-1-data' } },
      ]),
    });
    expect(() => cluster.predictPod(3)).toThrow('shard is 3; use a whole number from 0 to 2');
  });

  test.each([
    [0.5, '500m'],
    ['1000m', '1'],
    ['1024Mi', '1Gi'],
    ['1.5Gi', '1536Mi'],
    ['2000M', '2G'],
    ['1e3', '1e3'],
    [1048576, '1048576'],
    ['0.0001', '1m'],
  ])('has the quantity %j as %j', (given, stored) => expect(storedQuantity(given)).toBe(stored));
});
