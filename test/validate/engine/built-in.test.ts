import fc from 'fast-check';
import { validate } from '../../../lib/validate/validate';
import { gadget, gadgetCrd, summarize } from './support';

function pod(container = {}, spec = {}, metadata = {}) {
  const containers = [{ name: 'main', image: 'busybox:1.35', ...container }];
  return { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'a', ...metadata }, spec: { containers, ...spec } };
}

const main = 'spec.containers[0]';
const bare = (apiVersion: string, kind: string, rest = {}) => ({ apiVersion, kind, metadata: { name: 'a' }, ...rest });

test.each([
  ['a number for text', pod({ args: [1] }), `error wrong-type ${main}.args[0]`],
  [
    'a fraction for a whole number',
    pod({ ports: [{ containerPort: 1.5 }] }),
    `error wrong-type ${main}.ports[0].containerPort`,
  ],
  ['NaN', pod({}, { activeDeadlineSeconds: NaN }), 'error wrong-type spec.activeDeadlineSeconds'],
  ['a wrongly typed required field', pod({ image: ['a'] }), `error wrong-type ${main}.image`],
  ['a wrongly typed handler', pod({ livenessProbe: { exec: 'true' } }), `error wrong-type ${main}.livenessProbe.exec`],
  ['a mistyped required field', pod({ image: undefined, imag: 'a' }), `error unknown-field ${main}.imag`],
  ['an unknown field that is null', pod({ bogus: null }), `error unknown-field ${main}.bogus`],
  [
    'a number that wraps',
    pod({ ports: [{ containerPort: 2 ** 32 + 80 }] }),
    `warning integer-overflow ${main}.ports[0].containerPort`,
  ],
  [
    'a port that cannot wrap',
    pod({ livenessProbe: { tcpSocket: { port: 2 ** 32 + 80 } } }),
    `error integer-overflow ${main}.livenessProbe.tcpSocket.port`,
  ],
  [
    'a line break after a quantity',
    pod({ resources: { limits: { cpu: '1\n' } } }),
    `error invalid-quantity ${main}.resources.limits.cpu`,
  ],
  [
    'a day that does not exist',
    pod({}, {}, { creationTimestamp: '2023-02-29T00:00:00Z' }),
    'error invalid-format metadata.creationTimestamp',
  ],
  ['a null label', pod({}, {}, { labels: { a: null } }), 'warning null-value metadata.labels.a'],
  ['a null in a list with keys', pod({ env: [null] }), `error null-value ${main}.env[0]`],
  [
    'a default in a list key',
    pod({ ports: [{ containerPort: 1 }, { containerPort: 1, protocol: 'TCP' }] }),
    `error duplicate-list-key ${main}.ports[1].containerPort`,
  ],
  [
    'a repeated item of a set',
    pod({}, {}, { finalizers: ['a/b', 'a/b'] }),
    'error duplicate-list-key metadata.finalizers[1]',
  ],
  ['a missing list key', bare('v1', 'ServiceAccount', { secrets: [{}] }), 'error missing-list-key secrets[0].name'],
  ['managedFields', pod({}, {}, { managedFields: [] }), 'error server-owned-field metadata.managedFields'],
  ['base64 without padding', bare('v1', 'Secret', { data: { a: 'YQ' } }), 'error invalid-base64 data.a'],
  ['a kind with no CRD', bare('example.com/v1', 'Thing'), 'warning no-schema kind'],
  ['an API that is off by default', bare('resource.k8s.io/v1beta1', 'DeviceClass'), 'warning no-schema apiVersion'],
  ['no kind', { apiVersion: 'v1' }, 'error not-an-object kind'],
  ['null', null, 'error not-an-object'],
  [
    'an item of a List',
    { apiVersion: 'v1', kind: 'List', items: [pod({ args: [1] })] },
    `error wrong-type ${main}.args[0]`,
  ],
])('%s gives exactly one finding', (_, object, expected) => {
  expect(summarize([object])).toEqual([expected]);
});

