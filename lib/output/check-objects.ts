import { constructOf, type Tree } from '../bundle/read-tree';
import { manifestOptionsOf } from '../construct/manifest';
import { problemsOf } from '../construct/problems';
import { identityOf, type KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import type { KubernetesVersion } from '../kubernetes/versions';
import { append, type Resource } from '../plan/program';
import type { LocatedFinding } from '../validate/finding';
import { formatFinding } from '../validate/format';
import { locateFindings } from '../validate/validate';
import type { Diagnostics } from './diagnostics';

interface Checked {
  readonly resource: Resource;
  /** The resource's own object, or one that its operator will make from it. */
  readonly object: KubernetesObject;
}

const identityFields = new Set<unknown>(['apiVersion', 'kind', 'metadata']);

/** Whether a finding is only what became of a wrong prop: it is about the same field, or the same value. */
function repeats(finding: LocatedFinding, { path, value }: Problem): boolean {
  const field = path.findLast((part) => typeof part === 'string');
  // A prop `readiness` becomes `readinessProbe`.
  if (field !== undefined && finding.path.some((part) => part === field || part === `${field}Probe`)) return true;
  if (typeof value === 'string' && value !== '' && typeof finding.value === 'string')
    return finding.value.includes(value);
  return value !== undefined && Object.is(value, finding.value);
}

/**
 * Whether an operator would make an object that something else makes too. The app's own repeats are for the plans to
 * judge, since a plan may hold a second form of an object.
 */
function hasTwoMakers(group: readonly Checked[], object: KubernetesObject): boolean {
  const twins = group.filter(
    (each) => each.object.metadata?.name === object.metadata?.name && identityOf(each.object) === identityOf(object),
  );
  return new Set(twins.map(({ resource }) => identityOf(resource.object))).size > 1;
}

/** One line for all the objects of a kind that has no schema. */
function warnOfKind([first, ...others]: readonly [string, LocatedFinding][], diagnostics: Diagnostics): void {
  if (!first) return;
  const [id, finding] = first;
  const more = others.length > 0 ? ` (and ${others.length} more of its kind)` : '';
  // The command line's advice names options that an App does not have.
  const fix = finding.fix?.includes('--crd')
    ? "add the CRD to the app, or if it is installed elsewhere, to an OperatorBundle with install: 'without-crds'"
    : finding.fix;
  diagnostics.add('warning', id, formatFinding({ ...finding, object: finding.object + more, fix }));
}

/** Checks all objects of an app together, as the API server would. */
export function checkObjects(tree: Tree, kubernetesVersion: KubernetesVersion, diagnostics: Diagnostics): void {
  const checked = tree.resources.flatMap((resource): Checked[] => {
    const { predicted = [] } = manifestOptionsOf(tree.constructs.get(resource.id));
    return [resource.object, ...predicted].map((object) => ({ resource, object }));
  });
  const unchecked = new Map<string, [string, LocatedFinding][]>();

  function report(group: readonly Checked[]): void {
    const objects = group.map(({ object }) => object);
    for (const finding of locateFindings(objects, { kubernetesVersion, crds: tree.knownCrds })) {
      const { resource, object } = group[finding.index] as Checked;
      const { id, isReference } = resource;
      if (isReference && (finding.severity !== 'error' || !identityFields.has(finding.path[0]))) continue;
      const problems = constructOf(tree, id)?.node.scopes.slice(1).flatMap(problemsOf) ?? [];
      if (diagnostics.isSuppressed(id, finding.rule) || problems.some((problem) => repeats(finding, problem))) continue;
      const lead = object === resource.object ? '' : 'its operator would make ';
      if (finding.rule === 'duplicate-object') {
        if (hasTwoMakers(group, object)) diagnostics.error(id, lead + formatFinding(finding));
      } else if (finding.rule === 'no-schema') append(unchecked, `${object.apiVersion}/${object.kind}`, [id, finding]);
      else diagnostics.add(finding.severity, id, lead + formatFinding(finding));
    }
  }

  // What is only ever deleted must not pass for an object that others can refer to.
  report(checked.filter(({ resource }) => !resource.isReference));
  report(checked.filter(({ resource }) => resource.isReference));
  for (const findings of unchecked.values()) warnOfKind(findings, diagnostics);
}
