import { refuseCall } from '../compile/report';
import { isRecord } from '../kubernetes/json';
import type { Schema } from '../kubernetes/schema';
import {
  type CoreTypeName,
  type CoreTypeOptions,
  coreTypeSchema,
  intOrStringSchema,
  quantitySchema,
} from './core-types';

/** The keywords of a CRD's schema that all fields take, and `required` on the field rather than on its parent. */
export type FieldOptions = Omit<Schema, '$ref' | 'type' | 'properties' | 'items' | 'required'> & {
  /** @default false */
  readonly required?: boolean;
};

/** Not `instanceof`, since a construct library may bring a Field from its own copy of opsynth. */
export function isField(value: unknown): value is Field {
  return isRecord(value) && isRecord(value.schema) && typeof value.required === 'boolean';
}

function schemaOf(field: Field, factory: string, what: string): Schema {
  if (isField(field)) return field.schema;
  return refuseCall(
    `Field.${factory}`,
    `${what} is no Field; make it with Field.string(), Field.object({ … }) or the like`,
  );
}

/** One field of a CRD. Each factory takes any further schema keywords, such as `default`, `enum` or `minimum`. */
export class Field {
  static string(options?: FieldOptions): Field {
    return new Field({ type: 'string' }, options);
  }

  static boolean(options?: FieldOptions): Field {
    return new Field({ type: 'boolean' }, options);
  }

  static integer(options?: FieldOptions): Field {
    return new Field({ type: 'integer' }, options);
  }

  static number(options?: FieldOptions): Field {
    return new Field({ type: 'number' }, options);
  }

  /** A whole number, or text such as `50%` or a port's name. */
  static intOrString(options?: FieldOptions): Field {
    return new Field(intOrStringSchema, options);
  }

  /** Such as `1Gi` or `500m`. */
  static quantity(options?: FieldOptions): Field {
    return new Field(quantitySchema, options);
  }

  static list(items: Field, options?: FieldOptions): Field {
    return new Field({ type: 'array', items: schemaOf(items, 'list', 'the item') }, options);
  }

  /** An object whose keys the user chooses. */
  static map(values: Field, options?: FieldOptions): Field {
    return new Field({ type: 'object', additionalProperties: schemaOf(values, 'map', 'the value') }, options);
  }

  static object(fields: Readonly<Record<string, Field>>, options?: FieldOptions): Field {
    const entries = Object.entries(fields);
    const properties = Object.fromEntries(
      entries.map(([name, field]) => [name, schemaOf(field, 'object', `'${name}'`)]),
    );
    const required = entries.filter(([, field]) => field.required).map(([name]) => name);
    return new Field(
      { type: 'object', ...(required.length > 0 && { required }), ...(entries.length > 0 && { properties }) },
      options,
    );
  }

  /** One of Kubernetes' own types, such as `Container` or `ResourceRequirements`, as controller-gen embeds it. */
  static core(type: CoreTypeName, options: FieldOptions & CoreTypeOptions = {}): Field {
    const { kubernetesVersion, adjust, ...keywords } = options;
    return new Field(coreTypeSchema(type, { kubernetesVersion, adjust }), keywords);
  }

  /** The field as OpenAPI. */
  readonly schema: Schema;
  readonly required: boolean;

  private constructor(base: Schema, { required = false, ...keywords }: FieldOptions = {}) {
    this.schema = { ...base, ...keywords };
    this.required = required;
  }
}
