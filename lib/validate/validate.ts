import { isRecord } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import { type ApiDescription, kubernetesApi, tryFindKind } from '../kubernetes/schema';
import { targetOf } from '../kubernetes/versions';
import { checkAcrossObjects } from './across';
import type { Finding, LocatedFinding } from './finding';
import { checkKind, checkMetadata } from './kinds';
import { ObjectReporter } from './object-reporter';
import { Decoder } from './schema/decode';
import { shapeOf } from './schema/shape';
import { reportUnknownKind } from './schema/unknown-kind';

export interface ValidateOptions {
  readonly kubernetesVersion?: string;
  readonly crds?: readonly object[];
}

function decode(object: KubernetesObject, api: ApiDescription, reporter: ObjectReporter): KubernetesObject {
  const builtIn = tryFindKind(api, object.apiVersion, object.kind);
  if (builtIn) return new Decoder(reporter, shapeOf(api, builtIn.definition)).decode(object) as KubernetesObject;
  reportUnknownKind(object, [], reporter);
  return object;
}

export function locateFindings(objects: readonly unknown[], options: ValidateOptions = {}): LocatedFinding[] {
  const version = targetOf(options.kubernetesVersion);
  const api = kubernetesApi(version);
  const findings: LocatedFinding[] = [];
  const reporters: ObjectReporter[] = [];
  const decoded = objects.filter(isRecord).map((object, index) => {
    const reporter = new ObjectReporter(version, object, index, findings);
    reporters.push(reporter);
    const clean = decode(object as KubernetesObject, api, reporter);
    reporter.finishDecoding();
    checkMetadata(clean, reporter);
    if (tryFindKind(api, clean.apiVersion, clean.kind)) checkKind(clean, reporter);
    return clean;
  });
  checkAcrossObjects(decoded, (index) => reporters[index] as ObjectReporter);
  return findings.sort((left, right) => left.index - right.index);
}

export function validate(objects: readonly unknown[], options: ValidateOptions = {}): Finding[] {
  return locateFindings(objects, options).map(({ index, path, ...finding }) => finding);
}

/** Types, unknown fields and list keys without the server's other rules: the measure of what those rules add. */
export function validateSchemasOnly(objects: readonly unknown[], options: ValidateOptions = {}): Finding[] {
  const version = targetOf(options.kubernetesVersion);
  const findings: LocatedFinding[] = [];
  objects.forEach((object, index) =>
    decode(object as KubernetesObject, kubernetesApi(version), new ObjectReporter(version, object, index, findings)),
  );
  return findings;
}
