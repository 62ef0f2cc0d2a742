import type { Container, ObjectMeta } from '../../kubernetes/types';
import type { Platform } from '../../pod/platform';
import type { ValkeyClusterProps } from '../props';

// Names, selectors and claim templates are a stored format: changing one orphans the data of running clusters.
//
// For a Job that administers a cluster: every pod is behind the headless Service, at port 6379, ready or not.
// Any member may be the primary. The user `default` always has every right, replication included; its password and
// the certificate authority are in the cluster's `connection`. A client certificate is needed only where `config`
// sets `tls-auth-clients`. The Job's pod passes the NetworkPolicy if it has `instanceLabels`. It must not
// have all of `serverLabels`.

export type Labels = Readonly<Record<string, string>>;

/** What every topology takes, with the name and the platform settled. */
export type ServerProps = Omit<ValkeyClusterProps, 'shards' | 'pruneShards' | 'operator'> & {
  readonly name: string;
  readonly platform: Platform;
};

export const serverContainer = 'server';
export const exporterContainer = 'metrics-exporter';
export const dataVolume = 'data';
export const metricsPort = 9121;

/** Starts a shell command for the pod's own server. An earlier release's pods lack the script, and need none. */
export const podCli =
  '$([ -e /config/cli.sh ] && echo sh /config/cli.sh || echo valkey-cli -s /run/valkey/valkey.sock)';

export const headlessServiceName = (name: string): string => `${name}-headless`;
export const configMapName = (name: string): string => `${name}-config`;

export function instanceLabels(name: string): Labels {
  return { 'app.kubernetes.io/instance': name };
}

export function serverLabels(name: string): Labels {
  return { 'app.kubernetes.io/name': 'valkey', ...instanceLabels(name), 'app.kubernetes.io/component': 'server' };
}

export function metadataOf(props: ServerProps, name: string, labels?: Labels): ObjectMeta {
  return { name, labels: { ...props.labels, ...serverLabels(props.name), ...labels } };
}

export function findServer(containers: readonly Container[] | undefined): Container | undefined {
  return containers?.find(({ name }) => name === serverContainer);
}
