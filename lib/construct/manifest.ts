import { ApiObject, JsonPatch } from 'cdk8s';
import type { Construct } from 'constructs';
import type { CustomResourceDefinition } from '../kubernetes/crd';
import { isRecord, type JsonRecord } from '../kubernetes/json';
import { isKubernetesObject, type KubernetesObject } from '../kubernetes/object';
import { isBuiltInNamespaced } from '../kubernetes/scope';
import type { Health } from '../plan/health-check';
import { objectOf, passedOn } from '../props/checks';
import { checkObjectAlone } from './object-findings';
import { toPlainData } from './plain-data';
import { isBeingCheckedWhole, reportProblems } from './problems';

export interface ManifestOptions {
  /** Gives the CRD of a custom resource, so that the resource is checked even if the CRD is installed elsewhere. */
  readonly crd?: () => CustomResourceDefinition;
  /** When a custom resource of this kind is healthy. */
  readonly health?: Health;
  /** What a known operator will make from this object. These are checked, and never written. */
  readonly predicted?: readonly KubernetesObject[];
  /** The object holds data, so a prune, a destroy or a cleanup leaves it. CRDs, claims and Namespaces always count. */
  readonly keep?: boolean;
  /** With false, the object stays when it leaves the app, and goes only when the whole app is taken down. */
  readonly prune?: boolean;
}

const checkOptions = objectOf(passedOn(['crd', 'health', 'predicted', 'keep', 'prune']));

const optionsByManifest = new WeakMap<Construct, ManifestOptions>();

/** Empty for any other construct. */
export function manifestOptionsOf(construct: Construct | undefined): ManifestOptions {
  return (construct && optionsByManifest.get(construct)) ?? {};
}

/** The library's own errors are TypeErrors, or list the whole object. */
function applyJsonPatch(object: JsonRecord, patch: JsonPatch, index: number): JsonRecord {
  try {
    return JsonPatch.apply(object, patch) as JsonRecord;
  } catch {
    const { op, path } = (patch as { _toJson?(): JsonRecord } | undefined)?._toJson?.() ?? {};
    const fix =
      op === 'test' ? 'the object has another value there' : 'check the path, and add any missing parent first';
    throw new Error(`JSON patch ${index + 1}, ${String(op)} ${String(path)}, does not fit; ${fix}`);
  }
}

/** A plain object in the construct tree. It is an ApiObject without the traps of cdk8s's `toJson`. */
export class Manifest extends ApiObject {
  /** ApiObject's own test would take every ApiObject for a Manifest. */
  static override [Symbol.hasInstance](value: unknown): value is Manifest {
    return Function.prototype[Symbol.hasInstance].call(this, value);
  }

  private readonly object: KubernetesObject;
  private readonly jsonPatches: JsonPatch[] = [];

  constructor(scope: Construct, id: string, object: KubernetesObject, options: ManifestOptions = {}) {
    if (!isKubernetesObject(object)) {
      // cdk8s makes no ApiObject without the two, so this cannot wait for the report.
      throw new Error(`${scope.node.path}/${id}: use a Kubernetes object with apiVersion and kind`);
    }
    const { apiVersion, kind } = object;
    const { name, namespace, labels } = object.metadata ?? {};
    // cdk8s throws on a key named `constructor`; toJson puts it back.
    const { constructor: _, ...safeLabels } = isRecord(labels) ? labels : {};
    super(scope, id, { apiVersion, kind, metadata: { name, namespace, labels: safeLabels } });
    this.object = object;
    optionsByManifest.set(this, options);
    reportProblems(this, checkOptions(['options'], options));
    this.node.addValidation({
      validate: () => (isBeingCheckedWhole(this) ? [] : checkObjectAlone(this, this.toJson(), options)),
    });
  }

  override addJsonPatch(...patches: JsonPatch[]): void {
    this.jsonPatches.push(...patches);
  }

  override toJson(): KubernetesObject {
    const { apiVersion, kind, metadata: _, ...body } = this.object;
    const object = toPlainData({ apiVersion, kind, metadata: this.mergedMetadata(), ...body }, this);
    return this.jsonPatches.reduce(applyJsonPatch, object) as KubernetesObject;
  }

  /** The object's own metadata, under what the chart and calls such as `metadata.addLabel` have added. */
  private mergedMetadata(): JsonRecord {
    const merged: JsonRecord = { name: undefined, namespace: undefined, ...this.object.metadata };
    for (const [key, added] of Object.entries(this.metadata.toJson() as JsonRecord)) {
      const given = merged[key];
      if (isRecord(given) && isRecord(added)) merged[key] = { ...given, ...added };
      else merged[key] = Array.isArray(given) && Array.isArray(added) ? [...given, ...added] : added;
    }
    // cdk8s would make up a name from the construct's path.
    merged.name = this.object.metadata?.name;
    const namespaced = isBuiltInNamespaced(this.object) ?? manifestOptionsOf(this).crd?.().spec.scope !== 'Cluster';
    if (!namespaced) delete merged.namespace;
    return merged;
  }
}
