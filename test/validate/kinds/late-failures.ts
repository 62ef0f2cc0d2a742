import type { KubernetesObject } from '../../../lib/kubernetes/object';

const main = { name: 'main', image: 'busybox:1.35' };

function workload(
  kind: string,
  name: string,
  pod: object = {},
  spec: object = {},
  metadata: object = {},
): KubernetesObject {
  const labels = { app: name.slice(0, 20) };
  const template = { metadata: { labels, ...metadata }, spec: { containers: [main], ...pod } };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata: { name },
    spec: { selector: { matchLabels: labels }, template, ...spec },
  };
}

function cronJob(name: string, metadata: object, spec: object = {}): KubernetesObject {
  const template = { spec: { restartPolicy: 'Never', containers: [main] } };
  return {
    apiVersion: 'batch/v1',
    kind: 'CronJob',
    metadata: { name },
    spec: { schedule: '* * * * *', jobTemplate: { metadata, spec: { template, ...spec } } },
  };
}

const claim = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } };
const onPort = (name: string) => ({ ...main, name, ports: [{ containerPort: 9100 }] });

/** Objects that every target accepts; the rule and field of our finding; and a part of the controller's complaint. */
export const lateFailures = [
  {
    object: workload('StatefulSet', 'l'.repeat(57)),
    finding: 'late-pod metadata.name',
    refusal: 'must be no more than 63',
  },
  {
    object: workload(
      'StatefulSet',
      'claim-label',
      {},
      { volumeClaimTemplates: [{ metadata: { name: 'data', labels: { a: 'b c' } }, spec: claim }] },
    ),
    finding: 'late-claim spec.volumeClaimTemplates[0].metadata.labels.a',
    refusal: 'metadata.labels: Invalid value',
  },
  {
    object: workload('Deployment', 'padded-image', { containers: [{ ...main, image: 'busybox ' }] }),
    finding: 'late-pod spec.template.spec.containers[0].image',
    refusal: 'whitespace',
  },
  {
    object: workload('Deployment', 'priority', { priority: 7 }),
    finding: 'late-pod spec.template.spec.priority',
    refusal: 'value of priority',
  },
  {
    object: workload('ReplicaSet', 'preemption', { preemptionPolicy: 'Never' }),
    finding: 'late-pod spec.template.spec.preemptionPolicy',
    refusal: 'PreemptionPolicy',
  },
  {
    object: workload('ReplicaSet', 'overhead', { overhead: { cpu: 1 } }),
    finding: 'late-pod spec.template.spec.overhead',
    refusal: 'Overhead',
  },
  {
    object: workload('Deployment', 'host-ports', { hostNetwork: true, containers: [onPort('one'), onPort('two')] }),
    finding: 'late-pod spec.template.spec.containers[1].ports[0].containerPort',
    refusal: 'hostPort: Duplicate value',
  },
  {
    object: workload('Deployment', 'gated', { nodeName: 'node9', schedulingGates: [{ name: 'wait' }] }),
    finding: 'late-pod spec.template.spec.schedulingGates',
    refusal: 'schedulingGates',
  },
  {
    object: workload('Deployment', 'finalizer', {}, {}, { finalizers: ['tidy'] }),
    finding: 'late-pod spec.template.metadata.finalizers[0]',
    refusal: 'finalizer name',
  },
  {
    object: cronJob('job-label', { labels: { a: 'b c' } }),
    finding: 'late-job spec.jobTemplate.metadata.labels.a',
    refusal: 'metadata.labels: Invalid value',
  },
  {
    object: cronJob('dotted.name', {}, { completionMode: 'Indexed', completions: 2 }),
    finding: 'late-job metadata.name',
    refusal: 'invalid DNS label',
  },
];
