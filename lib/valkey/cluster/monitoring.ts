import type { KubernetesObject } from '../../kubernetes/object';
import { headlessServiceName, instanceLabels, metadataOf, type WorkloadProps } from './layout';
import { headlessLabels } from './network';

const apiVersion = 'monitoring.coreos.com/v1';

export function serviceMonitors(props: WorkloadProps): KubernetesObject[] {
  if (!props.serviceMonitor) return [];
  const { labels, interval } = props.serviceMonitor === true ? {} : props.serviceMonitor;
  return [
    {
      apiVersion,
      kind: 'ServiceMonitor',
      metadata: metadataOf(props, props.name, labels),
      spec: {
        // The headless Service also lists unready pods, whose metrics matter most.
        selector: { matchLabels: { ...instanceLabels(props.name), ...headlessLabels } },
        endpoints: [{ port: 'metrics', interval }],
      },
    },
  ];
}

function alertRules({ name, shards }: WorkloadProps, namespace: string): object[] {
  const of = (metric: string): string => `${metric}{namespace="${namespace}",service="${headlessServiceName(name)}"}`;
  const rule = (alert: string, severity: string, lasting: string, expr: string, summary: string): object => ({
    alert,
    expr,
    for: lasting,
    labels: { severity },
    annotations: { summary: `Valkey cluster ${namespace}/${name}: ${summary}` },
  });
  const pod = '{{ $labels.pod }}';
  const memory = `${of('redis_memory_used_bytes')} / (${of('redis_memory_max_bytes')} > 0) > 0.9`;
  const size = `max(${of('redis_cluster_size')}) != ${shards}`;
  return [
    rule('ValkeyNodeDown', 'warning', '5m', `${of('redis_up')} == 0 or ${of('up')} == 0`, `${pod} does not answer`),
    rule('ValkeySlotsUnserved', 'critical', '1m', `max(${of('redis_cluster_slots_ok')}) < 16384`, 'slots are unserved'),
    rule('ValkeyReplicaUnlinked', 'warning', '10m', `${of('redis_master_link_up')} == 0`, `${pod} is not in sync`),
    rule('ValkeyMemoryHigh', 'warning', '10m', memory, `${pod} is above 90% of maxmemory`),
    rule('ValkeyScalingStuck', 'warning', '1h', size, `{{ $value }} shards own slots instead of ${shards}`),
  ];
}

export function prometheusRules(props: WorkloadProps, namespace: string): KubernetesObject[] {
  if (!props.alerts) return [];
  return [
    {
      apiVersion,
      kind: 'PrometheusRule',
      metadata: metadataOf(props, props.name, props.alerts === true ? {} : props.alerts.labels),
      spec: { groups: [{ name: `valkey-${props.name}`, rules: alertRules(props, namespace) }] },
    },
  ];
}
