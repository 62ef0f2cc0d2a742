import { copyJson, isPlainRecord, isRecord, type JsonRecord, own, setOwn } from '../kubernetes/json';
import { type ApiDescription, findDefinition, kubernetesApi, tryFindKind } from '../kubernetes/schema';
import { kubernetesVersions } from '../kubernetes/versions';
import { orderMerged } from './list-order';
import { MergePlace, PatchError } from './merge-place';
import { checkElementOrder, hasPatchDirective, holdRecords, identifier, mergeLists, typeOf } from './strategic-lists';

// This is Kubernetes' algorithm with all its oddities; mended-merge.ts is the one that does what people mean.
// Everything below works on private copies of the base and the patch, and changes them freely.

const orderDirective = '$setElementOrder';
const deleteDirective = '$deleteFromPrimitiveList';

/** A value with nothing to merge into loses every object that has a `$patch`, whatever that says. */
function asNewValue(value: unknown, nulls: 'keep' | 'drop'): unknown {
  const isDropped = (item: unknown): boolean => hasPatchDirective(item) && (nulls === 'keep' || item.$patch !== null);
  if (Array.isArray(value)) return value.filter((item) => !isDropped(item)).map((item) => asNewValue(item, nulls));
  if (!isPlainRecord(value)) return value;
  if (isDropped(value)) return undefined;
  for (const [key, field] of Object.entries(value)) {
    const kept = field === null && nulls === 'drop' ? undefined : asNewValue(field, nulls);
    if (kept === undefined) Reflect.deleteProperty(value, key);
    else setOwn(value, key, kept);
  }
  return value;
}

function fieldOfDirective(key: string, directive: string, place: MergePlace): string {
  if (!key.startsWith(`${directive}/`)) place.fail(`write ${directive}/ and then the name of a list`, key);
  return key.slice(directive.length + 1);
}

function retainKeys(base: JsonRecord, patch: JsonRecord, place: MergePlace): void {
  const retained = patch.$retainKeys;
  if (retained === undefined) return;
  delete patch.$retainKeys;
  if (!Array.isArray(retained)) place.fail('use a list of field names', '$retainKeys');
  for (const [key, value] of Object.entries(patch)) {
    const isExempt = value === null || key.startsWith(orderDirective) || key.startsWith(deleteDirective);
    if (!isExempt && !retained.includes(key)) place.fail('a field that the patch sets must be in $retainKeys', key);
  }
  for (const key of Object.keys(base)) if (!retained.includes(key)) Reflect.deleteProperty(base, key);
}

function mergeInGivenOrder(base: JsonRecord, patch: JsonRecord, key: string, parent: MergePlace): void {
  const order = patch[key];
  Reflect.deleteProperty(patch, key);
  if (!Array.isArray(order)) parent.fail('use a list', key);
  const name = fieldOfDirective(key, orderDirective, parent);
  const [baseList, patchList] = [own(base, name), own(patch, name)].map((list) =>
    list === undefined || Array.isArray(list) ? list : parent.fail(`${orderDirective} needs a list here`, name),
  );
  const place = parent.listField(name);
  checkElementOrder(patchList ?? [], order, place);
  if (!baseList && !patchList) return;

  const ofRecords = holdRecords([...(baseList ?? []), ...(patchList ?? [])], place);
  let items = baseList ? (patchList ?? baseList) : (asNewValue(patchList, 'keep') as unknown[]);
  let baseAfterwards: readonly unknown[] = baseList ?? [];
  if (baseList && patchList && place.hasStrategy('merge')) {
    ({ items, baseAfterwards } = mergeLists(baseList, patchList, place, mergeRecords));
  }
  if (place.mergeKey === undefined && (ofRecords ? [...items, ...order, ...baseAfterwards] : order).some(isNested)) {
    place.fail(`${orderDirective} cannot order objects that have no merge key`);
  }
  setOwn(base, name, orderMerged(items, order, baseAfterwards, identifier(place)));
  Reflect.deleteProperty(patch, name);
}

function isNested(value: unknown): boolean {
  return typeof value === 'object' && value !== null;
}

