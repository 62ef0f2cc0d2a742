import { InvalidArgumentError } from 'commander';
import { type KubernetesVersion, kubernetesVersions, targetOf } from '../kubernetes/versions';

/** Reads the value of --kubernetes. */
export function parseTarget(value: string): KubernetesVersion {
  try {
    return targetOf(value);
  } catch {
    throw new InvalidArgumentError(`Use ${kubernetesVersions[0]} or a later version.`);
  }
}
