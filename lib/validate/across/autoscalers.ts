import { groupOf } from '../../kubernetes/object';
import { suggestName } from '../../kubernetes/suggest';
import type { Container, HorizontalPodAutoscaler, HorizontalPodAutoscalerSpec } from '../../kubernetes/types';
import { own } from '../../kubernetes/json';
import type { Field } from '../kinds/field';
import { annotatedMetrics } from '../kinds/workload/autoscaler-annotations';
import { describeEntry, type Entry, type Inventory, type Workload } from './inventory';
import { scaledKindOf } from './references';

/** Both versions of the API in one. */
type Spec = HorizontalPodAutoscalerSpec & { readonly targetCPUUtilizationPercentage?: number };

const rule = 'autoscaler-cannot-scale';
const unscalable = ['apps/DaemonSet', 'batch/Job', 'batch/CronJob', '/Pod', '/Service'];

export type Autoscaler = Entry<HorizontalPodAutoscaler>;

export function autoscalersIn(inventory: Inventory): readonly Autoscaler[] {
  return inventory.ofKind<HorizontalPodAutoscaler>('autoscaling/HorizontalPodAutoscaler');
}

export function targetsOf(inventory: Inventory, { object, namespace }: Autoscaler): Workload[] {
  const found = inventory.find(scaledKindOf(object), namespace, object.spec?.scaleTargetRef?.name);
  return found.flatMap((entry) => inventory.tryWorkloadOf(entry) ?? []);
}

/** A utilization is a share of the request, which a limit stands in for. */
function checkRequests(field: Field, resource: string, workload: Workload, containers: readonly Container[]): void {
  const asks = ({ resources }: Pick<Container, 'resources'>): boolean =>
    (own(resources?.requests, resource) ?? own(resources?.limits, resource)) !== undefined;
  const lacking = containers.find((container) => !asks(container));
  if (!lacking || asks(workload.template.spec ?? {})) return;
  const message = `container ${lacking.name} of ${describeEntry(workload)} requests no ${resource}, so there is no utilization to scale by`;
  field.warn(rule, message, `set resources.requests.${resource} there, unless a LimitRange in the cluster does`);
}

/** With no metrics, the server scales by the use of CPU. The first version has the others in an annotation. */
function impliesCpu(autoscaler: Field<HorizontalPodAutoscaler>): boolean {
  const spec: Spec | undefined = autoscaler.value?.spec;
  if (autoscaler.value?.apiVersion !== 'autoscaling/v1') return !spec?.metrics?.length;
  const annotations = autoscaler.get('metadata').get('annotations');
  return spec?.targetCPUUtilizationPercentage !== undefined || annotatedMetrics(annotations).length === 0;
}

function checkMetrics(autoscaler: Field<HorizontalPodAutoscaler>, workload: Workload, hasDefaults: boolean): void {
  const spec = autoscaler.get('spec');
  const { containers = [], initContainers = [] } = workload.template.spec ?? {};
  const running = [...containers, ...initContainers.filter(({ restartPolicy }) => restartPolicy === 'Always')];
  if (!hasDefaults && impliesCpu(autoscaler))
    checkRequests(spec.get('scaleTargetRef').get('name'), 'cpu', workload, running);
  for (const metric of spec.items('metrics')) {
    const { resource, containerResource } = metric.value ?? {};
    const measured = running.filter(({ name }) => !containerResource || name === containerResource.container);
    const source = resource ?? containerResource;
    if (containerResource?.container && measured.length === 0) {
      const names = running.flatMap(({ name }) => name ?? []);
      const fix = suggestName(containerResource.container, names);
      metric
        .get('containerResource')
        .get('container')
        .warn(rule, `${describeEntry(workload)} has no such container`, fix);
    } else if (source?.name && source.target?.averageUtilization !== undefined && !hasDefaults) {
      checkRequests(
        metric.get(resource ? 'resource' : 'containerResource').get('name'),
        source.name,
        workload,
        measured,
      );
    }
  }
}

export function checkAutoscalers(inventory: Inventory): void {
  const withDefaults = new Set(inventory.ofKind('/LimitRange').map(({ namespace }) => namespace));
  const scalers = new Map<string, Autoscaler>();
  for (const entry of autoscalersIn(inventory)) {
    const autoscaler = inventory.fieldOf(entry);
    const target = autoscaler.get('spec').get('scaleTargetRef');
    const { apiVersion = '', kind = '', name } = target.value ?? {};
    const groupKind = scaledKindOf(entry.object);
    if (unscalable.includes(groupKind)) {
      target.get('kind').warn(rule, 'this kind has no replicas to scale', 'use a Deployment or a StatefulSet');
      continue;
    }
    if (/^(Deployment|StatefulSet|ReplicaSet)$/.test(kind) && /^(|extensions|app)$/.test(groupOf(apiVersion))) {
      target
        .get('apiVersion')
        .warn(rule, `the autoscaler looks for a ${kind} in this group, and finds none`, 'use apps/v1');
    }
    const identity = `${groupKind} ${entry.namespace} ${name}`;
    const earlier = scalers.get(identity) ?? entry;
    scalers.set(identity, earlier);
    if (earlier.name !== entry.name) {
      const message = `${describeEntry(earlier)} scales it too, and then neither does`;
      target.get('name').warn(rule, message, 'put all metrics in one autoscaler');
    }
    const [workload, variant] = targetsOf(inventory, entry);
    if (workload && !variant)
      checkMetrics(autoscaler, workload, withDefaults.has(entry.namespace) || withDefaults.has(''));
  }
}
