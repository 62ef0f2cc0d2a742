import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chart } from 'cdk8s';
import { App, Manifest } from '../../../lib';
import { expandApi, kubernetesApi } from '../../../lib/kubernetes/schema';
import { kubernetesVersions, targetOf } from '../../../lib/kubernetes/versions';
import { podSecurityViolations } from '../../../lib/validate/kinds';
import { validate } from '../../../lib/validate/validate';
import { condensedOlderApis } from '../../../scripts/import/condense';
import { crdWithRules, subject } from '../engine/cel-cases';
import { fixtures, thingCrd } from '../engine/support';
import { changed, found } from './support';

const before = (version: string) => `1.${Number(version.slice(2)) - 1}` as const;
const rulesOf = (object: object, kubernetesVersion: string) =>
  validate([object], { kubernetesVersion }).map(({ rule }) => rule);

const container = 'spec containers 0';
const fileRef = (volumeName: string) => ({
  'spec volumes': [{ name: 'scratch' }, { name: 'keys', secret: { secretName: 'keys' } }],
  [`${container} env`]: [{ name: 'A', valueFrom: { fileKeyRef: { volumeName, path: 'a.env', key: 'A' } } }],
});
const restarts = (action: string) => ({
  [`${container} restartPolicy`]: 'Never',
  [`${container} restartPolicyRules`]: [{ action, exitCodes: { operator: 'In', values: [42] } }],
});
const volume = (source: object) => ({ 'spec volumes': [{ name: 'a', ...source }] });
const projected = (source: object) => volume({ projected: { sources: [source] } });
const certificate = { signerName: 'example.com/pods', keyType: 'ED25519', credentialBundlePath: 'tls.pem' };
const [gone, twice] = [['dropped-field'], ['dropped-field', 'dropped-field']];

// The rules of the findings on the version before, and on the version named.
test.each<[string, string, object, string[], string[]]>([
  ['1.35', 'Pod/sleeper', volume({ image: { reference: 'example.com/model:1' } }), gone, []],
  ['1.35', 'Pod/sleeper', volume({ image: {} }), gone, ['required-field']],
  ['1.35', 'Deployment/web', { 'spec template spec volumes': [{ name: 'a', image: {} }] }, gone, ['late-pod']],
  ['1.35', 'Pod/sleeper', fileRef('scratch'), ['disabled-feature'], []],
  ['1.35', 'Pod/sleeper', fileRef('keys'), ['disabled-feature'], ['unknown-reference']],
  ['1.35', 'Pod/sleeper', { 'spec hostnameOverride': 'a.example.com' }, gone, []],
  ['1.35', 'Pod/sleeper', { 'spec hostnameOverride': 'a', 'spec hostNetwork': true }, gone, ['forbidden-field']],
  ['1.35', 'Pod/sleeper', restarts('Restart'), twice, []],
  ['1.35', 'Pod/sleeper', { [`${container} restartPolicy`]: 'Sometimes' }, gone, ['unsupported-value']],
  ['1.35', 'Pod/sleeper', { 'spec workloadRef': { name: 'a', podGroup: 'a' } }, ['unknown-field'], gone],
  ['1.35', 'HorizontalPodAutoscaler/web', { 'spec behavior scaleUp tolerance': -1 }, gone, ['out-of-range']],
  ['1.36', 'Pod/sleeper', { 'spec workloadRef': { name: 'a', podGroup: 'a' } }, gone, ['unknown-field']],
  ['1.36', 'Pod/sleeper', restarts('RestartAllContainers'), ['unsupported-value'], []],
  ['1.36', 'Service/web', { 'metadata name': '3d-viewer' }, ['invalid-name'], []],
  ['1.36', 'Service/front', { 'spec externalIPs': ['010.0.0.1'] }, [], ['invalid-address']],
  ['1.36', 'Service/front', { 'spec externalIPs': ['::ffff:10.0.0.1'] }, [], ['invalid-address']],
  ['1.36', 'Service/front', { 'spec externalIPs': ['2001:DB8:0::1'] }, [], []],
  ['1.36', 'NetworkPolicy/web', { 'spec egress 0 to 0 ipBlock': { cidr: '10.0.0.1/8' } }, [], ['invalid-address']],
  ['1.36', 'ResourceSlice/sample-gpus', { 'spec devices 1 taints': [{ key: 'hot', effect: 'None' }] }, gone, []],
  ['1.36', 'ResourceSlice/sample-gpus', { 'spec devices 1 taints': [{ key: 'hot' }] }, gone, ['required-field']],
  ['1.36', 'ResourceSlice/sample-gpus', { 'spec devices 1 nodeName': 'a' }, gone, ['forbidden-field']],
  [
    '1.36',
    'ResourceClaim/gpu',
    { 'spec devices constraints': [{ distinctAttribute: 'a.b/c' }] },
    [...gone, 'required-field'],
    [],
  ],
  ['1.36', 'DeviceClass/sample-gpu', { 'spec extendedResourceName': 'gpu' }, gone, ['invalid-name']],
  ['1.37', 'HorizontalPodAutoscaler/web', { 'spec minReplicas': 0 }, ['out-of-range'], []],
  ['1.37', 'HorizontalPodAutoscaler/workers', { 'spec minReplicas': 0 }, ['out-of-range'], ['conflicting-fields']],
  [
    '1.37',
    'Pod/sleeper',
    { 'spec securityContext': { seLinuxChangePolicy: 'MountOption' } },
    ['unsupported-value'],
    [],
  ],
  ['1.37', 'Pod/sleeper', projected({ podCertificate: certificate }), gone, []],
  [
    '1.37',
    'Pod/sleeper',
    projected({ podCertificate: { ...certificate, keyType: 'RSA' } }),
    gone,
    ['unsupported-value'],
  ],
  ['1.37', 'Pod/sleeper', projected({ clusterTrustBundle: { path: 'ca.pem' } }), gone, ['required-field']],
  ['1.37', 'Pod/sleeper', volume({ emptyDir: { mode: 511 } }), ['unknown-field'], gone],
])('%s changes the verdict on %s with %j', (version, sample, changes, earlier, later) => {
  const object = changed(sample, { ...changes });
  expect([rulesOf(object, before(version)), rulesOf(object, version)]).toEqual([earlier, later]);
});

