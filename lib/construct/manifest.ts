import { ApiObject, JsonPatch } from 'cdk8s';
import type { Construct } from 'constructs';
import { declarationsOf, type ManifestOptions } from '../compile/declarations';
import { refuseCall } from '../compile/report';
import { copyJson, isRecord, type JsonRecord } from '../kubernetes/json';
import { isKubernetesObject, type KubernetesObject } from '../kubernetes/object';
import { isBuiltInNamespaced } from '../kubernetes/scope';
import { objectOf, passedOn } from '../props/checks';
import { addedMetadataOf } from './added-metadata';
import { declare, reportProblems } from './declare';
import { toPlainData } from './plain-data';

const checkOptions = objectOf(passedOn(['crd', 'health', 'predict', 'predicted', 'keep', 'prune']));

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

/**
 * A plain object in the construct tree. It is an ApiObject without the traps of cdk8s's `toJson`.
 *
 * It keeps the order of keys, and never makes up a name.
 */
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
      refuseCall(`${scope.node.path}/${id}`, 'use a Kubernetes object with apiVersion and kind');
    }
    const { apiVersion, kind } = object;
    const { name, namespace, labels } = object.metadata ?? {};
    // cdk8s throws on a key named `constructor`; toJson puts it back.
    const { constructor: _, ...safeLabels } = isRecord(labels) ? labels : {};
    super(scope, id, { apiVersion, kind, metadata: { name, namespace, labels: safeLabels } });
    this.object = object;
    declare(this).object = { ...options, read: () => this.#read() };
    reportProblems(this, checkOptions(['options'], options));
  }

  override addJsonPatch(...patches: JsonPatch[]): void {
    this.jsonPatches.push(...patches);
  }

  override toJson(): KubernetesObject {
    return this.jsonPatches.reduce(applyJsonPatch, copyJson(this.#unpatched())) as KubernetesObject;
  }

  /** A patch or a subclass changes the object in place, and so needs the copy. */
  #read(): KubernetesObject {
    const isAsGiven = this.jsonPatches.length === 0 && this.toJson === Manifest.prototype.toJson;
    return isAsGiven ? (this.#unpatched() as KubernetesObject) : this.toJson();
  }

  #unpatched(): JsonRecord {
    const { apiVersion, kind, metadata: _, ...body } = this.object;
    return toPlainData({ apiVersion, kind, metadata: this.mergedMetadata(), ...body }, this);
  }

  /** The object's own metadata, under what the chart and calls such as `metadata.addLabel` have added. */
  private mergedMetadata(): JsonRecord {
    const merged: JsonRecord = { name: undefined, namespace: undefined, ...this.object.metadata };
    for (const [key, added] of Object.entries(addedMetadataOf(this))) {
      const given = merged[key];
      if (isRecord(given) && isRecord(added)) merged[key] = { ...given, ...added };
      else merged[key] = Array.isArray(given) && Array.isArray(added) ? [...given, ...added] : added;
    }
    // cdk8s would make up a name from the construct's path.
    merged.name = this.object.metadata?.name;
    const namespaced =
      isBuiltInNamespaced(this.object) ?? declarationsOf(this).object?.crd?.().spec.scope !== 'Cluster';
    if (!namespaced) delete merged.namespace;
    return merged;
  }
}
