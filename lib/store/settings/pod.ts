import { posix } from 'node:path';
import type { FieldPath } from '../../kubernetes/field-path';
import { isRecord } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import type { Problem } from '../../kubernetes/problem';
import { nanosPerUnit, parseQuantity } from '../../kubernetes/quantity';
import type { Container, PodSpec, VolumeMount } from '../../kubernetes/types';
import { parseMemory } from './numbers';

/** The pod that runs a server, and the server's container in it. */
export interface ServerPod {
  readonly spec: PodSpec;
  readonly container: Container & { readonly image: string };
}

/** Undefined unless the object runs such a container. It may be invalid, so its lists may hold anything. */
export function tryServerPod(object: KubernetesObject, name: unknown): ServerPod | undefined {
  const given: unknown = tryFindPodTemplate(object)?.template.spec;
  const records = <T>(list: unknown): T[] => (Array.isArray(list) ? (list.filter(isRecord) as T[]) : []);
  if (!isRecord(given)) return undefined;
  const container = records<Container>(given.containers).find((each) => each.name === name);
  if (typeof container?.image !== 'string') return undefined;
  const volumeMounts = records<VolumeMount>(container.volumeMounts).filter(
    ({ mountPath }) => typeof mountPath === 'string',
  );
  return {
    spec: { ...given, containers: [], volumes: records(given.volumes) },
    container: { ...container, image: container.image, volumeMounts },
  };
}

/** A directive, and the prop that it came from. */
export interface Setting {
  readonly name: string;
  readonly words: readonly string[];
  readonly path: FieldPath;
  readonly value?: unknown;
}

/** Whether the server exits if it cannot write there. The others depend on what else is set, or only draw a complaint. */
const writtenPaths = new Map([
  ['logfile', true],
  ['unixsocket', true],
  ['cluster-config-file', false],
  ['dir', false],
  ['pidfile', false],
]);

/** In the images, /var/run is a link to /run. */
const asFolder = (path: string): string => posix.join(path, '/').replace(/^\/var\/run\//, '/run/');
const isInside = (path: string, folder: string): boolean => asFolder(path).startsWith(asFolder(folder));

/** Why a file cannot be made there, and whether that is certain. The images' own /data takes files. */
function whyNotWritable(
  file: string,
  { spec, container }: ServerPod,
): [reason: string, isCertain: boolean] | undefined {
  if (isInside(file, '/dev') || isInside(file, '/proc')) return undefined;
  const mount = (container.volumeMounts ?? [])
    .filter(({ mountPath }) => isInside(file, mountPath))
    .sort((left, right) => asFolder(right.mountPath).length - asFolder(left.mountPath).length)[0];
  const folder = posix.dirname(file);
  if (!mount) {
    if (container.securityContext?.readOnlyRootFilesystem) return ['the root file system is read-only', true];
    const isRoot = (container.securityContext?.runAsUser ?? spec.securityContext?.runAsUser) === 0;
    const isOpen = ['/tmp', '/var/tmp', '/data', '/run', '/var/run', '/node-conf'].includes(folder);
    return isRoot || isOpen ? undefined : [`no volume is mounted at ${folder}`, false];
  }
  const { configMap, secret, projected, downwardAPI } = spec.volumes?.find(({ name }) => name === mount.name) ?? {};
  if (mount.readOnly || (configMap ?? secret ?? projected ?? downwardAPI))
    return [`${mount.mountPath} is read-only`, true];
  const isMadeFirst = isInside(mount.mountPath, folder) || spec.initContainers?.length;
  return isMadeFirst ? undefined : [`a new volume has no folder ${folder}, and the server makes none`, false];
}

function checkPath({ name, words: [given], path, value }: Setting, pod: ServerPod): Problem[] {
  const isFatal = writtenPaths.get(name);
  if (isFatal === undefined || !given) return [];
  const file = posix.resolve('/data', given, name === 'dir' ? 'dump.rdb' : '');
  const [reason, isCertain] = whyNotWritable(file, pod) ?? [];
  if (reason === undefined) return [];
  const fix =
    name === 'logfile' ? 'remove it to log to standard output, or use a path in /data' : 'use a path in /data';
  const message = `the server cannot write there, as ${reason}; ${fix}`;
  return [{ severity: isFatal && isCertain ? 'error' : 'warning', rule: 'store-path', path, value, message }];
}

function checkMemory({ name, words: [given = ''], path, value }: Setting, { container }: ServerPod): Problem[] {
  const limit = container.resources?.limits?.memory;
  const [wanted, most] = [name === 'maxmemory' ? parseMemory(given) : undefined, parseQuantity(limit)];
  if (!wanted || !most || wanted * nanosPerUnit < most) return [];
  const advised = (most * 3n) / 4n / nanosPerUnit / 2n ** 20n;
  const message = `the container is killed at its memory limit of ${limit}, before the server evicts or refuses a key; use about ${advised}mb, or raise the limit`;
  return [{ severity: 'warning', rule: 'store-maxmemory', path, value, message }];
}

/** A setting that the server takes, but that does not fit its pod. */
export function checkAgainstPod(setting: Setting, pod: ServerPod): Problem[] {
  return [...checkPath(setting, pod), ...checkMemory(setting, pod)];
}
