import type { KubernetesObject } from '../kubernetes/object';
import type { DeployStep } from '../plan/deploy-steps';
import type { Resource } from '../plan/program';
import { formatYaml, formatYamlDocuments } from '../yaml/write';

/** With a leading separator, files can be joined by `cat`. */
export function manifestText(objects: readonly object[]): string {
  return `---\n${formatYamlDocuments(objects)}`;
}

/** One file for each step, named as `2000-shop-crds.k8s.yaml`. Their order as text is the order in which to apply them. */
function filesOf<T>(steps: readonly DeployStep[], extension: string, textOf: (step: DeployStep) => T): Map<string, T> {
  const width = String(steps.at(-1)?.position ?? 0).length;
  return new Map(
    steps.map((step) => [`${String(step.position).padStart(width, '0')}-${step.name}${extension}`, textOf(step)]),
  );
}

export function manifestFiles(
  steps: readonly DeployStep[],
  extension: string,
  prepare: (resource: Resource, step: DeployStep) => KubernetesObject[] = ({ object }) => [object],
): Map<string, string> {
  return filesOf(steps, extension, (step) =>
    manifestText(step.resources.flatMap((resource) => prepare(resource, step))),
  );
}

/** The same files, with each object's text made only as it is written. A fleet's text is larger than its objects. */
export function lateManifestFiles(steps: readonly DeployStep[], extension: string): Map<string, Iterable<string>> {
  return filesOf(steps, extension, function* ({ resources }) {
    for (const { object } of resources) yield `---\n${formatYaml(object)}`;
  });
}
