import { isCrd } from '../kubernetes/crd';
import { isRecord } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import { kubernetesApi, type Schema, tryFindKind } from '../kubernetes/schema';
import { defaultKubernetesVersion } from '../kubernetes/versions';
import { decodeCustomResource, Definitions, reportUnservedVersion } from './custom/definitions';
import { tryCheckMonitoring } from './custom/monitoring';
import { ObjectReporter } from './object-reporter';
import { decodeMetadata, Decoder } from './schema/decode';
import { shapeOf } from './schema/shape';
import { reportUnknownKind } from './schema/unknown-kind';

/** An object with the right types, and which rules apply to it. */
export interface Decoded {
  readonly object: KubernetesObject;
  readonly sort: 'built-in' | 'crd' | 'custom' | 'unknown';
  /** Of a custom resource. */
  readonly schema?: Schema;
}

export function hasTypeFields(value: unknown): value is KubernetesObject {
  return (
    isRecord(value) &&
    typeof value.apiVersion === 'string' &&
    typeof value.kind === 'string' &&
    value.apiVersion !== '' &&
    value.kind !== ''
  );
}

/** For what was given only for its schema or as the old state, and is not itself being judged. */
export function silentReporter(version = defaultKubernetesVersion): ObjectReporter {
  return new ObjectReporter(version, undefined, 0, []);
}

/** Undefined unless the target serves the object's kind itself. */
export function tryDecodeBuiltIn(object: KubernetesObject, reporter: ObjectReporter): Decoded | undefined {
  const api = kubernetesApi(reporter.kubernetesVersion);
  const kind = tryFindKind(api, object.apiVersion, object.kind);
  if (!kind) return undefined;
  const decoded = new Decoder(reporter, shapeOf(api, kind.definition)).decode(object) as KubernetesObject;
  return { object: decoded, sort: object.kind === 'CustomResourceDefinition' ? 'crd' : 'built-in' };
}

export function decodeOther(object: KubernetesObject, definitions: Definitions, reporter: ObjectReporter): Decoded {
  const kind = definitions.tryFindKind(object);
  if (kind) return { object: decodeCustomResource(object, kind, reporter), sort: 'custom', schema: kind.root.schema };
  const crd = definitions.tryFindCrd(object);
  if (crd) reportUnservedVersion(object, crd, reporter);
  else if (!tryCheckMonitoring(object, reporter))
    reportUnknownKind(object, definitions.kindsInGroupOf(object), reporter);
  // The rest has no known types, so no rule may see it.
  const metadata = decodeMetadata(object.metadata, ['metadata'], reporter) as KubernetesObject['metadata'];
  return {
    object: { apiVersion: object.apiVersion, kind: object.kind, ...(metadata && { metadata }) },
    sort: 'unknown',
  };
}

// CRDs that needed no repair. A construct under cdk8s's own App passes the same one for each of its objects.
const clean = new WeakSet<object>();

/** The kinds that the `crds` option defines. */
export function definitionsOf(crds: readonly unknown[] = []): Definitions {
  if (!Array.isArray(crds)) throw new Error('crds must be a list of CustomResourceDefinitions');
  const definitions = new Definitions();
  crds.forEach((given: unknown, index) => {
    const crd = hasTypeFields(given) && (clean.has(given) ? given : tryDecodeBuiltIn(given, silentReporter())?.object);
    if (!crd || !isCrd(crd)) {
      throw new Error(
        `crds[${index}] is no CustomResourceDefinition of apiextensions.k8s.io/v1 with a group and a kind`,
      );
    }
    if (crd === given) clean.add(crd);
    definitions.add(crd);
  });
  return definitions;
}
