// Describes a version that has no server to ask: the version before it, with what the published schemas changed.
import { isDeepStrictEqual } from 'node:util';
import type { ApiDescription, KindDescription, Schema } from '../../lib/kubernetes/schema';
import { compact, withReachedDefinitions } from './schemas';
import type { Published } from './wheel';

/** What only a server's discovery tells of a kind. */
const addresses: Readonly<Record<string, Omit<KindDescription, 'definition'>>> = {
  MutatingAdmissionPolicy: { plural: 'mutatingadmissionpolicies', namespaced: false },
  MutatingAdmissionPolicyBinding: { plural: 'mutatingadmissionpolicybindings', namespaced: false },
  ClusterTrustBundle: { plural: 'clustertrustbundles', namespaced: false },
  PodCertificateRequest: { plural: 'podcertificaterequests', namespaced: true },
  DeviceTaintRule: { plural: 'devicetaintrules', namespaced: false },
  StorageVersionMigration: { plural: 'storageversionmigrations', namespaced: false },
};

/** The published schemas have no defaults and no enums, so a field that was there before keeps its own. */
function inherit(schema: Schema, earlier: Schema = {}): Schema {
  // A type with a form of its own, such as a quantity, is written differently in the two.
  if (earlier.oneOf) return earlier;
  const { properties, items, additionalProperties: values } = schema;
  const fields = Object.entries(properties ?? {}).map(([name, field]) => [
    name,
    inherit(field, earlier.properties?.[name]),
  ]);
  return {
    ...schema,
    ...(earlier.default !== undefined && { default: earlier.default }),
    ...(earlier.enum && { enum: earlier.enum }),
    ...(properties && { properties: Object.fromEntries(fields) as Schema['properties'] }),
    ...(items && { items: inherit(items, earlier.items) }),
    ...(typeof values === 'object' && {
      additionalProperties: inherit(values, earlier.additionalProperties as Schema),
    }),
  };
}

function definitionsAfter(earlier: ApiDescription, published: Published): Map<string, Schema> {
  return new Map([...published].map(([name, schema]) => [name, inherit(compact(schema), earlier.definitions[name])]));
}

/** Stable versions are on by default, and alpha and beta ones are not. */
function addedKinds(before: Published, after: Published): ApiDescription['kinds'] {
  const kinds: Record<string, KindDescription> = {};
  for (const [definition, schema] of after) {
    for (const { group, version, kind } of schema['x-kubernetes-group-version-kind'] ?? []) {
      if (before.has(definition) || !/^v\d+$/.test(version) || kind.endsWith('List')) continue;
      const address = addresses[kind];
      if (!address) throw new Error(`${kind} is new; add its plural and its scope to ${__filename}`);
      kinds[`${group ? `${group}/` : ''}${version}/${kind}`] = { definition, ...address };
    }
  }
  return kinds;
}

/** The kinds and definitions that were added or changed between two versions. */
export function describeChanges(earlier: ApiDescription, before: Published, after: Published): ApiDescription {
  const kinds = addedKinds(before, after);
  const { definitions } = withReachedDefinitions({ ...earlier.kinds, ...kinds }, definitionsAfter(earlier, after));
  const changed = Object.entries(definitions).filter(
    ([name, schema]) => !isDeepStrictEqual(schema, earlier.definitions[name]),
  );
  return { kinds, definitions: Object.fromEntries(changed) };
}

/** Throws unless this way of describing a version gives what its server does, defaults and enums apart. */
export function checkAgainstServer(earlier: ApiDescription, published: Published, served: ApiDescription): void {
  const isDropped = (key: string, value: unknown): boolean =>
    key === 'enum' ? Array.isArray(value) : key === 'default';
  const bare = (schema: Schema = {}): unknown =>
    JSON.parse(JSON.stringify(schema, (key, value: unknown) => (isDropped(key, value) ? undefined : value)));
  const derived = definitionsAfter(earlier, published);
  const names = Object.keys(served.definitions).filter(
    (name) => !isDeepStrictEqual(bare(derived.get(name)), bare(served.definitions[name])),
  );
  if (names.length > 0) throw new Error(`the published schemas differ from the server's in ${names.join(', ')}`);
}
