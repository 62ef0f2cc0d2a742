import { append } from '../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../kubernetes/object';
import { indexByScope, type OwnedProblem } from '../plan/program';
import { declarationsOf, type Surroundings } from './declarations';
import type { Tree } from './read-tree';

/** What constructs say of their props once they see the final objects, each of which comes with its construct's id. */
export function runReviews(
  { constructs }: Tree,
  objects: readonly { readonly id: string; readonly object: KubernetesObject }[],
): OwnedProblem[] {
  const reviewers = [...constructs].filter(([, construct]) => declarationsOf(construct).reviews);
  if (reviewers.length === 0) return [];
  const byScope = indexByScope(objects);
  const byPlace = new Map<string, KubernetesObject[]>();
  for (const { object } of objects)
    append(byPlace, `${groupKindOf(object)} ${object.metadata?.namespace ?? ''}`, object);
  const find: Surroundings['find'] = (groupKind, namespace) =>
    [...new Set([namespace, ''])].flatMap((each) => byPlace.get(`${groupKind} ${each}`) ?? []);
  return reviewers.flatMap(([owner, construct]) => {
    const own = (byScope.get(owner) ?? []).map(({ object }) => object);
    const { reviews = [] } = declarationsOf(construct);
    return reviews.flatMap((review) => review({ own, find })).map((remark) => ({ ...remark, owner }));
  });
}
