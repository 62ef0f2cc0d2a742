import type { CustomResourceDefinition } from '../kubernetes/crd';
import type { FieldPath } from '../kubernetes/field-path';
import type { Problem } from '../kubernetes/problem';
import { suggestName } from '../kubernetes/suggest';

/** The kinds in the list at `path` that none of the bundle's CRDs defines. */
export function checkKinds(
  path: FieldPath,
  kinds: readonly string[] = [],
  crds: readonly CustomResourceDefinition[],
): Problem[] {
  const known = crds.map(({ spec }) => spec.names.kind);
  return kinds.flatMap((value, index) =>
    known.includes(value)
      ? []
      : { path: [...path, index], value, message: `the bundle has no such kind; ${suggestName(value, known)}` },
  );
}
