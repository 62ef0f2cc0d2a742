import { canonicalForm } from '../../diff/canonical';
import { restartsOf } from '../../diff/disruptions';
import type { ObjectChange } from '../../diff/model';
import { tryOwnedPart } from '../../diff/owned';
import { isCrd } from '../../kubernetes/crd';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import { type Api, fieldManager } from '../api/api';
import { ignoring } from '../api/api-error';
import { fieldsOf, type Manager, unionOf } from '../api/managed-fields';
import { describeOwner, type Owner, ownerOf, setsHelmAnnotation } from './owner';

/** A live object that the program names and that has another owner. */
export interface Foreign {
  readonly live: KubernetesObject;
  readonly owner: Owner;
}

const maxNamed = 5;

/** For each owner, the names of some of its objects. */
export function byOwner(foreign: readonly Foreign[]): { owner: Owner; objects: string }[] {
  const owners = new Map(foreign.map(({ owner }) => [describeOwner(owner), owner]));
  return [...owners].map(([name, owner]) => {
    const names = foreign.filter((each) => describeOwner(each.owner) === name).map(({ live }) => describeObject(live));
    const rest = names.length > maxNamed ? ` and ${names.length - maxNamed} more` : '';
    return { owner, objects: names.slice(0, maxNamed).join(', ') + rest };
  });
}

export function refuseForeign(foreign: readonly Foreign[]): void {
  if (foreign.length === 0) return;
  const lines = byOwner(foreign).map(({ owner, objects }) => `${describeOwner(owner)} owns ${objects}`);
  const renamed = foreign.some(({ owner }) => owner.tool === 'opsynth')
    ? '. If that app is this one under an earlier name, give App that `name`'
    : '';
  throw new Error([...lines, `nothing was changed; pass --take-ownership to take them over${renamed}`].join('\n'));
}

/** Helm does not mark the CRDs of a chart's `crds/` folder. */
export function wasInstalledByHelm(live: KubernetesObject): boolean {
  const hasHelmFields = live.metadata?.managedFields?.some(({ manager }) => manager === 'helm') ?? false;
  return ownerOf(live)?.tool === 'helm' || (isCrd(live) && hasHelmFields);
}

/** With Helm's fields as ours, so that an apply meets no conflict with Helm and drops the fields that it leaves out. */
function withoutHelm({ apiVersion, metadata }: KubernetesObject): Manager[] | undefined {
  const managers = metadata?.managedFields ?? [];
  // Flux and Terraform run Helm under names of their own.
  const names = managers.filter((each) => setsHelmAnnotation(each.fieldsV1)).map(({ manager }) => manager);
  const isTaken = ({ manager, subresource }: Manager): boolean =>
    !subresource && (manager === fieldManager || manager === 'helm' || names.includes(manager));
  const taken = managers.filter(isTaken);
  const [first] = taken;
  if (!first) return undefined;
  const fieldsV1 = taken.map(fieldsOf).reduce(unionOf);
  return [
    { apiVersion, ...first, manager: fieldManager, operation: 'Apply', fieldsV1 },
    ...managers.filter((each) => !isTaken(each)),
  ];
}

/** It changes nothing but the record of managers, so no pod restarts. */
export async function takeFromHelm(api: Api, object: KubernetesObject): Promise<void> {
  for (;;) {
    const live = await api.get(object);
    const managedFields = live && withoutHelm(live);
    if (!managedFields) return;
    const patch = api.mergePatch(live, {
      metadata: { resourceVersion: live.metadata?.resourceVersion, managedFields },
    });
    if (await patch.then(() => true, ignoring(409))) return;
  }
}

/** A dry run keeps Helm's fields, so it misses the restart that comes of dropping those that the program lacks. */
export function restartOfTaking(live: KubernetesObject, wanted: KubernetesObject): ObjectChange[] {
  const taken = { ...live, metadata: { ...live.metadata, managedFields: withoutHelm(live) } };
  const helmsPart = tryOwnedPart(taken, fieldManager);
  const dangers = (helmsPart ? restartsOf(canonicalForm(helmsPart), canonicalForm(wanted)) : []).map((message) => ({
    kind: 'restart' as const,
    message: `${message}, since the program differs from the Helm release`,
  }));
  if (dangers.length === 0) return [];
  return [{ object: describeObject(live), reference: wanted, change: 'changed', fields: [], dangers }];
}
