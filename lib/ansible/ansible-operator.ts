import type { Construct } from 'constructs';
import { identityFor } from '../bundle/check-props';
import { writeOwnedFiles } from '../construct/owned-files';
import { OperatorBundle } from '../import/operator-bundle';
import { attachOperator, type PreparedOperator, prepareOperator, soundFiles } from './prepare';
import type { AnsibleOperatorProps } from './props';

/** An operator that makes the given objects for each custom resource, and the build context of its image. */
export class AnsibleOperator extends OperatorBundle {
  readonly #prepared: PreparedOperator;

  constructor(scope: Construct, id: string, props: AnsibleOperatorProps) {
    const { name, namespace } = identityFor(scope, id, props);
    const prepared = prepareOperator({ ...props }, name, namespace);
    super(scope, id, prepared.bundleProps);
    this.#prepared = prepared;
    attachOperator(this, prepared);
  }

  /** The text of each file of the build context, by its path. */
  buildContextFiles(): ReadonlyMap<string, string> {
    return soundFiles(this, this.#prepared);
  }

  /** Writes the build context now. opsynth's App does so by itself; cdk8s's own App and Pulumi do not. */
  writeBuildContext(directory: string): void {
    writeOwnedFiles(directory, this.buildContextFiles());
  }
}