test('one mistake hides no other', () => {
  expect(summarize([pod({ bogus: 1, args: 'a', name: 'Main' })]).map((line) => line.split(' ')[2])).toEqual([
    `${main}.bogus`,
    `${main}.args`,
    `${main}.name`,
  ]);
});

test.each([
  [pod({ Command: [] }), "did you mean 'command'?"],
  [pod({ volumes: [] }), 'it belongs one level up, in spec'],
  [pod({ limits: {} }), 'it belongs one level down, in resources'],
  [pod({ securityContext: { fsGroup: 1 } }), 'it belongs in spec.securityContext'],
  [pod({ resources: { limits: { memory: '2GB' } } }), "did you mean '2Gi'?"],
  [pod({ stdin: 'true' }), 'remove the quotes'],
  [bare('apps/v1', 'Deploymnet'), "did you mean 'Deployment'?"],
  [bare('v1', 'Deployment'), 'use apps/v1'],
  [bare('batch/v1beta1', 'CronJob'), 'use batch/v1'],
  [bare('networking.k8s.com/v1', 'Ingress'), "did you mean 'networking.k8s.io/v1'?"],
])('fix %#: %j', (object, fix) => {
  expect(validate([object])[0].fix).toBe(fix);
});

test('a field or a kind of a later version says when it came', () => {
  const options = { kubernetesVersion: '1.29' };
  expect(validate([pod({ securityContext: { appArmorProfile: {} } })], options)[0].message).toContain(
    'it came with 1.30',
  );
  expect(validate([bare('networking.k8s.io/v1', 'ServiceCIDR')], options)[0].fix).toContain('it came with 1.33');
});

test('an annotation suppresses the rules it names, and no others', () => {
  const annotations = { 'opsynth.dev/suppress': 'no-schema, unknown-field' };
  expect(summarize([pod({ bogus: 1, args: [1] }, {}, { annotations })])).toEqual([`error wrong-type ${main}.args[0]`]);
});

test.each([
  { data: { a: 'hunter2' } },
  { data: 'hunter2' },
  { stringData: { 'a b': 'hunter2', c: ['hunter2'] } },
  { stringdata: { a: 'hunter2' }, password: 'hunter2' },
  { type: 'kubernetes.io/dockerconfigjson', stringData: { '.dockerconfigjson': 'hunter2' } },
  { metadata: { name: 'a', annotations: { 'a b': 'hunter2' }, data: { a: 'hunter2' } } },
])('no finding shows what the Secret %j holds', (fields) => {
  const findings = validate([bare('v1', 'Secret', fields)]);
  expect(findings).not.toEqual([]);
  expect(JSON.stringify(findings)).not.toContain('hunter2');
});

test('an object that holds itself is refused', () => {
  const object = pod();
  object.spec.again = object;
  expect(summarize([object])).toEqual(['error input-limit']);
});

test.each([
  [() => validate(pod()), 'takes a list'],
  [() => validate([], { crd: [] }), "did you mean 'crds'?"],
  [() => validate([], { crds: [pod()] }), 'crds[0] is no CustomResourceDefinition'],
  [() => validate([], { kubernetesVersion: '1.20' }), "kubernetesVersion is '1.20'"],
])('wrong call %# is explained', (call, message) => {
  expect(call).toThrow(message);
});

test('any value anywhere gives findings, not an exception, and changes no object', () => {
  const holdersIn = (value) =>
    typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(holdersIn)] : [];
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom('constructor', '__proto__', [null], { constructor: null }),
  );
  fc.assert(
    fc.property(fc.nat(), fc.nat(), values, (holderIndex, keyIndex, value) => {
      const objects = [gadgetCrd(), gadget(), pod({ env: [{ name: 'A' }] })];
      const holders = holdersIn(objects);
      const holder = holders[holderIndex % holders.length];
      const keys = Array.isArray(holder) ? [0] : [...Object.keys(holder), 'constructor'];
      holder[keys[keyIndex % keys.length]] = value;
      const before = JSON.stringify(objects);
      validate(objects);
      expect(JSON.stringify(objects)).toBe(before);
    }),
    { seed: 1, numRuns: 400 },
  );
});
