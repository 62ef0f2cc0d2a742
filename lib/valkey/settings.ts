import type { LocalObjectReference } from '../kubernetes/types';
import { type NameOrResource, nameOf } from '../pod/references';
import { configText } from '../store/settings/words';
import type { SharedValkeyProps, ValkeyExporter } from './props';

/** Without an operator. */
export const defaultServerImage = 'valkey/valkey:9.1.2';

// Props that can be written in several ways, in the one form that both modes read.

/** Undefined where the exporter is off. */
export function exporterOf({ exporter = true }: Pick<SharedValkeyProps, 'exporter'>): ValkeyExporter | undefined {
  if (typeof exporter === 'boolean') return exporter ? {} : undefined;
  return exporter.enabled === false ? undefined : exporter;
}

export function configOf({ config = {} }: Pick<SharedValkeyProps, 'config'>): Record<string, string> {
  // Valkey reads keys in any case, and would take the last of two spellings.
  const given = Object.entries(config).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([key, value]) => [key.toLowerCase(), configText(value)]));
}

export function pullSecretsOf({
  imagePullSecrets,
}: Pick<SharedValkeyProps, 'imagePullSecrets'>): LocalObjectReference[] | undefined {
  return imagePullSecrets?.map((secret) => ({ name: nameOf(secret as NameOrResource) }));
}