test('a later version keeps the defaults by which list items are told apart', () => {
  const ports = [{ containerPort: 80 }, { containerPort: 80, protocol: 'TCP' }];
  expect(rulesOf(changed('Pod/sleeper', { [`${container} ports`]: ports }), '1.37')).toEqual(['duplicate-list-key']);
});

test('a mutating policy is checked from the version that serves it', () => {
  const patch = "[JSONPatch{op: 'add', path: '/metadata/labels/' + jsonPatch.escapeKey('a/b'), value: 'c'}]";
  const policy = (...mutations: object[]) =>
    changed('ValidatingAdmissionPolicy/sample-replicas', {
      kind: 'MutatingAdmissionPolicy',
      'spec validations': undefined,
      'spec auditAnnotations': undefined,
      'spec reinvocationPolicy': 'Never',
      'spec mutations': mutations,
    });
  const valid = policy(
    { patchType: 'JSONPatch', jsonPatch: { expression: patch } },
    { patchType: 'ApplyConfiguration', applyConfiguration: { expression: 'Object{spec: Object.spec{replicas: 1}}' } },
  );
  expect(validate([valid], { kubernetesVersion: '1.35' })[0].fix).toContain('came with 1.36');
  expect(rulesOf(valid, '1.36')).toEqual([]);
  expect(found('error', [policy({ patchType: 'JSONPatch', jsonPatch: { expression: 'Object{' } })], '1.36')).toEqual([
    'invalid-value spec.mutations[0].jsonPatch.expression',
  ]);
});

