import type { Synthesis } from '../../compile/synthesis';
import type { Files } from '../../construct/owned-files';
import { formatYaml } from '../../yaml/write';
import { manifestFiles } from '../manifest-files';

/** A `kustomization.yaml` that keeps the order of its files, which kustomize would otherwise sort by kind. */
export function kustomizationText(resources: Iterable<string>): string {
  return formatYaml({
    apiVersion: 'kustomize.config.k8s.io/v1beta1',
    kind: 'Kustomization',
    sortOptions: { order: 'fifo' },
    resources: [...resources],
  });
}

/** A copy of the manifests, because kustomize reads no file outside its folder. */
export function kustomizeFiles({ steps }: Synthesis): Files {
  const files = manifestFiles(steps, '.yaml');
  return files.set('kustomization.yaml', kustomizationText(files.keys()));
}
