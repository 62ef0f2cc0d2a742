import { Chart, Testing } from 'cdk8s';
import { ServiceAccount } from 'cdk8s-plus-28';
import { Field, OperatorBundle } from '../../lib';
import { buildCrd } from '../../lib/bundle/crd-definition';
import { crdOf, errorsOf, namesOf, newChart, resourceOf } from '../support/objects';

const rules = [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }];
const clusterRules = [{ apiGroups: [''], resources: ['nodes'], verbs: ['list'] }];
const larder = {
  appVersion: '1.4.0',
  createNamespace: true,
  crds: [crdOf('Jar')],
  container: { name: 'manager', image: 'example.com/larder:1.4.0', ports: [{ name: 'metrics', containerPort: 8080 }] },
  rules,
  leaderElection: true,
  samples: [resourceOf('Jar', 'plums', { size: 2 })],
};

function synth(props = {}) {
  const { app, chart } = newChart();
  new OperatorBundle(chart, 'larder', { ...larder, ...props });
  return app.synthObjects();
}

const ofKind = (objects, kind) => objects.filter((object) => object.kind === kind);

test('the objects keep their names and come in apply order', () => {
  expect(namesOf(synth())).toEqual([
    'Namespace shop',
    'CustomResourceDefinition jars.larder.example.com',
    'ServiceAccount larder',
    'ClusterRole jars.larder.example.com-admin',
    'ClusterRole jars.larder.example.com-edit',
    'ClusterRole jars.larder.example.com-view',
    'ClusterRole shop:larder',
    'Role larder-leader-election',
    'ClusterRoleBinding shop:larder',
    'RoleBinding larder-leader-election',
    'Service larder-metrics',
    'Deployment larder',
    'Jar plums',
  ]);
});

test("the operator's Deployment", () => {
  expect(ofKind(synth(), 'Deployment')[0]).toMatchSnapshot();
});

test('watched namespaces each get a role, and cluster rules stay apart', () => {
  const objects = synth({ watchNamespaces: ['shop', 'cellar'], clusterRules, leaderElection: false, userRoles: false });
  const roles = objects
    .filter((object) => 'rules' in object)
    .map(({ metadata, rules }) => [metadata.namespace, metadata.name, rules]);
  expect(roles).toEqual([
    [undefined, 'shop:larder', clusterRules],
    ['shop', 'larder', rules],
    ['cellar', 'shop:larder', rules],
  ]);
  const subjects = objects.filter((object) => 'subjects' in object).map((binding) => binding.subjects);
  expect(subjects).toEqual(Array(3).fill([{ kind: 'ServiceAccount', name: 'larder', namespace: 'shop' }]));
});

test('only the view role is read-only', () => {
  const writable = ofKind(synth(), 'ClusterRole').filter((role) => role.rules[0].verbs.includes('update'));
  expect(writable.map((role) => Object.keys(role.metadata.labels)[1])).toEqual([
    'rbac.authorization.k8s.io/aggregate-to-admin',
    'rbac.authorization.k8s.io/aggregate-to-edit',
  ]);
});

test('CRDs alone and the rest without them add up to the whole', () => {
  const [only, without] = ['only-crds', 'without-crds'].map((install) => synth({ install, createNamespace: false }));
  expect(ofKind(only, 'Deployment')).toEqual([]);
  expect(ofKind(without, 'CustomResourceDefinition')).toEqual([]);
  expect(namesOf([...only, ...without]).sort()).toEqual(namesOf(synth({ createNamespace: false })).sort());
});

test('two installs share a cluster once one leaves the CRDs out', () => {
  const install = (second) => {
    const { app, chart } = newChart();
    new OperatorBundle(chart, 'larder', larder);
    new OperatorBundle(new Chart(app, 'cellar', { namespace: 'cellar' }), 'larder', { ...larder, install: second });
    return errorsOf(app);
  };
  expect(install('all')[0]).toContain("give the other operators install: 'without-crds'");
  expect(install('without-crds')).toEqual([]);
});

test('containers win over the convenience props', () => {
  const [deployment] = ofKind(
    synth({ image: 'a:1', resources: { limits: { memory: '1Gi' } }, containers: [{ name: 'manager', image: 'b:2' }] }),
    'Deployment',
  );
  expect(deployment.spec.template.spec.containers).toMatchObject([
    { image: 'b:2', resources: { limits: { memory: '1Gi' } } },
  ]);
});

