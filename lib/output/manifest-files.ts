import { formatYamlDocuments } from '../kubernetes/yaml-write';
import type { DeployStep } from '../plan/deploy-steps';

/** For each step, a name such as `2000-shop-crds`. Their order as text is the order in which to apply them. */
export function fileStemsOf(steps: readonly DeployStep[]): Map<DeployStep, string> {
  const width = String(steps.at(-1)?.position ?? 0).length;
  return new Map(steps.map((step) => [step, `${String(step.position).padStart(width, '0')}-${step.name}`]));
}

/** The desired state as plain YAML, one file for each step. */
export function manifestFiles(steps: readonly DeployStep[], extension: string): Map<string, string> {
  const files = new Map<string, string>();
  for (const [step, stem] of fileStemsOf(steps)) {
    files.set(stem + extension, formatYamlDocuments(step.resources.map(({ object }) => object)));
  }
  return files;
}
