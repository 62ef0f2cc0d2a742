import { serviceMonitorFor } from '../../bundle/service-monitor';
import type { KubernetesObject } from '../../kubernetes/object';
import { headlessServiceName, metadataOf, type ServerProps } from './layout';
import { scrapedLabels } from './network';

const apiVersion = 'monitoring.coreos.com/v1';

export function serviceMonitors(props: ServerProps): KubernetesObject[] {
  if (!props.serviceMonitor) return [];
  // The headless Service also lists unready pods, whose metrics matter most.
  return [serviceMonitorFor(metadataOf(props, props.name), scrapedLabels(props.name), props.serviceMonitor)];
}

/** Narrows a metric to one store, and further by a matcher such as `role="master"`. */
export type Narrow = (metric: string, matcher?: string) => string;

export function narrowTo({ name }: ServerProps, namespace: string): Narrow {
  const store = `namespace="${namespace}",service="${headlessServiceName(name)}"`;
  return (metric, matcher) => `${metric}{${matcher ? `${matcher},` : ''}${store}}`;
}

export const primaries = (of: Narrow): string => of('redis_instance_info', 'role="master"');

/** `expression` gets a function that narrows a metric to this store. */
export interface Alert {
  readonly name: string;
  readonly severity: 'warning' | 'critical';
  readonly lasting: string;
  readonly expression: (of: Narrow) => string;
  readonly summary: string;
}

export const nodeDown: Alert = {
  name: 'ValkeyNodeDown',
  severity: 'warning',
  lasting: '5m',
  expression: (of) => `${of('redis_up')} == 0 or ${of('up')} == 0`,
  summary: '{{ $labels.pod }} does not answer',
};

export const replicaUnlinked: Alert = {
  name: 'ValkeyReplicaUnlinked',
  severity: 'warning',
  lasting: '10m',
  expression: (of) => `${of('redis_master_link_up')} == 0`,
  summary: '{{ $labels.pod }} is not in sync',
};

export const memoryHigh: Alert = {
  name: 'ValkeyMemoryHigh',
  severity: 'warning',
  lasting: '10m',
  expression: (of) => {
    const share = `${of('redis_memory_used_bytes')} / (${of('redis_memory_max_bytes')} > 0)`;
    // A cache that may evict any key is meant to be full.
    return `${share} > 0.9 unless on (pod) ${of('redis_instance_info', 'maxmemory_policy=~"allkeys-.*"')}`;
  },
  summary: '{{ $labels.pod }} is above 90% of maxmemory',
};

/** `title` starts each summary, as in `Valkey cluster`. */
export function prometheusRules(
  props: ServerProps,
  namespace: string,
  title: string,
  alerts: readonly Alert[],
): KubernetesObject[] {
  if (!props.alerts) return [];
  const of = narrowTo(props, namespace);
  const rules = alerts.map(({ name, expression, lasting, severity, summary }) => ({
    alert: name,
    expr: expression(of),
    for: lasting,
    labels: { severity },
    annotations: { summary: `${title} ${namespace}/${props.name}: ${summary}` },
  }));
  return [
    {
      apiVersion,
      kind: 'PrometheusRule',
      metadata: metadataOf(props, props.name, props.alerts === true ? {} : props.alerts.labels),
      spec: { groups: [{ name: `valkey-${props.name}`, rules }] },
    },
  ];
}
