import { dereference, kubernetesApi, tryFindKind } from '../../lib/kubernetes/schema';

const kinds = [
  ['v1', 'Pod'],
  ['v1', 'Service'],
  ['v1', 'ServiceAccount'],
  ['v1', 'ConfigMap'],
  ['v1', 'Node'],
  ['apps/v1', 'Deployment'],
  ['apps/v1', 'StatefulSet'],
  ['batch/v1', 'CronJob'],
  ['policy/v1', 'PodDisruptionBudget'],
  ['rbac.authorization.k8s.io/v1', 'ClusterRole'],
  ['admissionregistration.k8s.io/v1', 'ValidatingWebhookConfiguration'],
];
const words = ['a', 'b', 'c', 'd', 'e', 'f'];
const alwaysFollowed = ['metadata', 'spec', 'template', 'jobTemplate', 'containers'];

/** A base and a patch drawn from the schema. Few distinct keys make lists overlap; a few patches are malformed. */
export function randomPair(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const random = () => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return (state >>> 0) / 2 ** 32;
  };
  const chance = (probability) => random() < probability;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const times = (most, make) => Array.from({ length: Math.floor(random() * (most + 1)) }, make);
  const shuffled = (items) =>
    items
      .map((item) => [random(), item])
      .sort((left, right) => left[0] - right[0])
      .map(([, item]) => item);
  const api = kubernetesApi();
  const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);
  const scalar = (type) =>
    type === 'integer' ? pick([1, 2, 3, 4, 5]) : type === 'boolean' ? chance(0.5) : pick(words);
  const keyOf = (list) => scalar(dereference(api, list.items).properties[list['x-kubernetes-patch-merge-key']].type);

  function fieldsOf(schema, depth, present = {}) {
    const { properties, additionalProperties } = dereference(api, schema);
    if (!properties) return additionalProperties ? times(3, () => [pick(words), additionalProperties]) : [];
    const entries = Object.entries(properties).filter(([name]) => !['apiVersion', 'kind'].includes(name));
    return entries.filter(([name, field]) => {
      if (alwaysFollowed.includes(name)) return chance(0.9);
      if (name in present || field['x-kubernetes-patch-strategy'])
        return chance(depth < 9 ? (name in present ? 0.65 : 0.45) : 0.1);
      return chance(Math.min(0.6, 2 / entries.length) * (depth < 7 ? 1 : 0.5));
    });
  }

  function baseOf(schema, depth) {
    const { type } = dereference(api, schema);
    if (type === 'object') {
      return Object.fromEntries(fieldsOf(schema, depth).map(([name, field]) => [name, baseOf(field, depth + 1)]));
    }
    // kubectl reads the base's metadata strictly.
    if (schema.$ref === 'meta.v1.Time') return '2020-01-01T00:00:00Z';
    if (type !== 'array') return chance(0.02) ? null : scalar(type);
    const key = schema['x-kubernetes-patch-merge-key'];
    const items = times(4, () => baseOf(schema.items, depth + 1) ?? 'a');
    if (!key) return items;
    const keyed = items.map((item) => ({ ...item, [key]: keyOf(schema) }));
    return keyed.filter((item, index) => chance(0.2) || keyed.findIndex((other) => other[key] === item[key]) === index);
  }

  function listPatch(schema, base, depth) {
    const key = schema['x-kubernetes-patch-merge-key'];
    if (!key) return times(3, () => patchOf(schema.items, undefined, depth + 1));
    const items = times(3, () => {
      const identity = keyOf(schema);
      if (chance(0.01)) return {};
      if (chance(0.2)) return { [key]: identity, $patch: 'delete' };
      const old = base?.find((item) => item[key] === identity);
      const item = { ...patchOf(schema.items, old, depth + 1), [key]: identity };
      return item.$retainKeys ? { ...item, $retainKeys: [...item.$retainKeys, key] } : item;
    });
    return chance(0.07) ? shuffled([...items, { $patch: 'replace' }]) : items;
  }

  function addListDirectives(patch, name, schema, base = []) {
    const key = schema['x-kubernetes-patch-merge-key'];
    const ofScalars = dereference(api, schema.items).type !== 'object';
    const given = Array.isArray(patch[name]) ? patch[name] : [];
    if (chance(key || ofScalars ? 0.2 : 0.005) && patch[name] !== null && base.length + given.length > 0) {
      const order = given.filter((item) => !item.$patch).map((item) => (key ? item[key] : item));
      for (const extra of times(3, () => (key ? keyOf(schema) : pick(words)))) {
        if (!order.includes(extra)) order.splice(Math.floor(random() * (order.length + 1)), 0, extra);
      }
      const final = chance(0.08) ? [] : chance(0.08) ? shuffled(order) : order;
      patch[`$setElementOrder/${name}`] = final.map((identity) => (key ? { [key]: identity } : identity));
    }
    // Go walks a map in random order, so a deletion and a list for one field have a set order only beside the above.
    if (ofScalars && chance(0.3) && (!(name in patch) || `$setElementOrder/${name}` in patch)) {
      patch[`$deleteFromPrimitiveList/${name}`] = times(3, () => scalar(schema.items.type));
    }
  }

  function patchOf(schema, base, depth) {
    const { type } = dereference(api, schema);
    if (type === 'array') return listPatch(schema, Array.isArray(base) ? base : undefined, depth);
    if (type !== 'object') return scalar(type);
    const old = isRecord(base) ? base : {};
    const patch = {};
    for (const [name, field] of fieldsOf(schema, depth, old)) {
      if (chance(0.07)) patch[name] = null;
      else if (chance(0.005)) patch[name] = pick(['text', 7, { x: null, y: 1 }]);
      else if (field.type !== 'array' || chance(0.8)) patch[name] = patchOf(field, old[name], depth + 1);
      if (field.type === 'array') addListDirectives(patch, name, field, old[name] ?? []);
    }
    if (depth > 0 && chance(0.06)) patch.$patch = chance(0.12) ? pick(['merge', 'drop']) : pick(['replace', 'delete']);
    else if (depth > 0 && chance(0.08)) {
      const own = Object.keys(patch).filter((name) => !name.startsWith('$') && !chance(0.04));
      patch.$retainKeys = [...own, ...Object.keys(old).filter(() => chance(0.4))];
    }
    return patch;
  }

  const [apiVersion, kind] = kinds[seed % kinds.length];
  const root = { $ref: tryFindKind(api, apiVersion, kind).definition };
  const base = { apiVersion, kind, ...baseOf(root, 0) };
  base.metadata = { ...base.metadata, name: 'example' };
  return { base, patch: patchOf(root, base, 0) };
}
