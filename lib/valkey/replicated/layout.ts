import type { EnvVar } from '../../kubernetes/types';
import { instanceLabels, type Labels, type ServerProps } from '../server/layout';
import type { ValkeyProps } from './props';

// The servers are the StatefulSet `<name>`. Names and selectors are a stored format, and the scripts rely on them.

export type ReplicatedProps = ValkeyProps & Pick<ServerProps, 'name' | 'platform'>;

/** What runs beside the servers. Each is also the name of its container. */
export type Companion = 'sentinel' | 'proxy';

export const sentinelCount = 3;
export const sentinelPort = 26379;
/** Of a proxy. */
export const readPort = 6380;

export const readServiceName = (name: string): string => `${name}-read`;
export const companionName = (name: string, companion: Companion): string => `${name}-${companion}`;

export function companionLabels(name: string, companion: Companion): Labels {
  return {
    'app.kubernetes.io/name': `valkey-${companion}`,
    ...instanceLabels(name),
    'app.kubernetes.io/component': companion,
  };
}

export const nameEnv = ({ name }: ReplicatedProps): EnvVar => ({ name: 'VALKEY_NAME', value: name });

export const downAfterSecondsOf = ({ sentinel }: ReplicatedProps): number => sentinel?.downAfterSeconds ?? 3;
