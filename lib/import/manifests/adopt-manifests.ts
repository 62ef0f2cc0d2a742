import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { addAsItIs, BaseBundle } from '../../bundle/base-bundle';
import { type OperatorBundleProps, pickProps } from '../../bundle/props';
import { declare, declareOrigins, reportProblems } from '../../construct/declare';
import { isCrd } from '../../kubernetes/crd';
import type { KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import { type Origins, podOrigins } from '../../props/origins';
import { adopt, type Adoption } from './adoption';
import { type FromManifestsProps, passedKeys } from './props';

function originsOf({ patches, workloads }: FromManifestsProps): Origins {
  const ofPatches = Object.keys(patches ?? []).map((index) => ({ [`patches.${index}`]: '' }));
  const ofWorkloads = Object.keys(workloads ?? {}).map((name) => podOrigins('*', `workloads.${name}.`));
  return Object.assign({}, ...ofPatches, ...ofWorkloads, podOrigins('*')) as Origins;
}

/**
 * Makes a bundle of an operator's own manifests. It calls `makeBundle` only after reading them, because they decide
 * the bundle's namespace and CRDs.
 */
export function adoptManifests(
  scope: Construct,
  givenProps: FromManifestsProps | undefined,
  makeBundle: (props: OperatorBundleProps) => BaseBundle,
): BaseBundle {
  const props = givenProps ?? {};
  return bundleOf(props, adopt(props, Chart.of(scope).namespace), makeBundle);
}

/** A bundle that holds adopted objects as they are. */
export function bundleOf(
  props: FromManifestsProps,
  { namespace, objects, problems }: Adoption,
  makeBundle: (props: OperatorBundleProps) => BaseBundle,
  isKept?: (object: KubernetesObject) => boolean,
): BaseBundle {
  const crds = objects.filter(isCrd).filter(({ spec }) => Array.isArray(spec.versions));
  const { install = 'all' } = props;
  const { samples, ...passed } = pickProps(props, passedKeys);
  // The bundle is to know the CRDs, and to make neither them nor roles of our own for them.
  const bundle = makeBundle({
    ...passed,
    ...(install !== 'only-crds' && { samples }),
    namespace,
    crds,
    install: 'without-crds',
  });
  reportProblems(bundle, problems);

  const installed = objects.filter((object) => install === 'all' || isCrd(object) === (install === 'only-crds'));
  for (const object of installed) {
    const part = declare(addAsItIs(bundle, object, crds));
    if (isKept?.(object)) part.object = { ...part.object, keep: true };
  }
  const declared = declare(bundle);
  declared.bundle &&= { ...declared.bundle, runsOperator: installed.some((object) => tryFindPodTemplate(object)) };
  declareOrigins(bundle, props, originsOf(props));
  return bundle;
}