test('an account of cdk8s-plus is bound, and its token is mounted', () => {
  const { app, chart } = newChart();
  new OperatorBundle(chart, 'larder', {
    ...larder,
    serviceAccount: new ServiceAccount(chart, 'a', { metadata: { name: 'cook' } }),
  });
  const objects = app.synthObjects();
  expect(namesOf(ofKind(objects, 'ServiceAccount'))).toEqual(['ServiceAccount cook']);
  expect(ofKind(objects, 'ClusterRoleBinding')[0].subjects[0].name).toBe('cook');
  expect(ofKind(objects, 'Deployment')[0].spec.template.spec).toMatchObject({
    serviceAccountName: 'cook',
    automountServiceAccountToken: true,
  });
});

test.each([
  [{ name: 'Larder' }, "shop/larder: name is 'Larder'; use at most 63 lower-case"],
  [{ watchNamespace: ['a'] }, "watchNamespace: there is no such prop; did you mean 'watchNamespaces'?"],
  [{ watchNamespaces: [] }, "watchNamespaces is []; use 'all'"],
  [{ kubernetesVersion: '<1.30' }, "kubernetesVersion is '<1.30'; the app's target is Kubernetes 1.34"],
  [{ kubernetesVersion: 'recent' }, 'use a range of versions'],
  [{ replicas: 2, leaderElection: false }, 'replicas is 2; without leader election'],
  [{ container: { name: 'manager', image: 'a' }, metrics: true }, "no container has a port named 'metrics'"],
  [{ container: undefined }, 'rules: the bundle has no operator'],
  [{ userRoles: ['Jars'] }, "userRoles[0] is 'Jars'; the bundle has no such kind; did you mean 'Jar'?"],
  [{ crds: [{ ...crdOf('Jar'), spec: {} }] }, 'crds[0].spec: use Field.object'],
  [{ samples: [null] }, 'samples[0]: the item is empty'],
  [{ samples: [resourceOf('Jar', 'plums', { size: 0 })], install: 'without-crds' }, 'spec.size is 0'],
  [{ containers: [{ name: 'manger' }] }, "did you mean 'manager'?"],
])('%j is refused, under either App', (props, message) => {
  const { app, chart } = newChart();
  new OperatorBundle(chart, 'larder', { ...larder, ...props });
  expect(errorsOf(app).join('\n')).toContain(message);
  const plain = Testing.chart();
  new OperatorBundle(plain, 'larder', { ...larder, ...props });
  expect(() => Testing.synth(plain)).toThrow(message.replace('shop/larder: ', ''));
});

describe('a short CRD definition', () => {
  test.each([
    ['Jar', 'jars'],
    ['Box', 'boxes'],
    ['Pantry', 'pantries'],
    ['Tray', 'trays'],
  ])('gives %s the plural %s', (kind, plural) => {
    expect(buildCrd(crdOf(kind)).spec.names.plural).toBe(plural);
  });

  test('lists required fields on their parent, and turns the status on', () => {
    const spec = Field.object({
      tags: Field.list(Field.string(), { required: true }),
      note: Field.string({ default: '' }),
    });
    const [version] = buildCrd({ ...crdOf('Jar'), spec, status: Field.object({}) }).spec.versions;
    expect(version.subresources).toEqual({ status: {} });
    expect(version.schema.openAPIV3Schema.properties.spec).toEqual({
      type: 'object',
      required: ['tags'],
      properties: { tags: { type: 'array', items: { type: 'string' } }, note: { type: 'string', default: '' } },
    });
  });

  test('embeds core types that check their resources', () => {
    const { app, chart } = newChart();
    const crds = [{ ...crdOf('Jar'), spec: Field.object({ resources: Field.core('ResourceRequirements') }) }];
    new OperatorBundle(chart, 'larder', {
      crds,
      samples: [resourceOf('Jar', 'a', { resources: { limits: { memory: '1GiB' } } })],
    });
    expect(errorsOf(app)).toEqual([expect.stringContaining("spec.resources.limits.memory is '1GiB'")]);
  });
});