test.each<[object, string?]>([
  [{ default: '2Gi', validValues: ['1Gi', '2048Mi'] }],
  [{ default: '3Gi', validRange: { min: '1Gi', max: '9Gi', step: '2Gi' } }],
  [{ default: '99Gi' }],
  [{ validValues: ['1Gi'] }, 'required-field default'],
  [{ default: '1Gi', validValues: ['1Gi'], validRange: { min: '1Gi' } }, 'conflicting-fields validRange'],
  [{ default: '1Gi', validValues: ['2Gi', '1Gi'] }, 'out-of-range validValues[0]'],
  [{ default: '1Gi', validValues: ['1Gi', '17Gi'] }, 'out-of-range validValues[1]'],
  [{ default: '1Gi', validValues: ['1Gi', '1024Mi'] }, 'duplicate-value validValues[1]'],
  [{ default: '3Gi', validValues: ['1Gi'] }, 'unsupported-value default'],
  [{ default: '1Gi', validRange: {} }, 'required-field validRange.min'],
  [{ default: '1Gi', validRange: { min: '2Gi' } }, 'out-of-range validRange.min'],
  [{ default: '1Gi', validRange: { min: '1Gi', max: '17Gi' } }, 'out-of-range validRange.max'],
  [{ default: '1Gi', validRange: { min: '1Gi', step: '16Gi' } }, 'out-of-range validRange.step'],
  [{ default: '1Gi', validRange: { min: '1Gi', step: 0 } }, 'out-of-range validRange.step'],
  [{ default: '2Gi', validRange: { min: '1Gi', step: '2Gi' } }, 'invalid-value default'],
])('from 1.36 on, sharing 16Gi of a device by %j has the error %s', (...[policy, error]) => {
  const slice = changed('ResourceSlice/sample-gpus', {
    'spec devices 0 allowMultipleAllocations': true,
    'spec devices 0 capacity memory requestPolicy': policy,
  });
  const expected = error ? [error.replace(' ', ' spec.devices[0].capacity.memory.requestPolicy.')] : [];
  expect([found('error', [slice], '1.35'), found('error', [slice], '1.36')]).toEqual([[], expected]);
});

test.each<[string, string[], string[]]>([
  ['example.com:pods:v1', ['authority'], []],
  ['example.com:nodes:v1', ['authority'], ['invalid-name']],
  ['example.com:pods:v1', ['authority', 'leaf'], ['invalid-value']],
  ['example.com:pods:v1', ['authority', 'authority'], ['duplicate-value']],
])('the trust bundle %s of %j has the errors %j', (name, files, errors) => {
  const trustBundle = files.map((file) => readFileSync(join(fixtures, `certificates/${file}.pem`), 'utf8')).join('');
  const spec = { signerName: 'example.com/pods', trustBundle };
  const bundle = { apiVersion: 'certificates.k8s.io/v1', kind: 'ClusterTrustBundle', metadata: { name }, spec };
  expect(rulesOf(bundle, '1.37')).toEqual(errors);
});

const podRequest = {
  signerName: 'example.com/pods',
  stubPKCS10Request: 'AAEC',
  ...Object.fromEntries(
    ['pod', 'node', 'serviceAccount'].flatMap((of) => [`${of}Name`, `${of}UID`].map((key) => [key, 'a'])),
  ),
};

test.each<[string, string, string, object, object, string]>([
  [
    '1.36',
    'admissionregistration',
    'MutatingAdmissionPolicyBinding',
    { policyName: 'a' },
    { policyName: '' },
    'required-field',
  ],
  [
    '1.37',
    'resource',
    'DeviceTaintRule',
    { taint: { key: 'hot', effect: 'NoExecute' } },
    { deviceSelector: { device: 'A' } },
    'invalid-name',
  ],
  [
    '1.37',
    'storagemigration',
    'StorageVersionMigration',
    { resource: { group: '', resource: 'secrets' } },
    { resource: {} },
    'required-field',
  ],
  ['1.37', 'certificates', 'PodCertificateRequest', podRequest, { maxExpirationSeconds: 3599 }, 'out-of-range'],
])('%s serves and checks %s %s', (version, group, kind, spec, mistake, rule) => {
  const object = { apiVersion: `${group}.k8s.io/v1`, kind, metadata: { name: 'a' }, spec };
  expect(validate([object], { kubernetesVersion: before(version) })[0].fix).toContain(`came with ${version}`);
  expect([rulesOf(object, version), rulesOf({ ...object, spec: { ...spec, ...mistake } }, version)]).toEqual([
    [],
    [rule],
  ]);
});

test.each(kubernetesVersions)('every reference in the schemas of %s leads to a definition', (version) => {
  const api = kubernetesApi(version);
  const names = [...JSON.stringify(api).matchAll(/"(?:\$ref|definition)":"([^"]+)"/g)].map(([, name]) => name);
  expect(names.length).toBeGreaterThan(500);
  expect(names.filter((name) => !api.definitions[name])).toEqual([]);
});

test('the package holds each older version whole, as its differences from the next', () => {
  const stored = condensedOlderApis();
  expect(stored.map(([version]) => version)).toEqual(['1.29', '1.30', '1.31', '1.32', '1.33']);
  for (const [version, api] of stored) expect(expandApi(api)).toEqual(kubernetesApi(version));
});

