import { validate } from '../../../lib/validate/validate';
import { clusterRole, configMap, objectOf, role, secret, service, warningsOn, workload } from './support';

const login = secret('login', { stringData: { password: 'hunter2' } });
const settings = configMap('settings', { data: { 'app.conf': '' } });
const reading = (valueFrom: object) => workload('web', { container: { env: [{ name: 'A', valueFrom }] } });
const mounting = (source: object, mount = {}) =>
  workload('web', {
    container: { volumeMounts: [{ name: 'v', mountPath: '/v', ...mount }] },
    pod: { volumes: [{ name: 'v', ...source }] },
  });

describe('keys', () => {
  test.each([
    [
      'containers[0].env[0].valueFrom.secretKeyRef.key',
      'password',
      (key) => reading({ secretKeyRef: { name: 'login', key } }),
    ],
    [
      'containers[0].env[0].valueFrom.configMapKeyRef.key',
      'app.conf',
      (key) => reading({ configMapKeyRef: { name: 'settings', key } }),
    ],
    [
      'volumes[0].secret.items[0].key',
      'password',
      (key) => mounting({ secret: { secretName: 'login', items: [{ key, path: 'p' }] } }),
    ],
    [
      'containers[0].volumeMounts[0].subPath',
      'app.conf',
      (subPath) => mounting({ configMap: { name: 'settings' } }, { subPath }),
    ],
    [
      'volumes[0].projected.sources[0].configMap.items[0].key',
      'app.conf',
      (key) => mounting({ projected: { sources: [{ configMap: { name: 'settings', items: [{ key, path: 'p' }] } }] } }),
    ],
  ])('%s', (field, key, using) => {
    expect(warningsOn(login, settings, using(key))).toEqual([]);
    expect(warningsOn(login, settings, using('other'))).toEqual([`key-matches-nothing ${field}`]);
    expect(warningsOn(using('other'))).toEqual([]);
  });

  test('an optional key, and a Secret that something is to fill, are left alone', () => {
    expect(warningsOn(login, reading({ secretKeyRef: { name: 'login', key: 'other', optional: true } }))).toEqual([]);
    expect(warningsOn(secret('login'), reading({ secretKeyRef: { name: 'login', key: 'other' } }))).toEqual([]);
  });

  test('the nearest key is suggested, and no value shown', () => {
    const findings = validate([login, reading({ secretKeyRef: { name: 'login', key: 'pasword' } })]);
    expect(findings).toMatchObject([{ fix: "did you mean 'password'?" }]);
    expect(JSON.stringify(findings)).not.toContain('hunter2');
  });
});

describe('the ports of Services', () => {
  const hook = service('hook', [{ name: 'https', port: 8443 }]);
  const target = (port?: number) => ({ name: 'hook', namespace: 'shop', port });
  const webhook = (port?: number) =>
    objectOf('admissionregistration.k8s.io/v1', 'MutatingWebhookConfiguration')('guard', {
      webhooks: [
        {
          name: 'a.example.com',
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          clientConfig: { service: target(port) },
        },
      ],
    });
  const apiService = (port?: number) =>
    objectOf('apiregistration.k8s.io/v1', 'APIService')('v1.example.com', {
      spec: { group: 'example.com', version: 'v1', groupPriorityMinimum: 1, versionPriority: 1, service: target(port) },
    });
  const route = (port = 80) =>
    objectOf('gateway.networking.k8s.io/v1', 'HTTPRoute')('web', {
      spec: { rules: [{ backendRefs: [{ name: 'hook', port }] }] },
    });

  test.each([
    ['webhooks[0].clientConfig.service.port', webhook],
    ['spec.service.port', apiService],
    ['spec.rules[0].backendRefs[0].port', route],
  ])('%s', (field, caller) => {
    expect(warningsOn(hook, caller(8443))).toEqual([]);
    expect(warningsOn(hook, caller())).toEqual([`backend-port-matches-nothing ${field}`]);
    expect(warningsOn(caller())).toEqual([]);
  });

  test('a ServiceMonitor names a port that its Service lacks', () => {
    const monitor = (port: string, app = 'hook') =>
      objectOf('monitoring.coreos.com/v1', 'ServiceMonitor')('hook', {
        spec: { selector: { matchLabels: { app } }, endpoints: [{ port }] },
      });
    expect(
      warningsOn(hook, monitor('https'), monitor('metrics', 'elsewhere')).filter(
        (each) => !each.startsWith('duplicate'),
      ),
    ).toEqual([]);
    expect(warningsOn(hook, monitor('metrics'))).toEqual(['backend-port-matches-nothing spec.endpoints[0].port']);
  });

  test('two Services take one node port', () => {
    const open = (name: string, nodePort: number) => service(name, [{ port: 80, nodePort }], { type: 'NodePort' });
    expect(warningsOn(open('a', 30080), open('b', 30081))).toEqual([]);
    expect(warningsOn(open('a', 30080), open('b', 30080))).toEqual(['node-port-taken spec.ports[0].nodePort']);
  });

  test("a NetworkPolicy's port name is not the pod's", () => {
    const web = workload('web', { container: { ports: [{ name: 'http', containerPort: 80 }] } });
    const policy = (port: string) =>
      objectOf('networking.k8s.io/v1', 'NetworkPolicy')('web', {
        spec: { podSelector: { matchLabels: { app: 'web' } }, ingress: [{ ports: [{ port }] }] },
      });
    expect(warningsOn(web, policy('http'))).toEqual([]);
    expect(warningsOn(web, policy('web'))).toEqual(['target-port-matches-nothing spec.ingress[0].ports[0].port']);
  });
});

