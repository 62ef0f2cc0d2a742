import { Lazy } from 'cdk8s';
import { mergePodList } from '../../lib/pod/mended-merge';
import { mergeContainers } from '../../lib/pod/merge-containers';
import { frozen } from './frozen';

const exec = { command: ['true'] };
const httpGet = { path: '/', port: 80 };
const secretKeyRef = { name: 's', key: 'k' };
const base = frozen([
  { name: 'server', image: 'server:1' },
  { name: 'exporter', image: 'exporter:1' },
]);

test('keeps the order of the base and appends new names', () => {
  const patches = frozen([
    { name: 'proxy', image: 'proxy:1' },
    { name: 'exporter', image: 'exporter:2' },
    { name: 'server', args: ['-v'] },
    { name: 'agent', image: 'agent:1' },
  ]);
  const merged = mergeContainers(base, patches);
  expect(merged).toStrictEqual([{ ...base[0], args: ['-v'] }, patches[1], patches[0], patches[3]]);
  expect(mergeContainers(base, [])[0]).not.toBe(base[0]);
});

test.each([
  [
    'a new probe handler replaces the old',
    { livenessProbe: { exec, periodSeconds: 5 } },
    { livenessProbe: { httpGet } },
    { livenessProbe: { httpGet, periodSeconds: 5 } },
  ],
  [
    'timings alone keep the handler',
    { startupProbe: { exec } },
    { startupProbe: { periodSeconds: 1 } },
    { startupProbe: { exec, periodSeconds: 1 } },
  ],
  [
    'the same handler merges',
    { startupProbe: { httpGet } },
    { startupProbe: { httpGet: { path: '/up' } } },
    { startupProbe: { httpGet: { path: '/up', port: 80 } } },
  ],
  [
    'a new hook replaces the old',
    { lifecycle: { preStop: { exec }, postStart: { exec } } },
    { lifecycle: { preStop: { sleep: { seconds: 1 } } } },
    { lifecycle: { preStop: { sleep: { seconds: 1 } }, postStart: { exec } } },
  ],
  [
    'value replaces valueFrom',
    { env: [{ name: 'A', valueFrom: { secretKeyRef } }] },
    { env: [{ name: 'A', value: '' }] },
    { env: [{ name: 'A', value: '' }] },
  ],
  [
    'valueFrom replaces value',
    { env: [{ name: 'A', value: 'x' }] },
    { env: [{ name: 'A', valueFrom: { secretKeyRef } }] },
    { env: [{ name: 'A', valueFrom: { secretKeyRef } }] },
  ],
  [
    'a new source of a variable replaces the old',
    { env: [{ name: 'A', valueFrom: { fieldRef: { fieldPath: 'f' } } }] },
    { env: [{ name: 'A', valueFrom: { secretKeyRef } }] },
    { env: [{ name: 'A', valueFrom: { secretKeyRef } }] },
  ],
  [
    'new variables come first, as with kubectl',
    { env: [{ name: 'A' }] },
    { env: [{ name: 'B', value: '$$(A)' }] },
    { env: [{ name: 'B', value: '$$(A)' }, { name: 'A' }] },
  ],
  [
    'a variable follows those that it names',
    { env: [{ name: 'A' }, { name: 'B', value: '$(A)' }] },
    { env: [{ name: 'C', value: '$(B)' }] },
    { env: [{ name: 'A' }, { name: 'B', value: '$(A)' }, { name: 'C', value: '$(B)' }] },
  ],
  [
    'a forward reference in the base stays one',
    { env: [{ name: 'A', value: '$(B)' }, { name: 'B' }] },
    { env: [] },
    { env: [{ name: 'A', value: '$(B)' }, { name: 'B' }] },
  ],
  [
    'a UDP port leaves the TCP port',
    { ports: [{ name: 't', containerPort: 53 }] },
    { ports: [{ name: 'u', containerPort: 53, protocol: 'UDP' }] },
    {
      ports: [
        { name: 'u', containerPort: 53, protocol: 'UDP' },
        { name: 't', containerPort: 53 },
      ],
    },
  ],
  [
    'no protocol means TCP',
    {
      ports: [
        { containerPort: 53, protocol: 'UDP' },
        { containerPort: 53, protocol: 'TCP' },
      ],
    },
    { ports: [{ containerPort: 53, $patch: 'delete' }] },
    { ports: [{ containerPort: 53, protocol: 'UDP' }] },
  ],
  [
    'subPathExpr replaces subPath',
    { volumeMounts: [{ name: 'v', mountPath: '/v', subPath: 'a' }] },
    { volumeMounts: [{ mountPath: '/v', subPathExpr: 'b' }] },
    { volumeMounts: [{ name: 'v', mountPath: '/v', subPathExpr: 'b' }] },
  ],
  ['args are replaced whole', { args: ['a', 'b'] }, { args: ['', 'c'] }, { args: ['', 'c'] }],
  [
    'null and $patch: delete remove a field',
    { args: ['a'], livenessProbe: { exec } },
    { args: null, livenessProbe: { $patch: 'delete' } },
    {},
  ],
  [
    '$patch: replace replaces an object',
    { resources: { limits: { cpu: 1 } } },
    { resources: { $patch: 'replace', requests: { cpu: 2 } } },
    { resources: { requests: { cpu: 2 } } },
  ],
  [
    '$patch: replace replaces a list',
    { env: [{ name: 'A' }] },
    { env: [{ $patch: 'replace' }, { name: 'B' }] },
    { env: [{ name: 'B' }] },
  ],
  [
    '$retainKeys drops the other fields',
    { securityContext: { runAsUser: 1, runAsGroup: 1 } },
    { securityContext: { $retainKeys: ['runAsUser'] } },
    { securityContext: { runAsUser: 1 } },
  ],
  [
    '$deleteFromPrimitiveList removes items',
    { args: ['a', 'b'] },
    { '$deleteFromPrimitiveList/args': ['a'] },
    { args: ['b'] },
  ],
  [
    '$setElementOrder orders items',
    { env: [{ name: 'A' }, { name: 'B' }] },
    { '$setElementOrder/env': [{ name: 'B' }, { name: 'A' }] },
    { env: [{ name: 'B' }, { name: 'A' }] },
  ],
  [
    'new items keep no nulls',
    { env: [{ name: 'A' }] },
    { env: [{ name: 'B', value: 'b', valueFrom: null }] },
    { env: [{ name: 'B', value: 'b' }, { name: 'A' }] },
  ],
])('%s', (_, before, patch, after) => {
  const merged = mergeContainers(frozen([{ ...base[0], ...before }]), frozen([{ name: 'server', ...patch }]));
  expect(merged).toStrictEqual([{ ...base[0], ...after }]);
});

