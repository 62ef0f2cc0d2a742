import type {
  DaemonSet,
  Deployment,
  LabelSelector,
  PodTemplateSpec,
  ReplicaSet,
  ReplicationController,
} from '../../../kubernetes/types';
import { countOrPercent, forbidden, notNegative, oneOf, required } from '../expect';
import type { Field } from '../field';
import { checkSelector, findMismatch, isEmptySelector } from '../labels';
import { checkPodTemplate } from '../pod/pod';

export function checkSelects(selector: LabelSelector, template: Field<PodTemplateSpec>): void {
  const labels = template.get('metadata').get('labels');
  const key = findMismatch(selector, labels.value);
  if (key === undefined) return;
  labels.refuse(
    'selector-mismatch',
    `the selector does not pick these labels, because of ${key}`,
    'give the pods the labels of the selector',
  );
}

/** The selector by which a controller finds the pods of its template. */
export function checkOwnSelector(
  spec: Field<{ readonly selector?: LabelSelector; readonly template?: PodTemplateSpec }>,
): void {
  const selector = required(spec.get('selector'), "set matchLabels to labels of the pod's template");
  if (!selector.value) return;
  checkSelector(selector);
  if (isEmptySelector(selector.value)) {
    selector.refuse(
      'invalid-selector',
      'an empty selector picks every pod',
      "set matchLabels to labels of the pod's template",
    );
  }
  checkSelects(selector.value, spec.get('template'));
}

export function checkRunsForever(template: Field<PodTemplateSpec>): void {
  const spec = template.get('spec');
  const policy = spec.value?.restartPolicy;
  if (policy === 'Never' || policy === 'OnFailure') {
    spec
      .get('restartPolicy')
      .refuse('unsupported-value', 'the pods of this kind always restart', 'remove it, or use a Job');
  }
  forbidden(spec.get('activeDeadlineSeconds'), 'in pods that run until they are replaced');
}

function refuseStandstill(rollingUpdate: Field): void {
  rollingUpdate.refuse(
    'conflicting-fields',
    'with maxSurge and maxUnavailable both 0, no pod can be replaced',
    'raise one of them',
  );
}

export function checkReplicaSet(replicaSet: Field<ReplicaSet | Deployment>): void {
  const spec = replicaSet.get('spec');
  notNegative(spec, 'replicas', 'minReadySeconds');
  checkOwnSelector(spec);
  checkPodTemplate(spec.get('template'));
  checkRunsForever(spec.get('template'));
}

export function checkDeployment(deployment: Field<Deployment>): void {
  checkReplicaSet(deployment);
  const spec = deployment.get('spec');
  const { minReadySeconds = 0, progressDeadlineSeconds = 600 } = spec.value ?? {};
  notNegative(spec, 'revisionHistoryLimit');
  if (progressDeadlineSeconds <= minReadySeconds) {
    const message = `the deadline of ${progressDeadlineSeconds} seconds passes before a pod can count as available`;
    spec
      .get('progressDeadlineSeconds')
      .refuse('out-of-range', message, `use more than minReadySeconds, which is ${minReadySeconds}`);
  }
  spec.with('strategy', (strategy) => {
    const rollingUpdate = strategy.get('rollingUpdate');
    oneOf(strategy.filled('type'), ['RollingUpdate', 'Recreate']);
    if (strategy.value?.type === 'Recreate') return forbidden(rollingUpdate, 'with the Recreate strategy');
    const unavailable = countOrPercent(rollingUpdate.get('maxUnavailable'), 100);
    if (countOrPercent(rollingUpdate.get('maxSurge')) === 0 && unavailable === 0) refuseStandstill(rollingUpdate);
  });
}

export function checkDaemonSet(daemonSet: Field<DaemonSet>): void {
  const spec = daemonSet.get('spec');
  notNegative(spec, 'minReadySeconds', 'revisionHistoryLimit');
  checkOwnSelector(spec);
  checkPodTemplate(spec.get('template'));
  checkRunsForever(spec.get('template'));
  const strategy = spec.get('updateStrategy');
  oneOf(strategy.filled('type'), ['RollingUpdate', 'OnDelete']);
  if (strategy.value?.type === 'OnDelete') return;
  const rollingUpdate = strategy.get('rollingUpdate');
  const unavailable = countOrPercent(rollingUpdate.get('maxUnavailable'), 100) ?? 1;
  const surge = countOrPercent(rollingUpdate.get('maxSurge'), 100) ?? 0;
  if (surge === 0 && unavailable === 0) refuseStandstill(rollingUpdate);
  if (surge > 0 && unavailable > 0) {
    rollingUpdate
      .get('maxSurge')
      .refuse('conflicting-fields', 'a DaemonSet cannot both surge and take pods down', 'set maxUnavailable to 0');
  }
}

export function checkReplicationController(controller: Field<ReplicationController>): void {
  const spec = controller.get('spec');
  const template = required(spec.get('template'));
  notNegative(spec, 'replicas', 'minReadySeconds');
  if (!template.value) return;
  checkPodTemplate(template);
  checkRunsForever(template);
  // The selector defaults to the labels of the template.
  const selector = { matchLabels: spec.value?.selector };
  if (isEmptySelector({ matchLabels: { ...selector.matchLabels, ...template.value.metadata?.labels } })) {
    required(spec.get('selector').holding(undefined), "label the pod's template");
  }
  checkSelects(selector, template);
}
