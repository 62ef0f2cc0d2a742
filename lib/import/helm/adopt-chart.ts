import { existsSync } from 'node:fs';
import type { Construct } from 'constructs';
import type { BaseBundle } from '../../bundle/base-bundle';
import { identityFor } from '../../bundle/check-props';
import type { PlanObject } from '../../bundle/plan-object';
import type { OperatorBundleProps } from '../../bundle/props';
import { kubernetesVersionOf } from '../../compile/target';
import { declare } from '../../construct/declare';
import type { Manifest } from '../../construct/manifest';
import { toPlainData } from '../../construct/plain-data';
import type { JsonRecord } from '../../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { isError, type Problem } from '../../kubernetes/problem';
import { checkProps, isWrong } from '../../props/check-props';
import { bundleOf } from '../manifests/adopt-manifests';
import { addHookPlans } from './hook-plans';
import { runsToEnd } from './hooks';
import { fromHelmChartFields, type FromHelmChartProps, hookSorts } from './props';
import { type ChartContents, readChart } from './read-chart';
import type { Release } from './render';

/** Props without which the chart would be rendered wrongly, and blamed for it. */
const inputs = ['chart', 'values', 'valuesFiles', 'helm'];

function tryReadChart(
  scope: Construct,
  identity: Pick<Release, 'name' | 'namespace'>,
  props: FromHelmChartProps,
  problems: Problem[],
): ChartContents | undefined {
  props.valuesFiles?.forEach((value, index) => {
    if (!existsSync(value)) problems.push({ path: ['valuesFiles', index], value, message: 'there is no such file' });
  });
  let values: JsonRecord | undefined;
  try {
    values = props.values && toPlainData({ ...props.values }, scope);
  } catch (error) {
    problems.push({ path: ['values'], message: (error as Error).message });
  }
  if (inputs.some((prop) => isWrong(problems, prop))) return undefined;
  try {
    return readChart({ ...props, ...identity, values, kubernetesVersion: kubernetesVersionOf(scope) }, props);
  } catch (error) {
    for (const message of (error as Error).message.split('\n'))
      problems.push({ path: ['chart'], value: props.chart, message });
    return undefined;
  }
}

function versionsIn(description: JsonRecord): Pick<OperatorBundleProps, 'version' | 'appVersion'> {
  const stated = ['version', 'appVersion'].filter((key) => description[key]);
  return Object.fromEntries(stated.map((key) => [key, String(description[key])]));
}

/** What Helm leaves when it uninstalls a release, a cleanup leaves too. */
const isKept = ({ metadata }: KubernetesObject): boolean =>
  metadata?.annotations?.['helm.sh/resource-policy'] === 'keep';

/** A kept object may also be a hook, or have a second form that is one. A Job must still go before it can run again. */
function keepHooks(parts: readonly (Manifest | PlanObject)[], { others, ofInstall, ofUpgrade }: ChartContents): void {
  const nameOf = (object: KubernetesObject): string => `${groupKindOf(object)}/${object.metadata?.name}`;
  const kept = new Set(
    [...others, ...ofInstall, ...ofUpgrade].filter((each) => isKept(each) && !runsToEnd(each)).map(nameOf),
  );
  for (const part of parts.filter((each) => kept.has(nameOf(each.toJson())))) {
    const declared = declare(part);
    declared.object = { ...declared.object, keep: true };
  }
}

/** Makes a bundle of what a local chart renders. */
export function adoptChart(
  scope: Construct,
  id: string,
  given: FromHelmChartProps | undefined,
  makeBundle: (props: OperatorBundleProps) => BaseBundle,
): BaseBundle {
  const required = { chart: { standIn: '', advice: "give the chart's folder or its .tgz file" } };
  const { props, problems } = checkProps(given, fromHelmChartFields(), required);
  const identity = identityFor(scope, id, props);
  const contents = tryReadChart(scope, identity, props, problems);
  const objects = contents?.others ?? [];
  problems.push(...(contents?.problems ?? []));
  if (contents && objects.length + contents.ofInstall.length === 0 && !problems.some(isError))
    problems.push({ path: ['chart'], value: props.chart, message: 'it renders no objects; check its values' });

  const { values, ...passed } = props;
  const adoption = { namespace: identity.namespace, objects, problems };
  const bundle = bundleOf({ ...versionsIn(contents?.description ?? {}), ...passed }, adoption, makeBundle, isKept);
  if (!contents || props.install === 'only-crds') return bundle;
  const earlierParts = bundle.node.children.length;
  addHookPlans(bundle, contents, props.hooks ?? hookSorts, props);
  keepHooks(bundle.node.children.slice(earlierParts) as (Manifest | PlanObject)[], contents);
  return bundle;
}