test('deletes a container', () => {
  expect(mergeContainers(base, [{ name: 'exporter', $patch: 'delete' }])).toEqual([base[0]]);
});

test('passes on the late values of cdk8s', () => {
  const image = Lazy.any({ produce: () => 'server:2' });
  expect(mergeContainers(base, [{ name: 'server', image }])[0].image).toBe(image);
});

test.each([
  [[{ name: 'server' }, { name: 'server' }], "containers[1].name is 'server'; containers[0] has the same name"],
  [
    [{ name: 'sever' }],
    "containers[0].name is 'sever'; no container has this name, and a new one needs an image; did you mean 'server'?",
  ],
  [[{ name: 'metrics-exporter' }], "did you mean 'exporter'?"],
  [[{ name: 'exportr', $patch: 'delete' }], "there is no such container to delete; did you mean 'exporter'?"],
  [[{ name: 'server', image: null }], 'containers[0].image: this leaves the container without an image'],
  [[{ image: 'x' }], 'containers[0].name: give a string'],
  [[null], 'containers[0]: use an object with a name'],
  [{ name: 'server' }, 'containers: use a list'],
  [[{ name: 'server', env: { TZ: 'UTC' } }], 'containers[0].env: use a list'],
  [
    [{ name: 'server', env: [{ name: 'A', value: 'a', valueFrom: { secretKeyRef } }] }],
    'value and valueFrom exclude each other',
  ],
  [
    [{ name: 'server', livenessProbe: { exec, httpGet } }],
    'containers[0].livenessProbe: exec and httpGet exclude each other',
  ],
  [
    [{ name: 'server', volumeMount: [] }],
    "containers[0].volumeMount: there is no such field; did you mean 'volumeMounts'?",
  ],
  [
    [{ name: 'server', ports: [{ containerPort: '80' }] }],
    "containers[0].ports[0].containerPort is '80'; give a number",
  ],
  [[{ name: 'server', $patch: 'merge' }], "use 'delete' or 'replace'"],
  [[{ name: 'server', '$setElementOrder/image': [] }], "there is no list named 'image' here"],
])('refuses %j', (patches, message) => {
  expect(() => mergeContainers(base, patches)).toThrow(message);
});

test('reports every mistake, and applies the rest', () => {
  const [patches, problems] = [[{ name: 'x' }, { name: 'server', args: 'a', tty: true }], []];
  const containers = mergePodList('containers', base, patches, ['containers'], problems);
  expect(problems.map(({ path }) => path.join('.'))).toEqual(['containers.0.name', 'containers.1.args']);
  expect(containers).toEqual([{ ...base[0], tty: true }, base[1]]);
});
