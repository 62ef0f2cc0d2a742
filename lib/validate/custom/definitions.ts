import { type CrdVersion, type CustomResourceDefinition, definedGroupKind } from '../../kubernetes/crd';
import { valueAt } from '../../kubernetes/field-path';
import { groupKindOf, groupOf, type KubernetesObject } from '../../kubernetes/object';
import type { ObjectReporter } from '../object-reporter';
import { CustomDecoder } from './decode';
import { SchemaNode } from './schema-node';

/** One version of a custom kind. */
export interface CustomKind {
  readonly version: CrdVersion;
  readonly root: SchemaNode;
}

/** The custom kinds that some CRDs define. The CRDs have been decoded, but may break the server's rules. */
export class Definitions {
  private readonly crds = new Map<string, CustomResourceDefinition>();
  private readonly kinds = new Map<CrdVersion, CustomKind>();

  /** A later CRD for the same kind replaces an earlier one, as it would in a cluster. */
  add(crd: CustomResourceDefinition): void {
    this.crds.set(definedGroupKind(crd), crd);
  }

  tryFindCrd(object: KubernetesObject): CustomResourceDefinition | undefined {
    return this.crds.get(groupKindOf(object));
  }

  kindsInGroupOf({ apiVersion }: KubernetesObject): string[] {
    return [...this.crds.values()]
      .filter(({ spec }) => spec.group === groupOf(apiVersion))
      .map(({ spec }) => spec.names.kind);
  }

  /** Undefined if no CRD serves the object's version with a schema. */
  tryFindKind(object: KubernetesObject): CustomKind | undefined {
    const name = object.apiVersion.slice(object.apiVersion.indexOf('/') + 1);
    const version = this.tryFindCrd(object)?.spec.versions?.find((each) => each.name === name && each.served);
    const schema = version?.schema?.openAPIV3Schema;
    if (!schema) return undefined;
    const kind = this.kinds.get(version) ?? { version, root: new SchemaNode(schema, true) };
    this.kinds.set(version, kind);
    return kind;
  }
}

/** Says why a CRD gives no schema for an object of its kind. */
export function reportUnservedVersion(
  object: KubernetesObject,
  { spec }: CustomResourceDefinition,
  reporter: ObjectReporter,
): void {
  const served = (spec.versions ?? []).filter((each) => each.served).map((each) => `${spec.group}/${each.name}`);
  const path = ['apiVersion'];
  if (served.includes(object.apiVersion)) {
    const message = 'the CRD has no schema for this version, so only the metadata was checked';
    return reporter.warning({ rule: 'no-schema', path, message, fix: 'give the CRD a schema' });
  }
  const fix = served.length > 0 ? `use ${served.join(' or ')}` : 'set served: true on a version in the CRD';
  reporter.error({ rule: 'unknown-kind', path, message: `the CRD of ${object.kind} does not serve this version`, fix });
}

function checkScale(object: KubernetesObject, { version }: CustomKind, reporter: ObjectReporter): void {
  const scale = version.subresources?.scale;
  for (const text of [scale?.specReplicasPath, scale?.statusReplicasPath]) {
    const path = text?.split('.').slice(1) ?? [];
    const replicas = path.length > 0 ? valueAt(object, path) : undefined;
    if (
      replicas != null &&
      !(Number.isInteger(replicas) && (replicas as number) >= 0 && (replicas as number) < 2 ** 31)
    ) {
      const message = 'the CRD scales by this field, so it must be a count';
      reporter.error({ rule: 'out-of-range', path, message, fix: 'use a whole number from 0 to 2147483647' });
    }
  }
}

/** Checks a custom resource, and returns it as the server would store it. */
export function decodeCustomResource(
  object: KubernetesObject,
  kind: CustomKind,
  reporter: ObjectReporter,
  skipsRules = false,
): KubernetesObject {
  const { deprecated, subresources } = kind.version;
  const decoder = new CustomDecoder(reporter, kind.root, {
    dropsStatus: subresources?.status !== undefined,
    skipsRules,
  });
  const decoded = decoder.decode(object) as KubernetesObject;
  checkScale(decoded, kind, reporter);
  if (deprecated) {
    const message = 'the CRD marks this version as deprecated';
    reporter.warning({ rule: 'deprecated-api', path: ['apiVersion'], message, fix: 'move to a newer version' });
  }
  return decoded;
}