test("a trust bundle's finding never shows its text", () => {
  const trustBundle = '-----BEGIN PRIVATE KEY-----\nAAEC\n-----END PRIVATE KEY-----\n';
  const spec = { signerName: 'example.com/pods', trustBundle };
  const bundle = { apiVersion: 'certificates.k8s.io/v1', kind: 'ClusterTrustBundle', metadata: { name: 'a' }, spec };
  const findings = validate([bundle], { kubernetesVersion: '1.37' });
  expect(findings.map(({ rule }) => rule)).toEqual(['invalid-name', 'invalid-value']);
  expect(findings[1].value).toBeUndefined();
});

test('from 1.35 on, Pod Security lets a pod with its own users run as root', () => {
  const pod = changed('Pod/security', { 'spec hostUsers': false, 'spec securityContext runAsUser': 0 });
  const count = (version) => podSecurityViolations(pod, 'restricted', version).length;
  expect([count('1.34'), count('1.35')]).toEqual([1, 0]);
});

test.each([
  '[3, 1, 2].sort() == [1, 2, 3]',
  "self.items.sortBy(i, -size(i.name)).map(i, i.name).reverse() == ['b', 'a']",
  '[[1], [2, 2]].flatten().distinct().slice(1, 2) == [2]',
  'lists.range(3) == [0, 1, 2]',
])('%s holds from 1.35 on', (rule) => {
  const rulesOn = (kubernetesVersion: string, text: string) =>
    validate([crdWithRules([text]), subject], { kubernetesVersion }).map((finding) => finding.rule);
  expect(rulesOn('1.34', rule)).toContain('invalid-cel');
  expect([rulesOn('1.35', rule), rulesOn('1.35', `!(${rule})`)]).toEqual([[], ['cel-rule']]);
});

test("from 1.37 on, the cost of a rule counts on the bound of the object's name", () => {
  const crd = thingCrd({ type: 'object' });
  const rule = 'self.metadata.name.contains(self.metadata.name)';
  crd.spec.versions[0].schema.openAPIV3Schema['x-kubernetes-validations'] = [{ rule }];
  expect([rulesOf(crd, '1.36'), rulesOf(crd, '1.37')]).toEqual([['cel-cost'], []]);
});

describe('a version newer than we know', () => {
  const options = { kubernetesVersion: 'v1.41.2-gke.1' };

  test('has the newest schemas, and keeps its number', () => {
    expect(targetOf(options.kubernetesVersion)).toBe('1.41');
    expect(kubernetesApi('1.41')).toBe(kubernetesApi('1.37'));
    for (const wrong of ['1.28', '1.340', '2.0']) expect(() => targetOf(wrong)).toThrow(`'${wrong}'`);
  });

  test('gets one warning, and its unknown fields and kinds are warnings', () => {
    const pod = changed('Pod/sleeper', { [`${container} readinessProbe`]: { future: {} } });
    const future = { apiVersion: 'apps/v1', kind: 'FutureSet', metadata: { name: 'a' } };
    expect(validate([pod, future], options).map(({ severity, rule }) => `${severity} ${rule}`)).toEqual([
      'warning newer-kubernetes',
      'warning unknown-field',
      'warning unknown-kind',
    ]);
  });

  test('may use the CEL that 1.37 holds ready for it', () => {
    const objects = [
      crdWithRules(["self.ints.includes(2) && self.s.includes('abc') && !self.s.includes('a')"]),
      subject,
    ];
    expect(found('error', objects, '1.37')).toHaveLength(1);
    expect(validate(objects, options).map(({ rule }) => rule)).toEqual(['newer-kubernetes']);
  });

  test('still has errors', () => {
    const objects = [
      changed('Service/web', { 'spec type': 'Cluster' }),
      { ...changed('CronJob/report'), apiVersion: 'batch/v1beta1' },
    ];
    expect(found('error', objects, '1.41')).toEqual(['unsupported-value spec.type', 'removed-api apiVersion']);
  });

  test('lets an app synthesize, with the warning printed once', () => {
    const app = new App(options);
    const chart = new Chart(app, 'shop');
    for (const name of ['a', 'b'])
      new Manifest(chart, name, { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name } });
    const warn = jest.spyOn(console, 'warn').mockImplementation();
    expect(app.synthObjects()).toHaveLength(2);
    expect(warn.mock.calls.join().match(/newer-kubernetes/g)).toHaveLength(1);
    warn.mockRestore();
  });
});
