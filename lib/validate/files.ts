import { isCrd } from '../kubernetes/crd';
import type { ManifestSet, SourcedObject } from '../yaml/manifest-files';
import type { KubernetesObject } from '../kubernetes/object';
import { ReadError } from '../yaml/read-error';
import type { Finding } from './finding';
import { locateFindings, type ValidateOptions } from './validate';

/** A finding in a file. One about the file's syntax has no object and no field. */
export interface FileFinding extends Finding {
  readonly file: string;
  readonly line?: number;
  /** Absent for a problem in reading the file. */
  readonly source?: SourcedObject;
}

/** The CRDs among what was read, such as an operator's whole install manifest. Throws if that is none, or unreadable. */
export function crdsIn({ manifests, problems }: ManifestSet, source: string): KubernetesObject[] {
  if (problems.length > 0) throw new ReadError(problems);
  const objects = manifests.map(({ object }) => object);
  const crds = objects.filter((object) => object.apiVersion === 'apiextensions.k8s.io/v1' && isCrd(object));
  if (crds.length === 0) throw new Error(`${source} holds no CustomResourceDefinition of apiextensions.k8s.io/v1`);
  return crds;
}

/** What kept files from being read, and the findings on the objects that were read, by file and line. */
export function validateFiles({ manifests, problems }: ManifestSet, options: ValidateOptions): FileFinding[] {
  const unread = problems.map((problem): FileFinding => ({ severity: 'error', object: '', field: '', ...problem }));
  const objects = manifests.map(({ object }) => object);
  const found = locateFindings(objects, options).map(({ index, path, ...finding }): FileFinding => {
    const source = manifests[index] as SourcedObject;
    return { ...finding, file: source.file, line: source.lineOf(path), source };
  });
  const byFile = (left: string, right: string): number => (left < right ? -1 : left > right ? 1 : 0);
  return [...unread, ...found].sort(
    (left, right) => byFile(left.file, right.file) || (left.line ?? 0) - (right.line ?? 0),
  );
}
