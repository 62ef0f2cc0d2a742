import { healthOf } from '../../lib/plan/health';

const object = (type: string, spec: object, status: object, metadata: object = {}) => {
  const [, apiVersion = '', kind = ''] = /(.*)\/(\w+)/.exec(type) ?? [];
  return { apiVersion, kind, metadata: { generation: 2, ...metadata }, spec, status };
};
const workload = (kind: string) => (spec: object, status: object) =>
  object(`apps/v1/${kind}`, spec, { observedGeneration: 2, ...status });
const [deployment, statefulSet, daemonSet] = [workload('Deployment'), workload('StatefulSet'), workload('DaemonSet')];
const condition = (type: string, status = 'True', more = {}) => ({ conditions: [{ type, status, ...more }] });
const all = (count: number) => ({
  replicas: count,
  updatedReplicas: count,
  readyReplicas: count,
  availableReplicas: count,
});
const stuck = condition('Progressing', 'False', { reason: 'ProgressDeadlineExceeded' });
const onDelete = { updateStrategy: { type: 'OnDelete' } };
const partition = { replicas: 3, updateStrategy: { rollingUpdate: { partition: 2 } } };
const crashing = { name: 'db', ready: false, state: { waiting: { reason: 'CrashLoopBackOff' } } };
const crd = 'apiextensions.k8s.io/v1/CustomResourceDefinition';

function verdict(...args: Parameters<typeof healthOf>) {
  const { state, reason } = healthOf(...args);
  return reason ? `${state}: ${reason}` : state;
}

test.each([
  [deployment({}, all(1)), 'healthy'],
  [deployment({ replicas: 0 }, {}), 'healthy'],
  [deployment({ paused: true }, {}), 'healthy'],
  [deployment({}, { ...all(1), observedGeneration: 1 }), 'waiting: its controller has not seen the change yet'],
  [deployment({}, { ...all(1), replicas: 2 }), 'waiting: 1 old pod has yet to stop'],
  [deployment({ replicas: 2 }, { ...all(2), availableReplicas: 1 }), 'waiting: 1 of 2 pods are available'],
  [
    deployment({}, condition('ReplicaFailure', 'True', { message: 'quota' })),
    'waiting: 0 of 1 pods are updated (quota)',
  ],
  [deployment({}, stuck), 'failed: its progress deadline has passed; 0 of 1 pods are updated'],
  [deployment({}, { ...stuck, observedGeneration: 1 }), 'waiting: its controller has not seen the change yet'],
  [statefulSet({ replicas: 0 }, { currentRevision: 'a', updateRevision: 'b' }), 'healthy'],
  [statefulSet({ replicas: 3 }, { ...all(3), updatedReplicas: 2 }), 'waiting: 2 of 3 pods are updated'],
  [statefulSet({ replicas: 3, ...onDelete }, { ...all(3), updatedReplicas: 0 }), 'healthy'],
  [statefulSet({ replicas: 3, ...onDelete }, { ...all(3), readyReplicas: 2 }), 'waiting: 2 of 3 pods are ready'],
  [statefulSet(partition, { ...all(3), updatedReplicas: 1 }), 'healthy'],
  [statefulSet(partition, { ...all(3), updatedReplicas: 0 }), 'waiting: 0 of 1 pods are updated'],
  [daemonSet({}, { desiredNumberScheduled: 0 }), 'healthy'],
  [daemonSet({}, { desiredNumberScheduled: 2, numberAvailable: 2 }), 'waiting: 0 of 2 pods are updated'],
  [daemonSet(onDelete, { desiredNumberScheduled: 2, numberAvailable: 2 }), 'healthy'],
  [object('batch/v1/Job', { completions: 3 }, { succeeded: 1, active: 1 }), 'waiting: it is running'],
  [object('batch/v1/Job', { completions: 3 }, { succeeded: 3, ...condition('Complete') }), 'healthy'],
  [object('batch/v1/Job', {}, condition('Failed', 'True', { reason: 'Deadline' })), 'failed: it has failed (Deadline)'],
  [object('v1/Pod', {}, { phase: 'Running', ...condition('Ready') }), 'healthy'],
  [object('v1/Pod', { restartPolicy: 'Never' }, { phase: 'Running', ...condition('Ready') }), 'waiting: it is running'],
  [object('v1/Pod', {}, { containerStatuses: [crashing] }), 'waiting: container db is waiting (CrashLoopBackOff)'],
  [object('v1/Pod', {}, condition('PodScheduled', 'False', { message: 'full' })), 'waiting: it has no node (full)'],
  [object('v1/Pod', {}, { phase: 'Failed', reason: 'Evicted' }), 'failed: it is Failed (Evicted)'],
  [object('v1/Service', { type: 'LoadBalancer' }, {}), 'waiting: its load balancer has no address yet'],
  [object('v1/Service', { clusterIP: 'None' }, {}), 'healthy'],
  [object('v1/PersistentVolumeClaim', {}, { phase: 'Pending' }), 'healthy'],
  [object(crd, {}, {}), 'waiting: it is not established'],
  [object(crd, {}, condition('NamesAccepted', 'False')), 'failed: its names are refused'],
  [object('v1/ConfigMap', {}, {}, { deletionTimestamp: 'now' }), 'waiting: it is being deleted'],
  [object('example.com/v1/Deployment', {}, {}), 'healthy'],
])('%# $kind', (given, expected) => expect(verdict(given)).toBe(expected));

test('a claim whose class binds at once is waited for', () => {
  const claim = object('v1/PersistentVolumeClaim', {}, { phase: 'Pending' });
  expect(verdict(claim, [], { bindsAtOnce: true })).toBe('waiting: it is not bound to a volume');
});

test.each([
  [{}, 'waiting: it has no condition Ready yet'],
  [
    condition('Ready', 'False', { reason: 'Slots', message: 'uncovered' }),
    'waiting: condition Ready is False (Slots: uncovered)',
  ],
  [condition('Ready'), "waiting: status.state is not set, not 'Up'"],
  [{ ...condition('Ready'), state: 'Up' }, 'healthy'],
  [
    { ...condition('Ready', 'True', { observedGeneration: 1 }), state: 'Up' },
    'waiting: condition Ready is from before the change',
  ],
  [{ ...condition('Ready'), state: 'Broken' }, "failed: status.state is 'Broken'"],
  [{ state: 'Broken', observedGeneration: 1 }, 'waiting: its controller has not seen the change yet'],
  [{ conditions: 'none' }, 'waiting: it has no condition Ready yet'],
])('a declared check holds in any version of the kind: %j', (status, expected) => {
  const ready = [{ condition: 'Ready' }, { field: 'status.state', equals: 'Up' }];
  const check = {
    apiVersion: 'example.com/v1',
    kind: 'Store',
    ready,
    failed: [{ field: 'status.state', equals: 'Broken' }],
  };
  expect(verdict(object('example.com/v2/Store', {}, status), [check])).toBe(expected);
});
