import type { Construct } from 'constructs';
import type { SecretKey } from '../construct/connection';
import { reportProblems } from '../construct/declare';
import { isRecord } from '../kubernetes/json';
import { dataKey, dnsSubdomain, serviceName } from '../kubernetes/names';
import type { Affinity, Quantity, Toleration, TopologySpreadConstraint } from '../kubernetes/types';
import { nameOf, type NameOrResource } from '../pod/references';
import { standInName } from '../props/check-props';
import { type Check, fragment, labels, listOf, named, objectName, objectOf, or } from '../props/checks';

// The props that mean the same for Valkey and for Redis.

/** Where the password of the `default` user is, or `'none'` for a store that is open. */
export type StoreAuth =
  | 'none'
  | {
      readonly secretName: NameOrResource;
      /** @default 'password' */
      readonly key?: string;
    };

export interface Persistence {
  /** Of each server's volume, such as `1Gi`. */
  readonly size: Quantity;
  /** @default - the cluster's default class */
  readonly storageClassName?: string;
}

export interface Scheduling {
  /** @default - none */
  readonly affinity?: Affinity;
  /** @default - any node */
  readonly nodeSelector?: Readonly<Record<string, string>>;
  /** @default - none */
  readonly tolerations?: readonly Toleration[];
  /** @default - none of your own */
  readonly topologySpreadConstraints?: readonly TopologySpreadConstraint[];
  /** @default - the cluster's default priority */
  readonly priorityClassName?: string;
}

export const secretName: Check = (path, value) =>
  objectName(path, value).map((each) => ({ ...each, message: `give the name of a Secret; ${each.message}` }));

const advice = "use { secretName: '…' } for the Secret with the password, or 'none' to let anyone in";
const authObject = objectOf({ secretName, key: named(dataKey) }, 'secretName');

// The value is left out, since it may be the password itself.
export const checkAuth: Check = or('none', (path, value) =>
  isRecord(value) ? authObject(path, value) : [{ path, message: advice }],
);

export const schedulingFields = {
  affinity: fragment,
  nodeSelector: labels,
  tolerations: listOf(fragment),
  topologySpreadConstraints: listOf(fragment),
  priorityClassName: named(dnsSubdomain),
};

export const storageClassName = or('', named(dnsSubdomain));

export const requiredAuth = { standIn: 'none', advice };

export function passwordSecretOf(auth: StoreAuth): SecretKey | undefined {
  return auth === 'none' ? undefined : { name: nameOf(auth.secretName), key: auth.key ?? 'password' };
}

/** The label with a StatefulSet's revision adds up to 11 characters to its name, and may have 63. */
export const maxStatefulSetName = 52;

/** The store's name, or a stand-in if that is reported as unfit. `suffix` is the most that a StatefulSet adds to it. */
export function soundName(store: Construct & { readonly name: string }, suffix: string): string {
  const [name, room] = [store.name, maxStatefulSetName - suffix.length];
  if (name.length <= room && serviceName.test(name)) return name;
  const message = `Services and StatefulSets are named after it; use at most ${room} characters, a letter first, no dots`;
  reportProblems(store, [{ path: ['name'], value: name, message }]);
  return standInName(name);
}
