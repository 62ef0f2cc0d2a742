import { own } from '../../kubernetes/json';
import { type ApiDescription, findDefinition, type Schema } from '../../kubernetes/schema';

export type ShapeKind =
  | 'string'
  | 'bytes'
  | 'time'
  | 'micro-time'
  | 'int32'
  | 'int64'
  | 'number'
  | 'boolean'
  | 'quantity'
  | 'int-or-string'
  | 'struct'
  | 'map'
  | 'list'
  | 'schema-or-boolean'
  | 'schema-or-list'
  | 'any';

/** A built-in type, as the server's decoder sees it. All shapes have the same keys, which keeps the walk fast. */
export interface Shape {
  readonly kind: ShapeKind;
  /** Of a struct, such as `core.v1.Container`. */
  readonly name: string;
  readonly fields: Map<string, Shape>;
  /** Of a list or a map. */
  readonly element: Shape | undefined;
  /** What tells a list's items apart: these fields, or with none the items themselves. Undefined if they may repeat. */
  readonly keys: readonly ListKey[] | undefined;
}

export interface ListKey {
  readonly name: string;
  readonly default: unknown;
}

// Types that decode themselves, so that their OpenAPI schema does not tell the whole story.
const specialKinds: Readonly<Record<string, ShapeKind>> = {
  'api.resource.Quantity': 'quantity',
  'util.intstr.IntOrString': 'int-or-string',
  'meta.v1.Time': 'time',
  'meta.v1.MicroTime': 'micro-time',
  'meta.v1.FieldsV1': 'any',
  'pkg.runtime.RawExtension': 'any',
  'apiextensions.v1.JSONSchemaPropsOrBool': 'schema-or-boolean',
  'apiextensions.v1.JSONSchemaPropsOrArray': 'schema-or-list',
};

const noFields = new Map<string, Shape>();
const compiled = new WeakMap<ApiDescription, Map<string, Shape>>();

function shape(kind: ShapeKind, element?: Shape, keys?: readonly ListKey[]): Shape {
  return { kind, name: '', fields: noFields, element, keys };
}

function keysOf(api: ApiDescription, list: Schema): ListKey[] | undefined {
  const type = list['x-kubernetes-list-type'];
  // Older types have no list type, and the server falls back on their patch strategy.
  if (type === undefined ? !list['x-kubernetes-patch-strategy']?.includes('merge') : type === 'atomic')
    return undefined;
  const mergeKey = type === undefined ? list['x-kubernetes-patch-merge-key'] : undefined;
  const names = list['x-kubernetes-list-map-keys'] ?? (mergeKey === undefined ? [] : [mergeKey]);
  const item = list.items?.$ref === undefined ? list.items : findDefinition(api, list.items.$ref);
  return names.map((name) => ({ name, default: own(item?.properties, name)?.default }));
}

function compile(api: ApiDescription, schema: Schema): Shape {
  if (schema.$ref !== undefined) return shapeOf(api, schema.$ref);
  switch (schema.type) {
    case 'string':
      return shape(schema.format === 'byte' ? 'bytes' : 'string');
    case 'integer':
      return shape(schema.format === 'int32' ? 'int32' : 'int64');
    case 'number':
    case 'boolean':
      return shape(schema.type);
    case 'array':
      return shape('list', compile(api, schema.items ?? {}), keysOf(api, schema));
    case 'object':
      return shape(
        'map',
        compile(api, typeof schema.additionalProperties === 'object' ? schema.additionalProperties : {}),
      );
    default:
      return shape('any');
  }
}

/** The shape of a definition such as `apps.v1.Deployment`, compiled once. */
export function shapeOf(api: ApiDescription, name: string): Shape {
  let shapes = compiled.get(api);
  if (!shapes) compiled.set(api, (shapes = new Map()));
  const known = shapes.get(name);
  if (known) return known;
  const definition = findDefinition(api, name);
  const special = own(specialKinds, name);
  if (special?.startsWith('schema-or')) return shape(special, shapeOf(api, 'apiextensions.v1.JSONSchemaProps'));
  if (special) return shape(special);
  if (!definition.properties) return compile(api, definition);
  const struct: Shape = { kind: 'struct', name, fields: new Map(), element: undefined, keys: undefined };
  // Stored before its fields, which may lead back to it.
  shapes.set(name, struct);
  for (const [field, schema] of Object.entries(definition.properties)) struct.fields.set(field, compile(api, schema));
  return struct;
}
