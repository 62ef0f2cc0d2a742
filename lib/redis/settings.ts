import type { Review, Surroundings } from '../compile/declarations';
import { type FieldPath, valueAt } from '../kubernetes/field-path';
import { itemsOf } from '../kubernetes/json';
import { describeObject, type KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import { checkCertificates } from '../store/settings/certificate';
import { judgeLiveChange } from '../store/settings/directives';
import { checkAclFile, checkConfigFile, type LineRemark, mayLoadModules } from '../store/settings/files';
import { type ServerPod, tryServerPod } from '../store/settings/pod';
import { serverIn, type StoreServer } from '../store/settings/server';
import { remarksOn } from '../store/settings/setting';
import { setsPassword } from './release';

// What the servers will make of their settings. A file counts only if its ConfigMap or Secret is in the app.

const configFolder = '/etc/redis/external.conf.d';
const configKey = 'redis-additional.conf';
const roleKeys = ['redisLeader', 'redisFollower'];

function textIn(holder: KubernetesObject | undefined, key: string): string | undefined {
  const [plain, stored] = ['stringData', 'data'].map((field) => valueAt(holder, [field, key]));
  if (typeof plain === 'string') return plain;
  if (typeof stored !== 'string') return undefined;
  return holder?.kind === 'Secret' ? Buffer.from(stored, 'base64').toString() : stored;
}

function inFile(path: FieldPath, holder: KubernetesObject, remarks: readonly LineRemark[]): Problem[] {
  return remarks.map(({ line, message, ...remark }) => ({
    ...{ ...remark, path },
    message: `on line ${line} of ${describeObject(holder)}, ${message}`,
  }));
}

/** The operator cuts each entry at its first space, and sends the two parts as they are. */
function checkDynamicConfig(entries: unknown, server: StoreServer, pod: ServerPod): Problem[] {
  return itemsOf(entries).flatMap((value, index) => {
    const [, name, text] = (typeof value === 'string' && /^(\S+) (.*)$/s.exec(value)) || [];
    if (name === undefined || text === undefined || setsPassword(name)) return [];
    const setting = { name: name.toLowerCase(), words: [text], path: ['redisConfig', 'dynamicConfig', index], value };
    return remarksOn(setting, judgeLiveChange(server, name, text, 'move it to the file of additionalRedisConfig'), pod);
  });
}

function checkConfigMap(path: FieldPath, holder: KubernetesObject, server: StoreServer, pod: ServerPod): Problem[] {
  const file = textIn(holder, configKey);
  if (file !== undefined) return inFile(path, holder, checkConfigFile(server, file, pod));
  const message = `${describeObject(holder)} has no key '${configKey}', and the image reads no other; rename the key`;
  return [{ severity: 'warning', rule: 'key-matches-nothing', path, message }];
}

/** `owner` is where the props of these pods stand: a cluster's role, or the top. */
function checkServers(
  { spec, metadata }: KubernetesObject,
  owner: FieldPath,
  pod: ServerPod,
  { find }: Surroundings,
): Problem[] {
  const named = (groupKind: string, path: FieldPath): KubernetesObject | undefined =>
    find(groupKind, metadata?.namespace ?? '').find((each) => each.metadata?.name === valueAt(spec, path));
  const sets = (variable: string): boolean =>
    itemsOf(pod.container.env).some((each) => valueAt(each, ['name']) === variable);
  const path = [...owner, 'redisConfig', 'additionalRedisConfig'];
  const configMap = sets('EXTERNAL_CONFIG_FILE') ? undefined : named('/ConfigMap', path);
  const file = textIn(configMap, configKey);
  const readsFile =
    valueAt(spec, path) !== undefined ||
    sets('EXTERNAL_CONFIG_FILE') ||
    (pod.container.volumeMounts ?? []).some(({ mountPath }) => mountPath.startsWith(configFolder));
  // A file that is not in the app may load anything.
  const hasModules = file === undefined ? readsFile : mayLoadModules(file);
  const server = serverIn(pod.container.image, 'redis', hasModules);
  const secret = valueAt(spec, ['acl', 'secret', 'items'])
    ? undefined
    : named('/Secret', ['acl', 'secret', 'secretName']);
  return [
    ...checkDynamicConfig(valueAt(spec, ['redisConfig', 'dynamicConfig']), server, pod),
    ...(configMap ? checkConfigMap(path, configMap, server, pod) : []),
    ...(secret ? inFile(['acl'], secret, checkAclFile(server, textIn(secret, 'user.acl') ?? '')) : []),
  ];
}

/** The operator and the probes verify no name, so only those that clients see are needed. */
function checkTls(resource: KubernetesObject, host: string, surroundings: Surroundings): Problem[] {
  const { kind, spec, metadata: { name, namespace = '' } = {} } = resource;
  const secretName = valueAt(spec, ['TLS', 'secret', 'secretName']);
  if (typeof secretName !== 'string') return [];
  const redirectsByName =
    kind === 'RedisCluster' &&
    (valueAt(spec, ['clusterVersion']) ?? 'v7') === 'v7' &&
    valueAt(spec, ['kubernetesConfig', 'service', 'serviceType']) !== 'NodePort';
  const members = redirectsByName
    ? ['leader', 'follower'].map((role) => `*.${name}-${role}-headless.${namespace}.svc.`)
    : [];
  const names = new Map([
    [host, 'is connection.host'],
    ...members.map((each) => [each, 'clients are redirected to'] as const),
  ]);
  return checkCertificates({ namespace, secretName, names, isAlsoClient: true }, surroundings);
}

/** For a construct whose first object is its resource, followed by the StatefulSets that are predicted for it. */
export function settingsReview(host: string): Review {
  return (surroundings) => {
    const [resource, ...made] = surroundings.own;
    if (!resource) return [];
    const owners = resource.kind === 'RedisCluster' ? roleKeys.map((key) => [key]) : [[]];
    const remarks = owners.flatMap((owner, index) => {
      // The tables are read only where there is something to check. A sentinel has none of these.
      if (![['acl'], ['redisConfig'], [...owner, 'redisConfig']].some((path) => valueAt(resource.spec, path)))
        return [];
      const pod = made[index] && tryServerPod(made[index], made[index].metadata?.name);
      return pod ? checkServers(resource, owner, pod, surroundings) : [];
    });
    return [...remarks, ...checkTls(resource, host, surroundings)];
  };
}
