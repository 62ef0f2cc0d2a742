import { Field } from '../../lib';
import { buildCrd } from '../../lib/bundle/crd-definition';
import { configMap, deployment, job } from '../support/objects';

// Updates and a real server's verdict on each; test/cluster/diff.test.ts holds them to it.

const named = (apiVersion, kind, rest) => ({ apiVersion, kind, metadata: { name: 'a' }, ...rest });
const claimSpec = {
  accessModes: ['ReadWriteOnce'],
  storageClassName: 'slow',
  resources: { requests: { storage: '1Gi' } },
};
const web = deployment('a');
const idle = changed(web, { 'spec.replicas': 0 });
const rolling = (rollingUpdate?: object) => ({ type: 'RollingUpdate', rollingUpdate });
const [recreate, onDelete] = [
  { 'spec.strategy': { type: 'Recreate' } },
  { 'spec.updateStrategy': { type: 'OnDelete' } },
];
const volumes = 'spec.template.spec.volumes';
const set = {
  ...web,
  kind: 'StatefulSet',
  spec: {
    ...web.spec,
    replicas: 0,
    serviceName: 'a',
    volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec }],
  },
};
const gated = { schedulingGates: [{ name: 'never' }] };
const pod = named('v1', 'Pod', { spec: { ...web.spec.template.spec, ...gated } });
const heldJob = { ...job('a'), spec: { ...job('a').spec, suspend: true } };
const service = named('v1', 'Service', { spec: { ports: [{ port: 80 }] } });
const headless = named('v1', 'Service', { spec: { ...service.spec, clusterIP: 'None' } });
const claim = named('v1', 'PersistentVolumeClaim', { spec: claimSpec });
const sealed = { ...configMap('a', { key: 'a' }), immutable: true };
const secret = named('v1', 'Secret', { immutable: true, stringData: { key: 'a' } });
const rbac = 'rbac.authorization.k8s.io';
const binding = named(`${rbac}/v1`, 'RoleBinding', { roleRef: { apiGroup: rbac, kind: 'ClusterRole', name: 'view' } });
const storageClass = named('storage.k8s.io/v1', 'StorageClass', { provisioner: 'example.com/a' });
const priority = named('scheduling.k8s.io/v1', 'PriorityClass', { value: 1 });

const rule = (text) => ({ 'x-kubernetes-validations': [{ rule: text }] });
const spec = Field.object({
  glass: Field.string({ default: 'clear', ...rule('self == oldSelf') }),
  litres: Field.integer(rule('self >= oldSelf')),
});
export const jarCrd = buildCrd({ group: 'diff.example.com', version: 'v1', kind: 'Jar', spec });
const lidCrd = buildCrd({ group: 'diff.example.com', version: 'v1', kind: 'Lid', spec });
const jar = named('diff.example.com/v1', 'Jar', { spec: { litres: 2 } });

const controller = {
  ...changed(idle, { 'spec.selector': undefined }),
  apiVersion: 'v1',
  kind: 'ReplicationController',
};
const devices = { devices: { requests: [{ name: 'a', exactly: { deviceClassName: 'a' } }] } };
const deviceClaim = named('resource.k8s.io/v1', 'ResourceClaim', { spec: devices });
const deviceTemplate = named('resource.k8s.io/v1', 'ResourceClaimTemplate', { spec: { spec: devices } });
const capacity = named('storage.k8s.io/v1', 'CSIStorageCapacity', { storageClassName: 'a' });

const container = 'spec.template.spec.containers.0';

