import { join } from 'node:path';
import { readManifests } from '../../../lib/yaml/manifest-files';
import { validate, type ValidateOptions } from '../../../lib/validate/validate';

export const fixtures = join(__dirname, '../../fixtures');

const copy = (value) => JSON.parse(JSON.stringify(value));
const [crd, resource] = readManifests([join(fixtures, 'custom/gadget.yaml')]).map(({ object }) => object);

export const gadgetCrd = () => copy(crd);
export const gadget = () => copy(resource);

/** A CRD of the kind Thing, whose spec has this schema. */
export function thingCrd(spec: object) {
  const openAPIV3Schema = { type: 'object', properties: { spec } };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: 'things.differential.opsynth.dev' },
    spec: {
      group: 'differential.opsynth.dev',
      scope: 'Namespaced',
      names: { plural: 'things', kind: 'Thing' },
      versions: [{ name: 'v1', served: true, storage: true, schema: { openAPIV3Schema } }],
    },
  };
}

export function thing(spec: unknown) {
  return {
    apiVersion: 'differential.opsynth.dev/v1',
    kind: 'Thing',
    metadata: { name: 'a', namespace: 'default' },
    spec,
  };
}

export function errorsOf(objects: unknown[], options?: ValidateOptions) {
  return validate(objects, options).filter((finding) => finding.severity === 'error');
}

/** Each finding as `severity rule field`. */
export function summarize(objects: unknown[], options?: ValidateOptions) {
  return validate(objects, options).map(({ severity, rule, field }) => `${severity} ${rule} ${field}`.trim());
}
