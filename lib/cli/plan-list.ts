import { Catalog } from '../cluster/plans/catalog';
import { expandTarget } from '../cluster/plans/expand';
import { listedPlans } from '../cluster/plans/status';
import { findTarget } from '../cluster/plans/target';
import { type RunNode, toStatus } from '../cluster/plans/tree';
import { own } from '../kubernetes/json';
import { formatValue } from '../kubernetes/problem';
import { readSynthesizedPlans } from '../output/synthesized-folder';
import type { Bundle } from '../plan/program';
import { drawMermaid } from './plan-mermaid';
import { outline } from './plan-outline';
import { type Branch, drawTree, titleOf } from './plan-tree';

export interface ListFlags {
  readonly bundle?: string;
  readonly plan?: string;
  readonly format: string;
}

interface Listing {
  readonly bundle: Bundle;
  readonly plans: readonly RunNode[];
}

function listingsOf(catalog: Catalog, flags: ListFlags): Listing[] {
  if (flags.plan !== undefined) {
    const { plan, bundle, each = [bundle] } = findTarget(catalog, flags.plan, { bundle: flags.bundle, all: true });
    return each.map((one) => ({ bundle: one, plans: [expandTarget(catalog, { plan, bundle: one })] }));
  }
  const chosen = flags.bundle === undefined ? undefined : catalog.find(flags.bundle);
  return (chosen ? [chosen] : [catalog.app, ...catalog.bundles]).map((bundle) => ({
    bundle,
    plans: listedPlans(catalog, bundle, bundle === chosen).map((plan) => expandTarget(catalog, { plan, bundle })),
  }));
}

function branchOf(catalog: Catalog, { bundle, plans }: Listing): Branch {
  const { id, name, metadata, parameters } = bundle;
  const notes = Object.entries(parameters).map(([key, { runTime, value, description }]) => {
    const setting = runTime
      ? `--param ${key}=${value === undefined ? 'VALUE' : String(value)}`
      : `${key}: ${formatValue(value ?? null)}`;
    return description ? `${setting} (${description})` : setting;
  });
  const children = plans.map((plan) => {
    const { description } = own(bundle.plans, plan.name) ?? {};
    return { ...outline(plan), label: titleOf(plan, false), notes: description ? [description] : [] };
  });
  const version = metadata.version ? `, version ${metadata.version}` : '';
  return { label: bundle === catalog.app ? `App ${name}` : `Bundle ${catalog.labelOf(id)}${version}`, notes, children };
}

export function list(directory: string, flags: ListFlags): void {
  const catalog = new Catalog(readSynthesizedPlans(directory));
  const listings = listingsOf(catalog, flags);
  const plans = listings.flatMap((listing) => listing.plans);
  if (flags.format === 'mermaid') console.log(drawMermaid(plans).join('\n'));
  else if (flags.format === 'json') {
    const withoutState = (key: string, value: unknown): unknown => (key === 'state' ? undefined : value);
    console.log(
      JSON.stringify({ format: 'opsynth-list 1', app: catalog.app.name, plans: plans.map(toStatus) }, withoutState, 2),
    );
  } else console.log(listings.flatMap((listing) => drawTree(branchOf(catalog, listing))).join('\n'));
}