describe('a name that the objects lack', () => {
  const using = (name: string, from = 'web') => workload(from, { container: { envFrom: [{ secretRef: { name } }] } });
  const doubted = ['reference-matches-nothing containers[0].envFrom[0].secretRef.name'];

  test.each([
    ['a prefix', secret('blue-database')],
    ['its kind at the end', secret('database-secret')],
    ["a generator's hash", secret('database-5h7k9m2t4c')],
    ['a typing mistake', secret('databse')],
    ['another kind', configMap('database')],
    ['another namespace', secret('database', {}, { namespace: 'other' })],
  ])('is doubted beside an unused object with %s', (_, meant) => {
    expect(warningsOn(using('database'), meant)).toEqual(doubted);
  });

  test.each([
    ['nothing', []],
    ['an unlike name', [secret('mail')]],
    ['a name that counts', [secret('database2')]],
    ['a like name that is in use', [secret('blue-database'), using('blue-database', 'api')]],
    [
      'one that is copied to other namespaces',
      [
        secret(
          'database',
          {},
          { namespace: 'other', annotations: { 'replicator.v1.mittwald.de/replicate-to': 'shop' } },
        ),
      ],
    ],
    [
      'a Certificate that makes it',
      [
        secret('blue-database'),
        objectOf('cert-manager.io/v1', 'Certificate')('a', { spec: { secretName: 'database' } }),
      ],
    ],
  ])('may live elsewhere beside %s', (_, others) => {
    expect(warningsOn(using('database'), ...others)).toEqual([]);
  });

  test('a binding names a Role as a ClusterRole', () => {
    const binding = (name: string) =>
      objectOf('rbac.authorization.k8s.io/v1', 'RoleBinding')('b', {
        roleRef: { apiGroup: 'rbac.authorization.k8s.io', kind: 'ClusterRole', name },
      });
    expect(warningsOn(binding('reader'), role('reader'))).toEqual(['reference-matches-nothing roleRef.name']);
    expect(warningsOn(binding('reader'), clusterRole('reader'))).toEqual([]);
    expect(warningsOn(binding('view'), clusterRole('shop-view'))).toEqual([]);
  });
});

test('a Certificate forgets that its issuer is a ClusterIssuer', () => {
  const issuer = objectOf('cert-manager.io/v1', 'ClusterIssuer')('authority', {}, { namespace: undefined });
  const certificate = (kind?: string) =>
    objectOf('cert-manager.io/v1', 'Certificate')('web', { spec: { issuerRef: { name: 'authority', kind } } });
  expect(warningsOn(issuer, certificate('ClusterIssuer'))).toEqual([]);
  expect(warningsOn(issuer, certificate())).toEqual(['reference-matches-nothing spec.issuerRef.name']);
});

test('a pull secret is not of a type for registries', () => {
  const web = workload('web', { pod: { imagePullSecrets: [{ name: 'registry' }] } });
  const login = (type?: string) => secret('registry', { type, stringData: { '.dockerconfigjson': '{}' } });
  expect(warningsOn(web, login('kubernetes.io/dockerconfigjson'))).toEqual([]);
  expect(warningsOn(web, login())).toEqual(['secret-of-wrong-type imagePullSecrets[0].name']);
});
