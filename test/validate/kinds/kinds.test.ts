import { basename, dirname } from 'node:path';
import { kubernetesApi } from '../../../lib/kubernetes/schema';
import { kubernetesVersions } from '../../../lib/kubernetes/versions';
import { rules } from '../../../lib/validate/kinds/rules';
import { validate } from '../../../lib/validate/validate';
import { Mutator } from '../../cluster/differential/mutator';
import { lateFailures } from './late-failures';
import { rareCases } from './rare-cases';
import { samples } from './samples';
import { changed, found } from './support';

test.each(kubernetesVersions)('the samples have no error on %s', (version) => {
  expect(found('error', samples(version), version)).toEqual([]);
});

test('every kind that can be applied has a sample', () => {
  const sampled = new Set(samples().map(({ apiVersion, kind }) => `${apiVersion}/${kind}`));
  const others = Object.keys(kubernetesApi().kinds).filter((key) => !sampled.has(key));
  const objects = others.map((key) => ({ apiVersion: dirname(key), kind: basename(key), metadata: { name: 'a' } }));
  expect(found('warning', objects)).toEqual(Array(8).fill('never-stored kind'));
  expect(sampled.size).toBe(Object.keys(kubernetesApi().kinds).length - 8);
});

// Each row sets one field of a sample. The one error must have this rule, and be at that field unless another is given.
test.each<[string, string, unknown, string, string?]>([
  ['ConfigMap/settings', 'metadata name', 'Settings', 'invalid-name'],
  ['ConfigMap/settings', 'metadata finalizers', ['tidy'], 'invalid-name', 'metadata.finalizers[0]'],
  ['ConfigMap/settings', 'binaryData colour', 'AAEC', 'duplicate-value'],
  ['ConfigMap/settings', 'data big', 'é'.repeat(2 ** 19), 'too-large', ''],
  ['Secret/tls', 'stringData', {}, 'required-field', 'data[tls.key]'],
  ['Secret/registry', 'stringData .dockerconfigjson', '[]', 'invalid-value', 'stringData[.dockerconfigjson]'],
  ['Pod/containers', 'spec containers 0 resources requests cpu', '1001m', 'invalid-resources'],
  ['Pod/containers', 'spec containers 0 resources limits gpu', 1, 'invalid-resources'],
  ['Pod/containers', 'spec containers 0 resources requests hugepages-2Mi', '2Mi', 'invalid-resources'],
  ['Pod/containers', 'spec containers 0 env 3 valueFrom resourceFieldRef divisor', '1Mi', 'unsupported-value'],
  ['Pod/sleeper', 'spec containers 0 lifecycle preStop sleep seconds', 21, 'out-of-range'],
  ['Pod/containers', 'spec containers 0 livenessProbe successThreshold', 2, 'invalid-probe'],
  ['Pod/containers', 'spec containers 1 ports 0 hostPort', 8080, 'duplicate-value'],
  ['Pod/containers', 'spec initContainers 0 name', 'main', 'duplicate-value'],
  [
    'Pod/containers',
    'spec initContainers 1 restartPolicy',
    undefined,
    'forbidden-field',
    'spec.initContainers[1].startupProbe',
  ],
  ['Pod/shared-resources', 'spec resources requests cpu', '800m', 'invalid-resources'],
  [
    'Pod/security',
    'spec hostIPC',
    true,
    'forbidden-field',
    'spec.hostIPC,forbidden-field spec.securityContext.sysctls[1].name',
  ],
  ['Pod/windows', 'spec securityContext runAsUser', 1, 'forbidden-field'],
  ['Pod/placement', 'spec dnsConfig nameservers 0', '10.0.0.256', 'invalid-address'],
  ['Pod/placement', 'spec tolerations 0 tolerationSeconds', 0, 'forbidden-field'],
  ['Pod/volumes', 'spec containers 0 volumeMounts 2 name', 'log', 'unknown-reference'],
  ['Pod/volumes', 'spec volumes 6 projected sources 1 configMap items 0 path', 'api', 'duplicate-value'],
  ['Pod/volumes', 'spec volumes 1 hostPath path', '/a/../b', 'invalid-path'],
  [
    'Deployment/web',
    'spec template metadata labels tier',
    'back',
    'selector-mismatch',
    'spec.template.metadata.labels',
  ],
  ['Deployment/web', 'spec strategy rollingUpdate maxSurge', '0%', 'conflicting-fields', 'spec.strategy.rollingUpdate'],
  ['DaemonSet/agent', 'spec updateStrategy rollingUpdate maxSurge', 1, 'conflicting-fields'],
  ['Job/shards', 'spec successPolicy rules 0 succeededIndexes', '2-10', 'invalid-value'],
  ['Job/shards', 'spec template spec restartPolicy', 'OnFailure', 'conflicting-fields'],
  ['Job/migrate', 'spec manualSelector', false, 'forbidden-field', 'spec.selector'],
  ['CronJob/report', 'spec schedule', '0 0 * * 7', 'invalid-schedule'],
  ['CronJob/report', 'spec schedule', 'TZ=UTC 0 0 * * *', 'invalid-schedule'],
  ['CronJob/report', 'spec timeZone', 'Europe/PARIS', 'invalid-schedule'],
  ['CronJob/report', 'spec timeZone', 'PST', 'invalid-schedule'],
  ['HorizontalPodAutoscaler/web', 'spec maxReplicas', 1, 'out-of-range'],
  ['PodDisruptionBudget/web', 'spec maxUnavailable', 0, 'conflicting-fields'],
  ['Service/web', 'spec ports 1 targetPort', '8080', 'invalid-name'],
  ['Service/front', 'spec healthCheckNodePort', 31443, 'duplicate-value'],
  ['Service/front', 'spec clusterIP', 'None', 'forbidden-field'],
  ['Service/front', 'spec externalIPs 0', 'fe80::1', 'invalid-address'],
  ['Ingress/web', 'spec rules 0 http paths 0 path', '/a//b', 'invalid-path'],
  ['NetworkPolicy/web', 'spec egress 0 to 0 ipBlock except 0', '11.0.0.0/16', 'invalid-address'],
  ['PersistentVolumeClaim/disk', 'spec dataSource name', 'weekly', 'conflicting-fields', 'spec.dataSource'],
  ['PersistentVolume/sample-local', 'spec nodeAffinity', undefined, 'required-field'],
  ['Role/shop:reader', 'rules 0 apiGroups', [], 'required-field'],
  ['ClusterRoleBinding/sample-watcher', 'roleRef kind', 'Role', 'unsupported-value'],
  ['LimitRange/bounds', 'spec limits 0 default cpu', 3, 'invalid-resources'],
  ['PriorityClass/sample-high', 'metadata name', 'system-high', 'invalid-name'],
  ['MutatingWebhookConfiguration/sample-defaults', 'webhooks 0 name', 'example.com', 'invalid-name'],
  [
    'ValidatingWebhookConfiguration/sample-checks',
    'webhooks 0 clientConfig url',
    'http://example.com',
    'invalid-value',
  ],
  ['ValidatingWebhookConfiguration/sample-checks', 'webhooks 0 matchConditions 0 expression', '1 +', 'invalid-value'],
])('%s with a wrong %s', (sample, field, value, rule, at = field.replace(/ (\d+)/g, '[$1]').replaceAll(' ', '.')) => {
  expect(found('error', [changed(sample, { [field]: value })]).join()).toBe(`${rule} ${at}`.trim());
});

