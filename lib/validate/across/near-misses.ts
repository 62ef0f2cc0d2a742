import { append } from '../../kubernetes/json';
import { nearest } from '../../kubernetes/suggest';
import { describeEntry, type Entry, type Inventory } from './inventory';
import { rbacGroup, type Reference } from './references';

// A name that is not among the objects may well be in the cluster. It is doubted only where the objects hold what was
// plainly meant: something much like it, which nothing else refers to.

const workloadKinds = [
  'apps/Deployment',
  'apps/StatefulSet',
  'apps/ReplicaSet',
  'apps/DaemonSet',
  'argoproj.io/Rollout',
];

/** Kinds that get named in place of each other. */
const families = [
  workloadKinds,
  ['cert-manager.io/Issuer', 'cert-manager.io/ClusterIssuer'],
  [`${rbacGroup}/Role`, `${rbacGroup}/ClusterRole`],
  ['/Secret', '/ConfigMap'],
];

const inEveryCluster =
  /^(default|view|edit|admin|cluster-admin|extension-apiserver-authentication-reader|kube-root-ca\.crt|system[:-].*)$/;

/** Kinds whose resources have a controller make a Secret, and the field with its name. The default is their own. */
const secretMakers = new Map([
  ['cert-manager.io/Certificate', 'spec.secretName'],
  ['external-secrets.io/ExternalSecret', 'spec.target.name'],
  ['bitnami.com/SealedSecret', 'metadata.name'],
]);

// Bounds the work for one reference, so that the whole stays linear.
const maxCandidates = 100;

const kindEnding = /^-(deploy(ment)?|statefulset|service|svc|secrets?|config(map)?|cm|(cluster-?)?role|sa|pvc|claim)$/;

/** Tools that copy an object to other namespaces are asked to by an annotation. */
function isCopiedAround({ object }: Entry): boolean {
  return Object.keys(object.metadata?.annotations ?? {}).some((key) => /reflect|replicat|kubed/.test(key));
}

/** One with a release's prefix, its kind or a generator's hash added, or a typing mistake. Names that count things are no mistake. */
function isAlike(name: string, other: string, groupKind: string): boolean {
  const [short, long] = name.length < other.length ? [name, other] : [other, name];
  if (long.endsWith(`-${short}`)) return true;
  const ending = long.startsWith(short) ? long.slice(short.length) : '';
  if (kindEnding.test(ending) || /^-[245-9bcdfghkmt]{10}$/.test(ending)) return true;
  // An autoscaler nearly always ships with its workload, so less likeness is enough.
  if (workloadKinds.includes(groupKind) && ending.startsWith('-')) return true;
  if (name.replace(/\d|\b\w\b/g, '') === other.replace(/\d|\b\w\b/g, '')) return false;
  // Short words are often one letter apart by chance, but seldom two swapped ones.
  if (short.length < 5 && [...name].sort().join() !== [...other].sort().join()) return false;
  return nearest(name, [other], 1) !== undefined;
}

function secretsToBeMade(inventory: Inventory): Set<unknown> {
  return new Set(
    [...secretMakers].flatMap(([groupKind, path]) =>
      inventory.ofKind(groupKind).map((entry) => inventory.fieldsAt(entry, path)[0]?.value ?? entry.name),
    ),
  );
}

const familyOf = (groupKind: string): readonly string[] => families.find((kinds) => kinds.includes(groupKind)) ?? [];

/** Secrets, above all, are mostly kept elsewhere, and then nothing here could have been meant. */
function hasCandidates(inventory: Inventory, { groupKind, name }: Reference): boolean {
  return inventory.ofKind(groupKind).length > 0 || familyOf(groupKind).some((each) => inventory.named(each, name)[0]);
}

/** What all references came to. */
export interface Matches {
  /** The indexes of the objects that some reference means. */
  readonly used: Set<number>;
  /** The references that must mean an object, and may have missed one of these. */
  readonly missing: Reference[];
}

export function matchReferences(inventory: Inventory, references: readonly Reference[], matches: Matches): void {
  for (const reference of references) {
    const { groupKind, namespace, name, isOptional } = reference;
    // What states no namespace may be applied in any.
    const found = namespace
      ? inventory.find(groupKind, namespace, name)
      : inventory.named(groupKind, name).slice(0, maxCandidates);
    for (const { index } of found) matches.used.add(index);
    if (found.length === 0 && !isOptional && hasCandidates(inventory, reference)) matches.missing.push(reference);
  }
}

export function checkNearMisses(inventory: Inventory, { used, missing }: Matches): void {
  const isSpare = ({ index, madeBy }: Entry<unknown>): boolean => !used.has(index) && madeBy === undefined;
  const spareByPlace = new Map<string, Entry<unknown>[]>();
  for (const groupKind of new Set(missing.map((reference) => reference.groupKind))) {
    for (const entry of inventory.ofKind(groupKind).filter(isSpare))
      append(spareByPlace, `${groupKind} ${entry.namespace}`, entry);
  }
  const madeSecrets = secretsToBeMade(inventory);

  for (const { field, groupKind, namespace, name, namesake } of missing) {
    if (inEveryCluster.test(name) || (groupKind === '/Secret' && madeSecrets.has(name))) continue;
    const kind = groupKind.slice(groupKind.indexOf('/') + 1);
    const warn = (meant: Entry<unknown>, fix: string): void =>
      field.warn(
        'reference-matches-nothing',
        `the objects hold no such ${kind}, but nothing refers to their ${describeEntry(meant)}`,
        fix,
      );

    const otherKind = familyOf(groupKind)
      .flatMap((each) => (namespace ? inventory.find(each, namespace, name) : inventory.named(each, name).slice(0, 1)))
      .find(isSpare);
    // checkAccounts speaks of the accounts in bindings.
    const elsewhere =
      field.path[0] === 'subjects'
        ? undefined
        : inventory
            .named(groupKind, name)
            .slice(0, maxCandidates)
            .find((entry) => isSpare(entry) && !isCopiedAround(entry));
    const neighbours = spareByPlace.get(`${groupKind} ${namespace}`) ?? [];
    const alike =
      neighbours.length > maxCandidates
        ? undefined
        : neighbours.find((entry) => entry.name === namesake || isAlike(name, entry.name, groupKind));
    if (otherKind) warn(otherKind, 'if that is meant, name its kind here');
    else if (elsewhere) warn(elsewhere, `if that is meant, it must be in the namespace ${namespace}`);
    else if (alike) warn(alike, `did you mean '${alike.name}'?`);
  }
}
