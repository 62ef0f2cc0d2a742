import { Chart } from 'cdk8s';
import type { Construct } from 'constructs';
import { BaseBundle } from '../../bundle/base-bundle';
import { type OperatorBundleProps, pickProps } from '../../bundle/props';
import { declare, declareOrigins, reportProblems } from '../../construct/declare';
import { Manifest } from '../../construct/manifest';
import { definedGroupKind, isCrd } from '../../kubernetes/crd';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import { type Origins, podOrigins } from '../../props/origins';
import { adopt } from './adoption';
import { type FromManifestsProps, passedKeys } from './props';

/** As `addObject` names its children. */
function childId(bundle: BaseBundle, { kind, metadata }: KubernetesObject): string {
  const namespace = metadata?.namespace || bundle.namespace;
  const id = `${kind}.${metadata?.name}${namespace === bundle.namespace ? '' : `.${namespace}`}`;
  return bundle.node.tryFindChild(id) ? `${id}.${bundle.node.children.length}` : id;
}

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
  const { namespace, objects, problems } = adopt(props, Chart.of(scope).namespace);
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
  const crdsByKind = new Map(crds.map((crd) => [definedGroupKind(crd), crd]));
  for (const object of installed) {
    const crd = crdsByKind.get(groupKindOf(object));
    // `addObject` would give a namespace to an object that has none.
    new Manifest(bundle, childId(bundle, object), object, crd && { crd: () => crd });
  }
  const declared = declare(bundle);
  declared.bundle &&= { ...declared.bundle, runsOperator: installed.some((object) => tryFindPodTemplate(object)) };
  declareOrigins(bundle, props, originsOf(props));
  return bundle;
}