test.each<[string, string, unknown]>([
  ['Pod/containers', 'spec containers 0 resources requests cpu', '1000m'],
  ['Pod/containers', 'spec containers 0 imagePullPolicy', ''],
  ['Pod/placement', 'spec dnsConfig nameservers 0', '010.0.0.1'],
  ['CronJob/report', 'spec schedule', '@every 1h30m'],
  ['CronJob/report', 'spec timeZone', 'Asia/Kolkata'],
  ['Pod/sleeper', 'spec volumes', [{ name: 'model', image: { reference: 'example.com/model:1' } }]],
  ['Service/web', 'spec ports 1 targetPort', 0],
  ['PodDisruptionBudget/web', 'metadata name', 'Any:Name'],
])('%s with an unusual %s passes', (sample, field, value) => {
  expect(found('error', [changed(sample, { [field]: value })])).toEqual([]);
});

test.each([
  ['Pod/containers', 'spec containers 0 env 0 name', '1st', '1.31', '1.32'],
  ['Pod/placement', 'spec dnsConfig searches 0', '_tcp.example.com', '1.32', '1.33'],
  ['Pod/sleeper', 'spec containers 0 lifecycle preStop sleep seconds', 0, '1.32', '1.33'],
  ['Pod/sleeper', 'spec containers 0 restartPolicy', 'Never', '1.33', '1.34'],
  ['Pod/containers', 'spec initContainers 0 restartPolicy', 'Never', '1.33', '1.34'],
  ['Service/web', 'spec trafficDistribution', 'PreferSameNode', '1.33', '1.34'],
] as const)('%s may have this %s only in later versions', (sample, field, value, before, since) => {
  expect(found('error', [changed(sample, { [field]: value }, before)], before)).toHaveLength(1);
  expect(found('error', [changed(sample, { [field]: value }, since)], since)).toEqual([]);
});

test.each(rareCases)('$title has the error $error', ({ object, error }) => {
  expect(found('error', [object])).toEqual(error ? [error] : []);
});

test('a field behind a gate that is off is dropped unchecked, with a warning', () => {
  const job = changed('Job/shards', { 'spec managedBy': 'no domain' }, '1.31');
  expect(found('error', [job], '1.31')).toEqual([]);
  expect(found('warning', [job], '1.31')).toEqual(['dropped-field spec.managedBy']);
  expect(found('error', [job], '1.32')).toEqual(['invalid-name spec.managedBy']);
});

test.each(lateFailures)('late failure: $finding', ({ object, finding }) => {
  expect(found('error', [object])).toEqual([finding]);
});

test('a decimal file mode gets its octal meaning as the fix', () => {
  const [finding] = validate([changed('Pod/volumes', { 'spec volumes 3 configMap defaultMode': 644 })]);
  expect(finding).toMatchObject({ value: 644, fix: 'for octal 644, write 420' });
});

test('no mutant makes a rule throw, and every finding of a rule has a fix', () => {
  const mutator = new Mutator(kubernetesApi(), samples(), 1);
  const findings = validate(Array.from({ length: 2000 }, () => mutator.next().object));
  const ours = findings.filter(({ rule }) => (rules as readonly string[]).includes(rule));
  expect(ours.length).toBeGreaterThan(500);
  expect(ours.filter(({ fix }) => !fix)).toEqual([]);
});

test.each(['utf8', 'base64'] as const)('a private key given in %s for its request is not shown', (encoding) => {
  const key = Buffer.from('-----BEGIN EC PRIVATE KEY-----\nAAEC\n-----END EC PRIVATE KEY-----\n').toString(encoding);
  const findings = validate([changed('CertificateSigningRequest/sample-shop', { 'spec request': key })]);
  expect(findings.map(({ field, value }) => [field, value])).toEqual([['spec.request', undefined]]);
});
