import type { RunNode, Work } from '../plans/tree';

/** Pruning comes last. In a cleanup it comes first, while the operators are there to let their resources go. */
export function withPruneStep(tree: RunNode, step: Pick<Work, 'bundle' | 'prune' | 'deletesClaims'>): RunNode {
  const nothing = { apply: [], delete: [], pipes: [], unpipes: [], dummies: [], onDemand: false };
  const work: Work = { ...nothing, ...step };
  const children: RunNode[] = [{ type: 'step', name: 'leftovers', state: 'pending', work }];
  const phase: RunNode = { type: 'phase', name: 'prune', state: 'pending', prunes: true, children };
  const planned = tree.children ?? [];
  return { ...tree, children: tree.removes ? [phase, ...planned] : [...planned, phase] };
}

export function withoutDeleting(node: RunNode, isSpared: (key: string) => boolean): RunNode {
  const { work, children } = node;
  return {
    ...node,
    work: work && { ...work, delete: work.delete.filter((key) => !isSpared(key)) },
    children: children?.map((child) => withoutDeleting(child, isSpared)),
  };
}
