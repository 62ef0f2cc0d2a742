import type { Construct } from 'constructs';
import { copyJson } from '../kubernetes/json';
import { identityOf, type KubernetesObject } from '../kubernetes/object';
import type { KubernetesVersion } from '../kubernetes/versions';
import { appId, isWithin, type OwnedProblem, type Resource } from '../plan/program';
import { embeddedPodRule } from '../validate/custom/embedded-pods';
import type { LocatedFinding } from '../validate/finding';
import { locateFindings } from '../validate/validate';
import { declarationsOf } from './declarations';
import { findFixedIds } from './fixed-ids';
import { firstLineOf, type Tree } from './read-tree';
import { runReviews } from './reviews';
import { platformOf } from './target';

interface Checked {
  /** The construct that it comes from. */
  readonly id: string;
  readonly object: KubernetesObject;
  /** The object of the app from which an operator would make this one. */
  readonly maker?: KubernetesObject;
}

export type ObjectFinding = Checked & { readonly finding: LocatedFinding };

const identityFields = new Set<unknown>(['apiVersion', 'kind', 'metadata']);

/**
 * Whether an operator would make an object that something else makes too. The app's own repeats are for the plans to
 * judge, since a plan may hold a second form of an object.
 */
function hasTwoMakers(group: readonly Checked[], { object }: Checked): boolean {
  const twins = group.filter(
    (each) => each.object.metadata?.name === object.metadata?.name && identityOf(each.object) === identityOf(object),
  );
  return new Set(twins.map((each) => identityOf(each.maker ?? each.object))).size > 1;
}

/**
 * Checks objects together as the API server would, with what operators would make from them. `problems` are what
 * reviews say, and the predictions that threw though nothing is wrong with their objects.
 */
export function checkObjects(
  tree: Tree,
  resources: readonly Resource[],
  kubernetesVersion: KubernetesVersion,
): { found: ObjectFinding[]; problems: OwnedProblem[] } {
  const failures: OwnedProblem[] = [];
  function attempt<T>(owner: string, predict: () => T): T | undefined {
    try {
      return predict();
    } catch (error) {
      failures.push({ owner, path: [], message: `its prediction failed: ${firstLineOf(error)}` });
      return undefined;
    }
  }

  function check(group: readonly Checked[]): ObjectFinding[] {
    const objects = group.map(({ object }) => object);
    const makers = new Map(group.flatMap(({ object, maker }) => (maker ? [[object, maker]] : [])));
    return locateFindings(objects, { kubernetesVersion, crds: tree.knownCrds }, makers).flatMap((finding) => {
      const checked = group[finding.index] as Checked;
      if (finding.rule === embeddedPodRule && declarationsOf(tree.constructs.get(checked.id)).object?.refusesBadPods)
        return { ...checked, finding: { ...finding, severity: 'error' } };
      if (finding.rule !== 'duplicate-object') return { ...checked, finding };
      return hasTwoMakers(group, checked) ? { ...checked, finding: { ...finding, severity: 'error' } } : [];
    });
  }

  function withPredictions({ id, object: maker }: Resource): Checked[] {
    const { predict, predicted = [] } = declarationsOf(tree.constructs.get(id)).object ?? {};
    const made = [...predicted, ...((predict && attempt(id, () => [...predict(copyJson(maker))])) ?? [])];
    return [{ id, object: maker }, ...made.map((object) => ({ id, object, maker }))];
  }

  function checkTrial([id, construct]: [string, Construct]): ObjectFinding[] {
    const { trial } = declarationsOf(construct);
    const made =
      trial && attempt(id, () => trial(resources.filter((each) => isWithin(each.id, id)).map(({ object }) => object)));
    if (!made) return [];
    return check(made.objects.map((object) => ({ id, object, maker: object }))).filter(
      ({ finding }) => finding.severity === 'error' && finding.rule === (made.rule ?? finding.rule),
    );
  }

  const applied = resources.filter(({ isReference }) => !isReference).flatMap(withPredictions);
  const found = [
    ...check(applied),
    // What is only ever deleted must not pass for an object that others can refer to.
    ...check(resources.filter(({ isReference }) => isReference)).filter(
      ({ finding }) => finding.severity === 'error' && identityFields.has(finding.path[0]),
    ),
    ...[...tree.constructs].flatMap(checkTrial),
  ];
  const isExplained = ({ owner }: OwnedProblem): boolean =>
    found.some(({ id, finding }) => finding.severity === 'error' && isWithin(id, owner));
  const { openShift } = platformOf(tree.constructs.get(appId) as Construct);
  const remarks = [...runReviews(tree, applied), ...(openShift ? findFixedIds(tree, applied) : [])];
  return { found, problems: [...failures.filter((each) => !isExplained(each)), ...remarks] };
}
