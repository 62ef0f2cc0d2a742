import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { serverLabels } from '../../valkey/server/layout';

/** `namespace/name` of the Valkey that an object is a part of. The object must have its namespace. */
export function tryStoreOf({ metadata }: KubernetesObject): string | undefined {
  const { labels = {}, namespace } = metadata ?? {};
  const name = labels['app.kubernetes.io/instance'];
  const isValkey = /^valkey(-sentinel|-proxy)?$/.test(labels['app.kubernetes.io/name'] ?? '');
  return isValkey && name !== undefined ? `${namespace}/${name}` : undefined;
}

/** Whether it is the StatefulSet of a Valkey's servers. */
export function runsServers(object: KubernetesObject): boolean {
  const { labels = {} } = object.metadata ?? {};
  const wanted = Object.entries(serverLabels(labels['app.kubernetes.io/instance'] ?? ''));
  return groupKindOf(object) === 'apps/StatefulSet' && wanted.every(([key, value]) => labels[key] === value);
}

/** Whether it is the ConfigMap with one version of a Valkey's scripts. */
export function holdsScripts(object: KubernetesObject): boolean {
  const { name = '', labels = {} } = object.metadata ?? {};
  const prefix = `${labels['app.kubernetes.io/instance']}-scripts-`;
  return groupKindOf(object) === '/ConfigMap' && tryStoreOf(object) !== undefined && name.startsWith(prefix);
}