/** The field's new value, or undefined to remove it. */
function mergeField(old: unknown, change: unknown, name: string, parent: MergePlace, isDeletion: boolean): unknown {
  if (change === null) return undefined;
  if (typeOf(old) !== typeOf(change)) return isDeletion ? old : asNewValue(change, 'drop');
  if (isPlainRecord(old) && isPlainRecord(change)) {
    const place = parent.field(name);
    return place.hasStrategy('replace') ? change : mergeRecords(old, change, place);
  }
  if (!Array.isArray(old) || !Array.isArray(change)) return change;
  const place = parent.listField(name);
  if (isDeletion && old.length + change.length > 0 && !holdRecords([...old, ...change], place)) {
    return old.filter((item) => !change.includes(item));
  }
  return isDeletion || place.hasStrategy('merge') ? mergeLists(old, change, place, mergeRecords).items : change;
}

function mergeRecords(base: JsonRecord, patch: JsonRecord, place: MergePlace): JsonRecord {
  if (Object.hasOwn(patch, '$patch')) {
    const { $patch, ...replacement } = patch;
    if ($patch === 'replace') return replacement;
    return $patch === 'delete' ? {} : place.fail("use 'delete' or 'replace'", '$patch');
  }
  retainKeys(base, patch, place);
  for (const key of Object.keys(patch)) if (key.startsWith(orderDirective)) mergeInGivenOrder(base, patch, key, place);
  for (const [key, change] of Object.entries(patch)) {
    const isDeletion = key.startsWith(deleteDirective);
    const name = (isDeletion && fieldOfDirective(key, deleteDirective, place)) || key;
    const merged = mergeField(own(base, name), change, name, place, isDeletion);
    if (merged === undefined) Reflect.deleteProperty(base, name);
    else setOwn(base, name, merged);
  }
  return base;
}

/** kubectl drops it as it reads the object. */
function withoutEmptyNamespace<T extends object>(object: T): T {
  if (!('metadata' in object) || !isRecord(object.metadata) || object.metadata.namespace) return object;
  return { ...object, metadata: { ...object.metadata, namespace: undefined } };
}

function refuse(message: string): never {
  throw new PatchError({ path: [], message });
}

/** `strategicMerge` for a value of one Kubernetes type, such as `core.v1.Container`. */
export function mergeAs<T extends object>(
  definition: string,
  base: T,
  patch: object,
  api: ApiDescription = kubernetesApi(),
): T {
  if (!isRecord(base)) refuse('the base must be an object');
  if (!isRecord(patch)) refuse('the patch must be an object');
  const place = new MergePlace(api, findDefinition(api, definition), []);
  return mergeRecords({ ...copyJson(base) }, { ...copyJson(patch) }, place) as T;
}

/** The type of a built-in kind, from the newest Kubernetes that serves it. */
export function tryFindMergeType(
  apiVersion: string,
  kind: string,
): { definition: string; api: ApiDescription } | undefined {
  for (const version of kubernetesVersions.toReversed()) {
    const api = kubernetesApi(version);
    const found = tryFindKind(api, apiVersion, kind);
    if (found) return { definition: found.definition, api };
  }
  return undefined;
}

/**
 * What `kubectl patch --local --type strategic` makes of a built-in object and a patch. Neither is changed.
 *
 * It refuses custom resources, CRDs and APIServices, as kubectl does. If a patch both adds to a list of scalars and has
 * `$deleteFromPrimitiveList` for it, kubectl applies the two in random order, and this function in the order of the
 * patch's keys.
 * @throws where kubectl refuses the patch or the kind.
 */
export function strategicMerge<T extends { readonly apiVersion?: string; readonly kind?: string }>(
  base: T,
  patch: object,
): T {
  const { apiVersion, kind } = isRecord(base) ? base : refuse('the base must be an object');
  if (typeof apiVersion !== 'string' || typeof kind !== 'string') refuse('the base needs an apiVersion and a kind');
  // kubectl is built without the types of these two groups.
  const isExtension = /^api(extensions|registration)\.k8s\.io\//.test(apiVersion);
  const type = isExtension ? undefined : tryFindMergeType(apiVersion, kind);
  if (!type) refuse(`kubectl has no merge rules for ${kind} of ${apiVersion}; use a JSON patch for this kind`);
  const merged = mergeAs(type.definition, withoutEmptyNamespace(base), patch, type.api);
  if (typeof merged.kind !== 'string' || merged.kind === '') refuse('the result has no kind; keep it in the patch');
  return merged;
}
