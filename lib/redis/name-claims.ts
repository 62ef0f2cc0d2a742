import type { Construct } from 'constructs';
import type { Problem } from '../kubernetes/problem';

interface Claim {
  readonly owner: Construct;
  readonly resource: string;
}

const claimsByApp = new WeakMap<Construct, Map<string, Claim>>();

function isInTree(construct: Construct): boolean {
  return construct.node.scopes.every(
    (each) => !each.node.scope || each.node.scope.node.tryFindChild(each.node.id) === each,
  );
}

/**
 * Records the objects, each as `Kind namespace/name`, that the operator will make for a resource. It would hand an
 * object that two resources claim back and forth between them.
 */
export function claimObjects(owner: Construct, resource: string, objects: readonly string[]): Problem[] {
  const claims = claimsByApp.get(owner.node.root) ?? new Map<string, Claim>();
  claimsByApp.set(owner.node.root, claims);
  for (const object of objects) {
    const earlier = claims.get(object);
    // One resource twice is for the App to judge, since two charts may be meant for two clusters.
    if (!earlier || earlier.resource === resource || !isInTree(earlier.owner)) continue;
    const message = `the operator would also make ${object} for ${earlier.resource} (${earlier.owner.node.path}); rename one of the two`;
    return [{ path: ['name'], message }];
  }
  for (const object of objects) claims.set(object, { owner, resource });
  return [];
}
