import { Field, Manifest, OperatorBundle, Valkey } from '../../../lib';
import { claimHealthCheck } from '../../../lib/output/gitops/argo-claims';
import { runLua } from '../../support/lua';
import { captureWarnings, configMap, crdOf, job, resourceOf } from '../../support/objects';
import { annotationsIn, claim, objectsIn, synthProject } from './larder';

const warnings = captureWarnings();
const argoCd = { repoUrl: 'https://git.example.com/shop.git', automated: true };
const manifests = 'dist-argocd/manifests';
const store = (chart, props = {}) =>
  new Valkey(chart, 'cache', { auth: 'none', persistence: { size: '1Gi' }, ...props });
const hook = (when: string) => ({
  ...job('seed'),
  metadata: { name: 'seed', annotations: { 'argocd.argoproj.io/hook': when } },
});
const add = (chart, objects) => objects.map((object, index) => new Manifest(chart, `object-${index}`, object));
const withRule = (rule: string) => warnings.filter((line) => line.includes(`[${rule}]`));

test('a claim template has the type that the server gives it, in this folder alone', () => {
  const root = synthProject({ argoCd }, store);
  const [plain, typed] = ['dist', manifests].map(
    (folder) => objectsIn(root, folder).find(({ kind }) => kind === 'StatefulSet').spec.volumeClaimTemplates[0],
  );
  expect(plain.kind).toBeUndefined();
  expect(typed).toEqual({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', ...plain });
});

test('a custom resource has the defaults of what is compared as a whole, and no others', () => {
  const lid = Field.object({ name: Field.string({ required: true }), size: Field.integer({ default: 1 }) });
  const spec = Field.object({
    shelf: Field.string({ default: 'top' }),
    lids: Field.list(lid),
    keyed: Field.list(lid, { 'x-kubernetes-list-type': 'map', 'x-kubernetes-list-map-keys': ['name'] }),
    sets: Field.map(
      Field.list(Field.object({ seal: Field.object({ tight: Field.boolean({ default: true }) }, { default: {} }) })),
    ),
  });
  const given = { lids: [{ name: 'a' }, { name: 'b', size: 0 }], keyed: [{ name: 'c' }], sets: { old: [{}] } };
  const root = synthProject({ argoCd }, (chart) => {
    new OperatorBundle(chart, 'larder', { crds: [{ ...crdOf('Jar'), spec }], install: 'without-crds' });
    add(chart, [resourceOf('Jar', 'plums', given)]);
  });
  const specIn = (folder: string) => objectsIn(root, folder).find(({ kind }) => kind === 'Jar').spec;
  expect(specIn('dist')).toEqual(given);
  expect(specIn(manifests)).toEqual({
    lids: [
      { name: 'a', size: 1 },
      { name: 'b', size: 0 },
    ],
    keyed: [{ name: 'c' }],
    sets: { old: [{ seal: { tight: true } }] },
  });
});

describe('a claim that no pod mounts', () => {
  test.each([
    { rule: 'shares the last wave, which is then not waited for', others: [], backup: '6000', spare: '6000' },
    { rule: 'comes after a Job, unless a store may mount it', others: [job('seed')], backup: '6001', spare: '6000' },
    { rule: 'takes no notice of a hook that runs earlier', others: [hook('PreSync')], backup: '6000', spare: '6000' },
  ])('$rule', ({ others, backup, spare }) => {
    const root = synthProject({ argoCd }, (chart) => [
      store(chart, { backup: { size: '1Gi' } }),
      add(chart, [claim('spare'), ...others]),
    ]);
    const annotations = annotationsIn(root, manifests);
    const waveOf = (name: string) => annotations[`PersistentVolumeClaim ${name}`]['argocd.argoproj.io/sync-wave'];
    expect({ backup: waveOf('cache-backup'), spare: waveOf('spare') }).toEqual({ backup, spare });
  });

  test('stays beside a custom resource, whose operator may mount it', () => {
    const root = synthProject({ argoCd }, (chart) =>
      add(chart, [claim('spare'), job('seed'), resourceOf('Jar', 'plums')]),
    );
    expect(annotationsIn(root, manifests)['PersistentVolumeClaim spare']['argocd.argoproj.io/sync-wave']).toBe('6000');
  });

  test('is healthy while it waits, and no other claim is', () => {
    const idle = { annotations: { 'argocd.argoproj.io/ignore-healthcheck': 'true' } };
    const claims = [idle, {}].flatMap((metadata) =>
      ['Pending', 'Bound', 'Lost'].map((phase) => ({ metadata, status: { phase } })),
    );
    expect(
      runLua(claimHealthCheck, [...claims, { metadata: {} }])
        .map(({ status }) => status)
        .join(' '),
    ).toBe('Healthy Healthy Degraded Progressing Healthy Degraded Unknown');
  });
});

test('an object that Argo CD compares changes with a Job, and only with it', () => {
  const digestOf = (...objects) =>
    objectsIn(
      synthProject({ argoCd }, (chart) => add(chart, objects)),
      manifests,
    ).find(({ metadata }) => metadata.name === 'seed-job-digest');
  const first = digestOf(job('seed'));
  expect(first).toMatchObject({ kind: 'ConfigMap', metadata: { namespace: 'shop' } });
  expect(digestOf(job('seed'), configMap('other'))).toEqual(first);
  expect(digestOf(job('seed', { command: ['true'] })).data).not.toEqual(first.data);
  expect(digestOf(hook('PostSync'))).toBeDefined();
});

test.each([
  { when: 'the store comes last', after: [], beside: [], options: argoCd, count: 0 },
  { when: 'a step follows the store', after: [job('seed')], beside: [], options: argoCd, count: 1 },
  { when: 'a Job is beside the store', after: [], beside: [job('seed')], options: argoCd, count: 1 },
  {
    when: 'someone starts each sync',
    after: [job('seed')],
    beside: [],
    options: { repoUrl: argoCd.repoUrl },
    count: 0,
  },
])('a revert that a sync would block is reported $count times if $when', ({ after, beside, options, count }) => {
  synthProject({ argoCd: options }, (chart) => {
    const cache = store(chart);
    add(chart, [...after, ...beside])
      .slice(0, after.length)
      .forEach((each) => each.addDependency(cache));
  });
  expect(withRule('sync-blocks-revert')).toEqual(Array(count).fill(expect.stringContaining('StatefulSet shop/cache')));
});

test.each([
  { name: 'cache', props: {}, count: 1 },
  { name: 'cache', props: { persistence: undefined }, count: 0 },
  { name: 'shop', props: {}, count: 0 },
])(
  'an App named $name with $props is told $count times that it may prune the claims of "cache"',
  ({ name, props, count }) => {
    synthProject({ argoCd, name }, (chart) => store(chart, props));
    expect(withRule('application-prunes-claims')).toHaveLength(count);
  },
);
