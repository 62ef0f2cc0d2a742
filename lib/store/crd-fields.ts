import { Field, type FieldOptions } from '../bundle/crd-field';

// Shorthands for the CRDs of the stores' operators.

export type Fields = Record<string, Field>;

export const text = (description: string, options?: FieldOptions): Field => Field.string({ description, ...options });
export const flag = (description: string, options?: FieldOptions): Field => Field.boolean({ description, ...options });
export const count = (description: string, options?: FieldOptions): Field =>
  Field.integer({ description, format: 'int32', ...options });
export const texts = (description: string): Field => Field.list(Field.string(), { description });
export const textMap = (description: string): Field => Field.map(Field.string(), { description });
