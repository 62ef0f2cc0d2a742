import type { KubernetesObject } from '../kubernetes/object';
import { formatYamlDocuments } from '../yaml/write';
import type { DeployStep } from '../plan/deploy-steps';
import type { Resource } from '../plan/program';

/** With a leading separator, files can be joined by `cat`. */
export function manifestText(objects: readonly object[]): string {
  return `---\n${formatYamlDocuments(objects)}`;
}

/** One file for each step, named as `2000-shop-crds.k8s.yaml`. Their order as text is the order in which to apply them. */
export function manifestFiles(
  steps: readonly DeployStep[],
  extension: string,
  prepare: (resource: Resource, step: DeployStep) => KubernetesObject = ({ object }) => object,
): Map<string, string> {
  const width = String(steps.at(-1)?.position ?? 0).length;
  return new Map(
    steps.map((step) => [
      `${String(step.position).padStart(width, '0')}-${step.name}${extension}`,
      manifestText(step.resources.map((resource) => prepare(resource, step))),
    ]),
  );
}
