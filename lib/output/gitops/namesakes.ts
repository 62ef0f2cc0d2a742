import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { valueAt } from '../../kubernetes/field-path';
import { tryReadManifests } from '../../yaml/manifest-files';

/** The folders beside this one in which another synth has written an Application of this name. */
export function findNamesakes(directory: string, name: string, namespace: string): string[] {
  const parent = dirname(directory);
  if (!existsSync(parent)) return [];
  return readdirSync(parent).filter((folder) => {
    const file = join(parent, folder, 'application.yaml');
    if (folder === basename(directory) || !existsSync(file)) return false;
    return tryReadManifests([file]).manifests.some(
      ({ object }) =>
        object.kind === 'Application' &&
        valueAt(object, ['metadata', 'name']) === name &&
        valueAt(object, ['metadata', 'namespace']) === namespace,
    );
  });
}
