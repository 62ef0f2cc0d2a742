import type { Construct } from 'constructs';
import { identityFor } from '../bundle/check-props';
import { writeOwnedFiles } from '../construct/owned-files';
import { OperatorBundle } from '../import/operator-bundle';
import { attachOperator, type PreparedOperator, prepareOperator, soundFiles } from './prepare';
import type { AnsibleOperatorProps } from './props';

/**
 * An operator that makes the given objects for each custom resource, and the build context of its image.
 *
 * The operator may manage the kinds of those objects, and holds what their Roles grant. It has rights on the whole
 * cluster for kinds outside the resource's namespace, and for every name where a Role's `resourceNames` come from the
 * resource. Text such as `{{ … }}` reaches the cluster as written, and is never run.
 *
 * The synth refuses a name that two resources would share, rights that come from the spec, and objects made from
 * `samples` that a server would refuse. It notices most computing with a resource's values, but not a comparison with
 * one particular value.
 *
 * - The condition `Successful` means that the playbook has ended, and not that pods are ready. Just after a change it
 *   may still be that of the run before.
 * - An object that exists already under the same name is taken over, and deleted with the resource.
 * - An object that a newer image no longer lists stays until its resource is deleted. If it is outside the resource's
 *   namespace, delete it yourself.
 */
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
