import { objectOf, warningsOn, workload } from './support';

const container = { resources: { requests: { cpu: '100m' } } };

const autoscaler = (target = {}, spec = {}, name = 'scaler') =>
  objectOf('autoscaling/v2', 'HorizontalPodAutoscaler')(name, {
    spec: {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web', ...target },
      maxReplicas: 5,
      ...spec,
    },
  });

describe('autoscalers', () => {
  const web = workload('web', { container });
  const utilization = { type: 'Utilization', averageUtilization: 70 };
  const metric = (name: string, target: object = utilization) => ({
    metrics: [{ type: 'Resource', resource: { name, target } }],
  });
  const cannot = (field: string) => [`autoscaler-cannot-scale spec.${field}`];
  const noTarget = ['reference-matches-nothing spec.scaleTargetRef.name'];

  const pods = { type: 'Pods', pods: { metricName: 'requests', targetAverageValue: '5' } };
  const annotations = { 'autoscaling.alpha.kubernetes.io/metrics': JSON.stringify([pods]) };
  const annotated = (spec = {}) => ({
    ...autoscaler({}, spec),
    apiVersion: 'autoscaling/v1',
    metadata: { name: 'scaler', namespace: 'shop', annotations },
  });

  test.each([
    ['fits', [web, autoscaler({}, metric('cpu'))], []],
    ['has its metrics in an annotation', [workload('web'), annotated()], []],
    [
      'scales by CPU beside that annotation',
      [workload('web'), annotated({ targetCPUUtilizationPercentage: 50 })],
      cannot('scaleTargetRef.name'),
    ],
    ['has its target elsewhere', [workload('api'), autoscaler()], []],
    ['swaps two letters', [web, autoscaler({ name: 'wbe' })], noTarget],
    ['names another short word', [web, autoscaler({ name: 'wet' })], []],
    ['keeps an old ending', [web, autoscaler({ name: 'web-v2' })], noTarget],
    ['names the wrong kind', [web, autoscaler({ kind: 'StatefulSet' })], noTarget],
    [
      'is named after a workload, and scales another name',
      [web, autoscaler({ name: 'frontend' }, {}, 'web')],
      noTarget,
    ],
    ['names a kind with no replicas', [autoscaler({ kind: 'DaemonSet' })], cannot('scaleTargetRef.kind')],
    [
      'names a group that is gone',
      [autoscaler({ apiVersion: 'extensions/v1beta1' })],
      cannot('scaleTargetRef.apiVersion'),
    ],
    ['shares its target', [web, autoscaler(), autoscaler({}, {}, 'second')], cannot('scaleTargetRef.name')],
    ['measures what is not requested', [web, autoscaler({}, metric('memory'))], cannot('metrics[0].resource.name')],
    ['measures CPU by default', [workload('web'), autoscaler()], cannot('scaleTargetRef.name')],
    ['measures an amount', [web, autoscaler({}, metric('memory', { type: 'AverageValue', averageValue: '1Gi' }))], []],
    [
      'measures an unknown container',
      [
        web,
        autoscaler(
          {},
          {
            metrics: [
              { type: 'ContainerResource', containerResource: { name: 'cpu', container: 'app', target: utilization } },
            ],
          },
        ),
      ],
      cannot('metrics[0].containerResource.container'),
    ],
  ])('one that %s', (_, objects, expected) => {
    expect(warningsOn(...objects)).toEqual(expected);
  });
});

