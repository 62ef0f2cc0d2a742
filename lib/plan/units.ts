import { definedGroupKind, isCrd } from '../kubernetes/crd';
import { append } from '../kubernetes/json';
import { groupKindOf } from '../kubernetes/object';
import type { Claims } from './claims';
import { appId, type Bundle, indexByScope, isWithin, type Resource } from './program';
import type { Unit } from './ranking';
import { earlyStageOf } from './stages';

export type DeployUnit = Unit & ({ readonly resource: Resource } | { readonly bundle: Bundle });

/** Gives, for a bundle, what is left for its derived deploy plan once tasks have taken what they name. */
export function unitFinder(
  claims: Claims,
  under: ReadonlyMap<string, readonly Resource[]>,
): (scope: Bundle) => DeployUnit[] {
  const bundlesUnder = indexByScope(claims.bundles);
  const crdOwners = new Map<string, string>();
  for (const { object, bundle, isReference } of under.get(appId) ?? [])
    if (isCrd(object) && !isReference) crdOwners.set(definedGroupKind(object), bundle);
  const operators = new Set([
    ...crdOwners.values(),
    ...claims.bundles.filter((each) => each.runsOperator).map(({ id }) => id),
  ]);
  operators.delete(appId);
  const webhookOwners = new Map<string, string[]>();
  for (const { id, webhookKinds = [] } of claims.bundles)
    for (const kind of webhookKinds) append(webhookOwners, kind, id);

  function resourceUnit(resource: Resource): DeployUnit {
    const { id, object, bundle } = resource;
    const kind = groupKindOf(object);
    const operator = operators.has(bundle) ? bundle : undefined;
    const admitters = webhookOwners.get(kind) ?? [];
    const isOperatorPart = operator !== undefined && crdOwners.get(kind) !== bundle && !admitters.includes(bundle);
    return {
      id,
      resource,
      operator,
      stage: earlyStageOf(object) ?? (isOperatorPart ? 'operators' : 'resources'),
      defines: isCrd(object) ? [definedGroupKind(object)] : [],
      uses: crdOwners.has(kind) ? [kind] : [],
      admitters,
    };
  }

  function bundleUnit(bundle: Bundle): DeployUnit {
    const parts = (under.get(bundle.id) ?? []).map(resourceUnit);
    const defines = parts.flatMap((part) => part.defines);
    const isOperator = defines.length > 0 || bundle.runsOperator;
    return {
      id: bundle.id,
      bundle,
      operator: isOperator ? bundle.id : undefined,
      stage: isOperator ? 'operators' : 'resources',
      defines,
      uses: [...new Set(parts.flatMap((part) => part.uses))],
      admitters: [...new Set(parts.flatMap((part) => part.admitters ?? []))].filter((id) => !isWithin(id, bundle.id)),
    };
  }

  return (scope) => {
    const units: DeployUnit[] = [];
    // Bundles whose objects some plan of their own looks after.
    const closed = new Set<string>();
    for (const inner of bundlesUnder.get(scope.id) ?? []) {
      if (inner.id === scope.id || closed.has(inner.id)) continue;
      const isClaimed = claims.isClaimedWithin(inner.id, scope.id);
      if (!isClaimed && !inner.plans.deploy) continue;
      for (const { id } of bundlesUnder.get(inner.id) ?? []) closed.add(id);
      if (!isClaimed) units.push(bundleUnit(inner));
    }
    for (const resource of under.get(scope.id) ?? []) {
      // Other objects may live in a bundle's Namespace, so it comes first whatever the bundle's plan is.
      const isOpen = !closed.has(resource.bundle) || earlyStageOf(resource.object) === 'namespaces';
      if (isOpen && !resource.isReference && !claims.isClaimedWithin(resource.id, scope.id))
        units.push(resourceUnit(resource));
    }
    return units;
  };
}
