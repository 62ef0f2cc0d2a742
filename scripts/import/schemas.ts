import type { ApiDescription, KindDescription, Schema, StoredApi } from '../../lib/kubernetes/schema';
import type { Get } from './api-server';

export interface ServedSchema extends Schema {
  readonly 'x-kubernetes-group-version-kind'?: readonly { group: string; version: string; kind: string }[];
}

interface ResourceList {
  readonly groupVersion: string;
  readonly resources: readonly { name: string; kind: string; namespaced: boolean }[];
}

const droppedKeywords = new Set(['description', 'x-kubernetes-group-version-kind', 'x-kubernetes-unions']);

/** `io.k8s.api.core.v1.Pod` becomes `core.v1.Pod`. */
export function shortName(reference: string): string {
  return reference.split('.').slice(-3).join('.');
}

export function compact(schema: Schema): Schema {
  const { allOf, ...rest } = schema;
  const result: Record<string, unknown> = {};
  // The server wraps a reference in allOf whenever it has siblings.
  for (const [keyword, value] of Object.entries({ ...allOf?.[0], ...rest })) {
    if (droppedKeywords.has(keyword)) continue;
    if (keyword === '$ref') result[keyword] = shortName(value as string);
    else if (keyword === 'items' || keyword === 'additionalProperties') result[keyword] = compact(value as Schema);
    else if (keyword === 'properties') {
      const fields = Object.entries(value as Record<string, Schema>);
      result[keyword] = Object.fromEntries(fields.map(([name, field]) => [name, compact(field)]));
    } else result[keyword] = value;
  }
  return result;
}

function referencesIn(schema: Schema): string[] {
  const children = [schema.items, schema.additionalProperties, ...Object.values(schema.properties ?? {})];
  const nested = children.flatMap((child) => (typeof child === 'object' ? referencesIn(child) : []));
  return schema.$ref === undefined ? nested : [schema.$ref, ...nested];
}

export function withReachedDefinitions(
  kinds: ApiDescription['kinds'],
  all: ReadonlyMap<string, Schema>,
): ApiDescription {
  const reached = new Set(Object.values(kinds).map((kind) => kind.definition));
  for (const name of reached) for (const reference of referencesIn(all.get(name) ?? {})) reached.add(reference);
  return { kinds, definitions: Object.fromEntries([...all].filter(([name]) => reached.has(name))) };
}

/** Every built-in kind that a server serves, with the definitions that those kinds reach. */
export function describeApi(get: Get): ApiDescription {
  const served = new Map<string, Schema>();
  const kinds: Record<string, KindDescription> = {};
  const paths = Object.keys(get<{ paths: object }>('/openapi/v3').paths);
  for (const path of paths.filter((each) => /^(api|apis\/([a-z]+|[a-z.]+\.k8s\.io))\/v\w+$/.test(each))) {
    const { groupVersion, resources } = get<ResourceList>(`/${path}`);
    const { schemas } = get<{ components: { schemas: Record<string, ServedSchema> } }>(
      `/openapi/v3/${path}`,
    ).components;
    for (const [name, schema] of Object.entries(schemas)) {
      // Anything else comes from a CRD that happens to be installed.
      if (!/^io\.k8s\.(api|apimachinery|apiextensions-apiserver|kube-aggregator)\./.test(name)) continue;
      served.set(shortName(name), compact(schema));
      for (const { group, version, kind } of schema['x-kubernetes-group-version-kind'] ?? []) {
        const resource = resources.find((each) => each.kind === kind && !each.name.includes('/'));
        if (!resource || groupVersion !== (group ? `${group}/${version}` : version)) continue;
        const { name: plural, namespaced } = resource;
        kinds[`${groupVersion}/${kind}`] = { definition: shortName(name), plural, namespaced };
      }
    }
  }
  return withReachedDefinitions(kinds, served);
}

/** JSON with one entry a line, so that a change of Kubernetes reads as a short diff. */
export function formatApi(api: StoredApi): string {
  const section = (entries: object): string =>
    Object.entries(entries)
      .map(([name, value]) => `${JSON.stringify(name)}:${JSON.stringify(value)}`)
      .sort()
      .join(',\n');
  const base = api.base === undefined ? '' : `"base":"${api.base}",`;
  return `{${base}"kinds":{\n${section(api.kinds)}\n},"definitions":{\n${section(api.definitions)}\n}}\n`;
}
