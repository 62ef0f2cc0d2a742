import { Chart } from 'cdk8s';
import { examples } from '../../../apps/examples';
import {
  App,
  Field,
  Manifest,
  OperatorBundle,
  Probes,
  Redis,
  RedisOperator,
  Valkey,
  ValkeyCluster,
} from '../../../lib';
import { captureWarnings, configMap, crdOf, deployment, namesOf, newChart } from '../../support/objects';
import { documentsIn, objectsIn, synthProject } from './larder';

const warnings = captureWarnings();

const key = 'kustomize.toolkit.fluxcd.io/substitute';
const isLeftAlone = ({ metadata }) => metadata.annotations?.[key] === 'disabled';

test('of all that our constructs make, exactly the objects that Flux would change are marked', () => {
  const app = new App();
  for (const { name, define } of examples) define(new Chart(app, name, { namespace: name }));
  const chart = new Chart(app, 'full', { namespace: 'full' });
  const secured = { auth: { secretName: 'login' }, tls: { secretName: 'certificate' }, replicas: 1 };
  const watched = { alerts: true, dashboard: true, serviceMonitor: true };
  const backup = { s3: { bucket: 'backups', secretName: 'keys' }, schedule: '0 3 * * *' };
  const props = { ...secured, ...watched, backup, migrateFrom: { host: 'old.example.com' } };
  new Valkey(chart, 'one', props);
  new ValkeyCluster(chart, 'many', { ...props, shards: 3 });
  const objects = app.synthObjects();
  // Flux also turns $$ into $.
  const wouldChange = objects.filter((object) => /\$[{$]/.test(JSON.stringify(object)));
  expect(namesOf(objects.filter(isLeftAlone))).toEqual(namesOf(wouldChange));
  expect(namesOf(wouldChange)).toContain('ConfigMap one-backup');
});

test.each([
  { rule: 'keeps the mark from its pods', given: {}, mark: 'disabled', ignored: [key] },
  {
    rule: 'adds to what it ignores',
    given: { kubernetesConfig: { ignoreAnnotations: ['a'] } },
    mark: 'disabled',
    ignored: ['a', key],
  },
  {
    rule: 'leaves a mark of its own as it was',
    given: { annotations: { [key]: 'enabled' } },
    mark: 'enabled',
    ignored: undefined,
  },
])('a Redis $rule', ({ given, mark, ignored }) => {
  const { app, chart } = newChart();
  const operator = new RedisOperator(chart, 'redis-operator');
  new Redis(chart, 'cache', { operator, auth: 'none', ...given });
  const { metadata, spec } = app.synthObjects().find(({ kind }) => kind === 'Redis');
  expect([metadata.annotations[key], spec.kubernetesConfig.ignoreAnnotations]).toEqual([mark, ignored]);
});

test("Flux's folder substitutes in every step, but not in a store probe or a schema", () => {
  const postBuild = { substitute: { region: 'north' }, substituteFrom: [{ kind: 'Secret', name: 'values' }] };
  const root = synthProject({ flux: { postBuild } }, (chart) => {
    const probed = deployment('probed');
    const containers = [{ ...probed.spec.template.spec.containers[0], livenessProbe: Probes.storeLiveness() }];
    probed.spec.template.spec = { containers };
    new Manifest(chart, 'probed', probed);
    new Manifest(chart, 'own', configMap('own', { region: '${region}' }));
    const spec = Field.object({}, { description: 'May hold ${name}.' });
    new OperatorBundle(chart, 'larder', { crds: [{ ...crdOf('Jar'), spec }, crdOf('Tin')] });
  });
  expect(namesOf(objectsIn(root, 'dist-flux/steps').filter(isLeftAlone)).sort()).toEqual([
    'CustomResourceDefinition jars.larder.example.com',
    'Deployment probed',
  ]);
  for (const { spec } of documentsIn(root, 'dist-flux/steps.yaml')) expect(spec.postBuild).toEqual(postBuild);
});

test('a variable that Flux will pass over gets a warning, and our scripts get none', () => {
  const define = (value: string) => (chart) => {
    const operator = new RedisOperator(chart, 'redis-operator');
    new Redis(chart, 'cache', { operator, auth: 'none', env: [{ name: 'REGION', value }] });
    const props = { auth: { secretName: 'login' }, replicas: 1, backup: { size: '1Gi', schedule: '0 3 * * *' } };
    new Valkey(chart, 'one', props);
    new ValkeyCluster(chart, 'many', { ...props, shards: 3 });
    new Manifest(chart, 'own', configMap('own', { 'run.sh': 'true', region: value }));
  };
  const unfilled = () => warnings.filter((line) => line.includes('[not-substituted]'));
  synthProject({ flux: true }, define('${region}'));
  synthProject({ flux: { postBuild: { substitute: { region: 'north' } } } }, define('north'));
  expect(unfilled()).toEqual([]);
  synthProject({ flux: { postBuild: { substitute: { region: 'north' } } } }, define('${region}'));
  expect(unfilled()).toEqual([expect.stringMatching(/spec\.env\[\d\]\.value of Redis \S+\/cache/)]);
});
