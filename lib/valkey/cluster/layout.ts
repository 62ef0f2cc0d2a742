import type { Container, ObjectMeta } from '../../kubernetes/types';
import type { ValkeyClusterProps } from '../props';

// Names, selectors and claim templates are a stored format: changing one orphans the data of running clusters.
//
// For a Job that administers a cluster: member m of shard s is at `memberHost(name, s, m)`, port 6379, ready or not.
// Any member may be the primary. The user `default` always has every right, replication included; its password and
// the certificate authority are in the cluster's `connection`. A client certificate is needed only where `config`
// sets `tls-auth-clients`. The Job's pod passes the NetworkPolicy if it has `instanceLabels`. It must not
// have all of `serverLabels`.

export type Labels = Readonly<Record<string, string>>;

/** Props whose name is settled. */
export type WorkloadProps = ValkeyClusterProps & { readonly name: string };

export const serverContainer = 'server';
export const exporterContainer = 'metrics-exporter';
export const dataVolume = 'data';
export const busPort = 16379;
export const metricsPort = 9121;
export const shardLabel = 'opsynth.dev/shard';

export const headlessServiceName = (name: string): string => `${name}-headless`;
export const configMapName = (name: string): string => `${name}-config`;
export const statefulSetName = (name: string, shard: number): string => `${name}-${shard}`;

/** As seen from the cluster's namespace. */
export function memberHost(name: string, shard: number, member: number): string {
  return `${statefulSetName(name, shard)}-${member}.${headlessServiceName(name)}`;
}

export function instanceLabels(name: string): Labels {
  return { 'app.kubernetes.io/instance': name };
}

export function serverLabels(name: string): Labels {
  return { 'app.kubernetes.io/name': 'valkey', ...instanceLabels(name), 'app.kubernetes.io/component': 'server' };
}

export function shardLabels(name: string, shard: number): Labels {
  return { ...serverLabels(name), [shardLabel]: String(shard) };
}

export function metadataOf(props: WorkloadProps, name: string, labels?: Labels): ObjectMeta {
  return { name, labels: { ...props.labels, ...serverLabels(props.name), ...labels } };
}

export function findServer(containers: readonly Container[] | undefined): Container | undefined {
  return containers?.find(({ name }) => name === serverContainer);
}