describe('disruption budgets', () => {
  const budget = (spec: object, matchLabels: object = { app: 'web' }, name = 'budget') =>
    objectOf('policy/v1', 'PodDisruptionBudget')(name, { spec: { selector: { matchLabels }, ...spec } });

  test.each([
    [3, { minAvailable: 2 }, undefined],
    [3, { minAvailable: 3 }, 'minAvailable'],
    [3, { minAvailable: '66%' }, undefined],
    [3, { minAvailable: '67%' }, 'minAvailable'],
    [1, { maxUnavailable: '1%' }, undefined],
    [3, { maxUnavailable: 0 }, 'maxUnavailable'],
    [0, { minAvailable: 1 }, undefined],
  ])('%i pods under %j', (replicas, spec, field) => {
    expect(warningsOn(workload('web', { replicas }), budget(spec))).toEqual(
      field ? [`budget-blocks-drain spec.${field}`] : [],
    );
  });

  test('the pods of all picked workloads count, and none is assumed elsewhere', () => {
    expect(warningsOn(workload('web'), workload('api'), budget({ minAvailable: 1 }, { tier: 'back' }))).toEqual([]);
    expect(warningsOn(budget({ minAvailable: 1 }))).toEqual([]);
  });

  test("an autoscaler's minimum counts in place of replicas", () => {
    const objects = (minReplicas: number) => [
      workload('web', { container }),
      autoscaler({}, { minReplicas }),
      budget({ minAvailable: 1 }),
    ];
    expect(warningsOn(...objects(2))).toEqual([]);
    expect(warningsOn(...objects(1))).toEqual(['budget-blocks-drain spec.minAvailable']);
  });

  test('two budgets pick one pod', () => {
    const objects = [workload('web'), workload('api'), budget({ maxUnavailable: 1 })];
    expect(warningsOn(...objects, budget({ maxUnavailable: 1 }, { app: 'api' }, 'second'))).toEqual([]);
    expect(warningsOn(...objects, budget({ maxUnavailable: 1 }, { tier: 'back' }, 'second'))).toEqual([
      'budget-overlap spec.selector',
    ]);
  });
});

describe('claims', () => {
  const claim = (spec = {}) =>
    objectOf('v1', 'PersistentVolumeClaim')('data', {
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, ...spec },
    });
  const volume = objectOf('v1', 'PersistentVolume')('disk', {
    spec: { accessModes: ['ReadWriteOnce'], capacity: { storage: '1Gi' }, hostPath: { path: '/disk' } },
  });

  test.each([
    [{}, undefined],
    [{ resources: { requests: { storage: '2Gi' } } }, 'resources.requests.storage'],
    [{ accessModes: ['ReadWriteMany'] }, 'accessModes'],
    [{ storageClassName: 'fast' }, 'storageClassName'],
    [{ volumeMode: 'Block' }, 'volumeMode'],
  ])('one with %j that names its volume', (spec, field) => {
    expect(warningsOn(volume, claim({ volumeName: 'disk', ...spec }))).toEqual(
      field ? [`claim-cannot-bind spec.${field}`] : [],
    );
  });

  test.each([
    [1, 'ReadWriteOnce', {}, false],
    [2, 'ReadWriteOnce', {}, true],
    [2, 'ReadWriteOnce', { nodeName: 'one' }, false],
    [2, 'ReadWriteOncePod', { nodeName: 'one' }, true],
    [2, 'ReadWriteMany', {}, false],
  ])('%i pods on one that is %s, with %j', (replicas, mode, pod, warns) => {
    const web = workload('web', {
      replicas,
      pod: { ...pod, volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'data' } }] },
    });
    expect(warningsOn(web, claim({ accessModes: [mode] }))).toEqual(
      warns ? ['claim-not-shared volumes[0].persistentVolumeClaim.claimName'] : [],
    );
  });
});

describe("a namespace's limits", () => {
  const range = (limit: object) =>
    objectOf('v1', 'LimitRange')('limits', { spec: { limits: [{ type: 'Container', ...limit }] } });
  const quota = objectOf('v1', 'ResourceQuota')('quota', { spec: { hard: { 'limits.memory': '4Gi' } } });

  test.each([
    [[range({ max: { cpu: 1 } })], undefined],
    [[range({ max: { cpu: '50m' } })], 'resources.requests.cpu'],
    [[range({ min: { cpu: '200m' } })], 'resources.requests.cpu'],
    [[range({ default: { cpu: '50m' } })], 'resources.requests.cpu'],
    [[quota], 'resources'],
    [[quota, range({ default: { memory: '1Gi' } })], undefined],
  ])('%j', (policies, field) => {
    expect(warningsOn(workload('web', { container }), ...policies)).toEqual(
      field ? [`namespace-refuses-pod containers[0].${field}`] : [],
    );
  });
});