/** The object, the values that the update sets by dotted path, and whether the server refuses it. */
const table: [object, Record<string, unknown>, boolean][] = [
  [idle, { [`${container}.image`]: 'busybox:1.36' }, false],
  [idle, { 'spec.selector.matchLabels.name': 'b', 'spec.template.metadata.labels.name': 'b' }, true],
  [idle, recreate, true],
  [changed(idle, { 'spec.strategy': rolling() }), recreate, true],
  [changed(idle, { 'spec.strategy': rolling({ maxSurge: 1 }) }), recreate, false],
  [changed(idle, { 'spec.strategy': rolling({}) }), recreate, false],
  [changed(idle, recreate), { 'spec.strategy': rolling() }, false],
  [set, onDelete, true],
  [changed(set, { 'spec.updateStrategy': rolling() }), onDelete, false],
  [changed(set, { 'spec.updateStrategy': rolling({}) }), onDelete, false],
  [changed(set, { 'spec.updateStrategy': rolling({ partition: 0 }) }), onDelete, false],
  [
    changed(idle, { kind: 'DaemonSet', 'spec.replicas': undefined, 'spec.template.spec.nodeSelector': { a: 'none' } }),
    onDelete,
    false,
  ],
  [changed(idle, { [volumes]: [{ name: 'a' }] }), { [`${volumes}.0.configMap`]: { name: 'a' } }, true],
  [
    changed(idle, { [volumes]: [{ name: 'a', emptyDir: {} }] }),
    { [volumes]: [{ name: 'a', configMap: { name: 'a' } }] },
    false,
  ],
  [changed(service, { 'spec.sessionAffinity': 'ClientIP' }), { 'spec.sessionAffinity': 'None' }, false],
  [changed(service, { 'spec.type': 'LoadBalancer' }), { 'spec.type': 'ClusterIP' }, false],
  [
    changed(idle, { [`${container}.readinessProbe`]: { httpGet: { port: 80 } } }),
    { [`${container}.readinessProbe`]: { tcpSocket: { port: 80 } } },
    false,
  ],
  [
    changed(idle, { [volumes]: [{ name: 'a', configMap: { name: 'a' } }] }),
    { [volumes]: [{ name: 'a', secret: { secretName: 'a' } }] },
    false,
  ],
  [controller, { 'spec.template.metadata.labels.name': 'b' }, true],
  [controller, { 'spec.template.metadata.labels.more': 'b' }, false],
  [deviceClaim, { 'spec.devices.requests.0.exactly.count': 2 }, true],
  [deviceClaim, { 'spec.devices.requests.0.exactly.count': 1 }, false],
  [deviceTemplate, { 'spec.spec.devices.requests.0.exactly.deviceClassName': 'b' }, true],
  [capacity, { storageClassName: 'b' }, true],
  [capacity, { capacity: '1Gi' }, false],
  [named('apps/v1', 'ControllerRevision', { revision: 1, data: { a: 1 } }), { 'data.a': 2 }, true],
  [set, { 'spec.serviceName': 'b' }, true],
  [set, { 'spec.podManagementPolicy': 'Parallel' }, true],
  [set, { 'spec.podManagementPolicy': 'OrderedReady' }, false],
  [set, { 'spec.revisionHistoryLimit': 3, 'spec.minReadySeconds': 5 }, false],
  [set, { 'spec.volumeClaimTemplates.0.spec.resources.requests.storage': '2Gi' }, true],
  [set, { 'spec.volumeClaimTemplates.0.spec.resources.requests.storage': '1024Mi' }, false],
  [set, { 'spec.volumeClaimTemplates.0.spec.volumeMode': 'Filesystem' }, false],
  [set, { 'spec.volumeClaimTemplates.0.metadata.labels': { version: '2' } }, true],
  [set, { 'spec.volumeClaimTemplates': undefined }, true],
  [heldJob, { [`${container}.image`]: 'busybox:1.36' }, true],
  [
    heldJob,
    { [`${container}.imagePullPolicy`]: 'IfNotPresent', [`${container}.stdin`]: false, [`${container}.env`]: [] },
    false,
  ],
  [heldJob, { 'spec.template.spec.nodeSelector': { disk: 'fast' } }, false],
  [heldJob, { 'spec.backoffLimit': 1, 'spec.completions': 1 }, false],
  [heldJob, { 'spec.completions': 2 }, true],
  [pod, { 'spec.containers.0.image': 'busybox:1.36' }, false],
  [pod, { 'spec.containers.0.command': ['true'] }, true],
  [service, { 'spec.clusterIP': 'None' }, true],
  [service, { 'spec.type': 'NodePort' }, false],
  [service, { 'spec.type': 'ExternalName', 'spec.externalName': 'example.com' }, false],
  [headless, { 'spec.clusterIP': undefined }, false],
  [headless, { 'spec.clusterIP': undefined, 'spec.type': 'NodePort' }, true],
  [claim, { 'spec.resources.requests.storage': '512Mi' }, true],
  [claim, { 'spec.storageClassName': 'fast' }, true],
  [claim, { 'spec.accessModes': ['ReadWriteMany'] }, true],
  [claim, { 'metadata.labels': { tier: 'a' } }, false],
  [configMap('a', { key: 'a' }), { 'data.key': 'b', immutable: true }, false],
  [sealed, { 'data.key': 'b' }, true],
  [sealed, { immutable: undefined }, true],
  [secret, { stringData: undefined, data: { key: 'YQ==' }, type: 'Opaque' }, false],
  [secret, { 'stringData.key': 'b' }, true],
  [named('v1', 'Secret', {}), { type: 'example.com/other' }, true],
  [binding, { 'roleRef.name': 'edit' }, true],
  [binding, { subjects: [{ kind: 'User', name: 'cook' }] }, false],
  [storageClass, { parameters: { disk: 'fast' } }, true],
  [storageClass, { allowVolumeExpansion: true, reclaimPolicy: 'Delete' }, false],
  [priority, { value: 2 }, true],
  [priority, { description: 'low' }, false],
  [lidCrd, { 'spec.scope': 'Cluster' }, true],
  [lidCrd, { 'spec.versions.0.name': 'v2' }, true],
  [lidCrd, { 'spec.names.shortNames': ['ld'] }, false],
  [jar, { 'spec.litres': 3 }, false],
  [jar, { 'spec.litres': 1 }, true],
  [jar, { 'spec.glass': 'brown' }, true],
  [jar, { 'spec.glass': 'clear' }, false],
];

