import { type FieldPath, formatPath, startsWith } from '../kubernetes/field-path';
import { append } from '../kubernetes/json';
import { formatValue, type Problem } from '../kubernetes/problem';
import { scopesOf } from '../plan/program';
import { traceField } from '../props/origins';
import type { Finding } from '../validate/finding';
import type { ObjectFinding } from './check-objects';
import { declarationsOf } from './declarations';
import type { Tree } from './read-tree';

/** Whether a prop is one that was refused, or a part of a refused item or probe. A whole list is too wide for that. */
function isRefused(prop: FieldPath, { path }: Problem): boolean {
  return (path.length > 1 || path.length === prop.length) && startsWith(prop, path);
}

/** The finding under the construct and prop to correct, and what tells it from the same mistake in another object. */
function blame(
  { id, object, maker, finding: { index, path, ...found } }: ObjectFinding,
  tree: Tree,
  refused: ReadonlyMap<string, readonly Problem[]>,
): { finding: Finding; key: unknown[] } | undefined {
  const finding: Finding = { ...found, construct: id, ...(maker && { predicted: true }) };
  if (finding.rule === 'no-schema') {
    // The command line's advice names options that an App does not have.
    const fix = finding.fix?.replace(
      'add the CRD, or give it with --crd or the crds option',
      "add the CRD to the app, or if it is installed elsewhere, to an OperatorBundle with install: 'without-crds'",
    );
    return { finding: { ...finding, fix }, key: [object.apiVersion, object.kind] };
  }
  const owners = scopesOf(id).filter((scope) => declarationsOf(tree.constructs.get(scope)).origins);
  for (const owner of owners) {
    const { origins = [] } = declarationsOf(tree.constructs.get(owner));
    const traces = origins.flatMap((each) => traceField(object, path, each.props, each.origins));
    const given = traces.find(({ isGiven }) => isGiven);
    if ((given ? [given] : traces).some(({ prop }) => refused.get(owner)?.some((each) => isRefused(prop, each))))
      return undefined;
    if (!given) continue;
    // The field as shown may have had a secret cut out of it, so the prop is shown only as far as it agrees.
    const prop = formatPath(finding.field === formatPath(path) ? given.prop : given.prop.slice(0, 1));
    return { finding: { ...finding, construct: owner, prop }, key: [owner, prop, finding.severity] };
  }
  return {
    finding,
    key: [owners[0] ?? id, object.kind, finding.rule, finding.field, formatValue(finding.value), finding.message],
  };
}

/** Each mistake once, however many objects it reached. `refused` has what each construct has itself reported. */
export function blameProps(
  found: readonly ObjectFinding[],
  tree: Tree,
  refused: ReadonlyMap<string, readonly Problem[]>,
): Finding[] {
  const groups = new Map<string, Finding[]>();
  for (const each of found) {
    const blamed = blame(each, tree, refused);
    if (blamed) append(groups, JSON.stringify(blamed.key), blamed.finding);
  }
  return [...groups.values()].map((group) => {
    const [, ...others] = new Set(group.map(({ object }) => object));
    return { ...(group[0] as Finding), ...(others.length > 0 && { others }) };
  });
}
