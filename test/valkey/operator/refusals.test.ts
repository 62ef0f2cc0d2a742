import { Probes } from '../../../lib/store';
import { ValkeyOperator } from '../../../lib/valkey';
import { defineCluster, errorsOf, patchServer, shell } from './support';

const sidecar = (patch: object) => ({ containers: [{ name: 'side', image: 'busybox:1.35', ...patch }] });
const tls = { secretName: 'certificate' };

test.each<[string, object, RegExp]>([
  [
    'a handler swap',
    { probes: { liveness: { tcpSocket: { port: 6379 } } } },
    /probes.liveness.tcpSocket: .*cannot swap a probe's handler/,
  ],
  [
    'a handler swap in a patch',
    { containers: [{ name: 'metrics-exporter', readinessProbe: shell('true') }] },
    /containers\[0\].readinessProbe.exec: .*its httpGet/,
  ],
  ['a probe that is turned off', { probes: { startup: false } }, /probes.startup: the operator cannot delete/],
  ['a null', patchServer({ livenessProbe: null }), /containers\[0\].livenessProbe: the operator cannot delete/],
  [
    'a deleted variable',
    patchServer({ env: [{ name: 'VALKEY_USER', $patch: 'delete' }] }),
    /env.VALKEY_USER: the operator cannot delete/,
  ],
  [
    'a replaced list',
    patchServer({ ports: [{ $patch: 'replace' }] }),
    /ports\[6379\/TCP\]: the operator cannot delete/,
  ],
  ['a deleted exporter', { containers: [{ name: 'metrics-exporter', $patch: 'delete' }] }, /set exporter: false/],
  ['a deleted server', patchServer({ $patch: 'delete' }), /removes the main container/],
  [
    'a zero',
    { probes: { readiness: { initialDelaySeconds: 0 } } },
    /initialDelaySeconds is 0; .* its 5 would stay; use 1/,
  ],
  [
    'a false',
    patchServer({ volumeMounts: [{ mountPath: '/config', readOnly: false }] }),
    /readOnly is false; the operator drops/,
  ],
  [
    'a value for a source',
    patchServer({ env: [{ name: 'POD_IP', value: '10.0.0.1' }] }),
    /POD_IP.value: .*keep its valueFrom/,
  ],
  [
    'a source for a value',
    patchServer({ env: [{ name: 'VALKEY_USER', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } }] }),
    /keep its value beside valueFrom/,
  ],
  [
    'UDP on the client port',
    patchServer({ ports: [{ containerPort: 6379, protocol: 'UDP' }] }),
    /merges ports by number alone/,
  ],
  ['two patches of one name', { containers: [{ name: 'server' }, { name: 'server' }] }, /has the same name/],
  ['a mistyped name', { containers: [{ name: 'sever', args: ['--x'] }] }, /did you mean 'server'/],
  [
    'a patch of an exporter that is off',
    { exporter: false, containers: [{ name: 'metrics-exporter', image: 'x:1' }] },
    /the exporter is off/,
  ],
  [
    'a new command',
    patchServer({ command: ['valkey-server'] }),
    /command: .*loses \/config\/valkey.conf.*add flags with args/,
  ],
  [
    'an unknown volume',
    sidecar({ volumeMounts: [{ name: 'logs', mountPath: '/logs' }] }),
    /'logs'; the pod has no such volume/,
  ],
  [
    'the TLS volume without TLS',
    patchServer({ volumeMounts: [{ name: 'tls-certs', mountPath: '/tls' }] }),
    /no such volume/,
  ],
  [
    'a mount on the ACL file',
    patchServer({ volumeMounts: [{ name: 'data', mountPath: '/config/users' }] }),
    /mounts the ACL file here/,
  ],
  [
    "a sidecar on the exporter's port",
    sidecar({ ports: [{ containerPort: 9121 }] }),
    /metrics-exporter listens on 9121/,
  ],
  ['a negative timing', { probes: { liveness: { periodSeconds: -1 } } }, /probes.liveness.periodSeconds is -1/],
  ['an undeclared port name', sidecar({ readinessProbe: { tcpSocket: { port: 'http' } } }), /no port of this name/],
  [
    'readiness on the cluster state',
    { probes: { readiness: shell('valkey-cli cluster info | grep cluster_state:ok') } },
    /cluster_state would deadlock/,
  ],
  [
    'a startup probe on the link',
    { probes: { startup: shell('valkey-cli info | grep master_link_status:up') } },
    /would deadlock/,
  ],
  [
    'a sidecar that waits for slots',
    sidecar({ readinessProbe: shell('check | grep cluster_slots_ok:16384') }),
    /would deadlock/,
  ],
  [
    'a ready-made check that waits',
    { probes: { readiness: Probes.storeReadiness({ clusterState: true }) } },
    /clusterState can deadlock/,
  ],
  [
    'a probe that does not log in',
    { probes: { readiness: { exec: { command: ['valkey-cli', 'ping'] } } } },
    /add --user/,
  ],
  [
    'a probe without TLS',
    { tls, probes: { readiness: shell('valkey-cli --user $VALKEY_USER ping') } },
    /add \$VALKEY_TLS_ARGS/,
  ],
  [
    'a command that probes may not run',
    { probes: { readiness: shell('valkey-cli --user $VALKEY_USER dbsize') } },
    /may not run DBSIZE/,
  ],
  [
    'readiness on a role',
    { auth: 'none', probes: { readiness: shell('valkey-cli role | grep -q master') } },
    /the role master would deadlock/,
  ],
  [
    'the state in other words',
    { auth: 'none', probes: { readiness: shell('valkey-cli CLUSTER INFO | grep -q ok') } },
    /would deadlock/,
  ],
  ['an old image in a patch', patchServer({ image: 'valkey/valkey:8.1' }), /containers\[0\].image is .*9.0 or later/],
  ['a name of 42', { name: 'a'.repeat(42) }, /at most 41 characters/],
  ['a name of 41 with 11 shards', { name: 'a'.repeat(41), shards: 11 }, /at most 40 characters/],
  ['a name with a dot', { name: 'a.b' }, /name is 'a.b'/],
  [
    'an overridden key',
    { config: { 'Cluster-Node-Timeout': 5000 } },
    /cluster-node-timeout is '5000'; the operator overrides this with 2000/,
  ],
  ['its old spelling', { config: { 'cluster-slave-validity-factor': 10 } }, /overrides this with 0/],
  ['a key that TLS overrides', { tls, config: { 'tls-auth-clients': 'yes' } }, /overrides this with optional/],
  ['another port', { config: { port: 7000 } }, /always connects to 6379/],
  [
    'init containers',
    { initContainers: [{ name: 'init', image: 'busybox:1.35' }] },
    /initContainers: .*no field for this/,
  ],
  ['a pod template', { podTemplate: {} }, /podTemplate: .*no field for this/],
  [
    'a namespace that is not watched',
    { operator: ValkeyOperator.installed({ watchNamespaces: ['other'] }) },
    /namespace is 'shop'; the operator watches only other/,
  ],
  [
    'a mistyped prop of the operator',
    { operator: ValkeyOperator.installed({ watchNamespace: [] } as object) },
    /did you mean 'watchNamespaces'/,
  ],
  [
    "a breach of the CRD's rules",
    { workloadType: 'Deployment', persistence: { size: '1Gi' } },
    /a Deployment gets no volume/,
  ],
  [
    'a pod that the server would refuse',
    { resources: { requests: { memory: '2Gi' }, limits: { memory: '1Gi' } } },
    /sessions: resources.requests.memory .*its operator's StatefulSet/,
  ],
])('%s stops the synth', (_, props, reason) => expect(errorsOf(props)).toMatch(reason));

test('an operator that is installed elsewhere still needs Kubernetes 1.31', () => {
  expect(errorsOf({}, '1.30')).toContain("needs Kubernetes >=1.31.0, and the app's target is 1.30");
});

test('all mistakes come in one report', () => {
  const report = errorsOf({ shards: 0, config: { dir: '/tmp' }, probes: { liveness: { grpc: { port: 1 } } } });
  expect(report).toMatch(/shop\/sessions: shards is 0[^]*config.dir[^]*probes.liveness.grpc/);
});

test.each([
  ['valkey-grace-period', { terminationGracePeriodSeconds: 5 }],
  ['valkey-open-user', { users: [{ name: 'guest', nopass: true }] }],
  ['valkey-sidecar-name', { containers: [{ name: 'servr', image: 'valkey/valkey:9.1.0' }] }],
])('warns of %s', (rule, props) => {
  const warn = jest.spyOn(console, 'warn').mockImplementation(() => undefined);
  defineCluster(props).app.synthObjects();
  expect(warn.mock.calls.join()).toContain(rule);
  warn.mockRestore();
});