export function changed(object, values: Record<string, unknown>) {
  const copy = JSON.parse(JSON.stringify(object));
  for (const [path, value] of Object.entries(values)) {
    const keys = path.split('.');
    keys.slice(0, -1).reduce((parent, key) => parent[key], copy)[keys.at(-1)] = value;
  }
  return JSON.parse(JSON.stringify(copy));
}

export const updates = table.map(([object, values, refused], index) => {
  const before = object === lidCrd ? lidCrd : changed(object, { 'metadata.name': `diff-${index}` });
  const title = `${before.kind} ${JSON.stringify(values, (_, value) => value ?? null)}`;
  return { title, before, after: changed(before, values), refused };
});

const policy = named('networking.k8s.io/v1', 'NetworkPolicy', {
  spec: { podSelector: { matchLabels: { a: 'none' } } },
});
const account = 'spec.template.spec.serviceAccountName';

/** Updates that go through, each with its danger and with what the server then holds at a dotted path. */
export const surprises = (
  [
    [changed(idle, { [account]: 'admin' }), { [account]: undefined }, 'ignored: the pods stay with', account, 'admin'],
    [
      idle,
      { [`${container}.image`]: 'busybox' },
      'ignored: the container main keeps',
      `${container}.imagePullPolicy`,
      'IfNotPresent',
    ],
    [policy, { 'spec.egress': [{}] }, 'ignored: the server keeps', 'spec.policyTypes', ['Ingress']],
    [
      changed(policy, { 'spec.egress': [{}] }),
      { 'spec.egress': undefined },
      'ignored: the server keeps',
      'spec.policyTypes',
      ['Ingress', 'Egress'],
    ],
    [
      changed(web, { 'spec.replicas': 3, 'spec.paused': true }),
      { 'spec.replicas': undefined },
      'removal: without spec.replicas',
      'spec.replicas',
      1,
    ],
  ] as const
).map(([object, values, danger, path, stored], index) => {
  const before = changed(object, { 'metadata.name': `surprise-${index}` });
  return {
    title: `${before.kind} ${Object.keys(values)}`,
    before,
    after: changed(before, values),
    danger,
    path,
    stored,
  };
});
