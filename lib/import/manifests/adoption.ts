import type { Built } from '../../bundle/operator-objects';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { isError, type Problem } from '../../kubernetes/problem';
import { suggestName } from '../../kubernetes/suggest';
import { checkProps, isWrong } from '../../props/check-props';
import { expectedNamespace, homeOf, isSharedNamespace, statedNamespace } from './home';
import { findMentions } from './mentions';
import { mirrorImages } from './mirror';
import { moveObjects } from './move';
import { applyPatches } from './patches';
import { fromManifestsFields, type FromManifestsProps } from './props';
import { readSources } from './sources';
import { textsOf } from './texts';
import { customizeWorkloads } from './workloads';

/** An operator's manifests after every change that the props ask for. */
export interface Adoption extends Built {
  /** Undefined if neither the props, the chart nor the manifests name one. */
  readonly namespace?: string;
}

function checkFromNamespace(objects: readonly KubernetesObject[], value: string | undefined): Problem[] {
  if (value === undefined) return [];
  const named = new Set(objects.flatMap(textsOf).flatMap(({ key, text }) => (key === 'namespace' ? text : [])));
  if (named.size === 0 || named.has(value)) return [];
  return [{ path: ['fromNamespace'], value, message: `the manifests never name it; ${suggestName(value, named)}` }];
}

export function withNamespaceObject(
  objects: readonly KubernetesObject[],
  name: string,
  wanted: FromManifestsProps['createNamespace'],
): readonly KubernetesObject[] {
  if (wanted === undefined) return objects;
  const given = objects.find((object) => groupKindOf(object) === '/Namespace' && object.metadata?.name === name);
  const others = objects.filter((object) => object !== given);
  if (wanted === false) return others;
  const metadata = { ...given?.metadata, name };
  for (const key of ['labels', 'annotations'] as const) {
    if (wanted !== true && wanted[key]) metadata[key] = { ...metadata[key], ...wanted[key] };
  }
  return [{ apiVersion: 'v1', kind: 'Namespace', ...given, metadata }, ...others];
}

/** With no namespace of their own, objects land wherever they are applied, and their bindings may miss them. */
function checkPlacement(objects: readonly KubernetesObject[]): Problem[] {
  const expected = expectedNamespace(objects);
  if (expected === undefined || expected === 'default') return [];
  const message = `the manifests leave objects without a namespace, and work only if those are applied to '${expected}'; set this prop to that or to any other namespace`;
  return [{ path: ['namespace'], rule: 'unplaced-operator', message }];
}

/** The objects after the pod props, the patches and the mirror. `movedTo` says where a patch's namespace has gone. */
export function changeObjects(
  objects: readonly KubernetesObject[],
  props: FromManifestsProps,
  problems: Problem[],
  movedTo: Parameters<typeof applyPatches>[2] = (namespace) => namespace,
): readonly KubernetesObject[] {
  const patched = applyPatches(customizeWorkloads(objects, props, problems), props.patches ?? [], movedTo, problems);
  return props.registryMirror === undefined ? patched : mirrorImages(patched, props.registryMirror, problems);
}

/** Reads the manifests, moves them, and then changes them. */
export function adopt(given: FromManifestsProps, chartNamespace: string | undefined): Adoption {
  const { props, problems } = checkProps(given, fromManifestsFields);
  const known = problems.length;
  const hasSources = !isWrong(problems, 'paths') && !isWrong(problems, 'objects');
  let objects: readonly KubernetesObject[] = hasSources ? readSources(props, problems) : [];
  // With a part of the manifests missing, the props would be blamed for matching nothing.
  if (!hasSources || problems.slice(known).some(isError)) return { objects: [], problems };

  problems.push(...checkFromNamespace(objects, props.fromNamespace));
  const from = props.fromNamespace ?? homeOf(objects);
  // cdk8s gives the chart's namespace to objects that have none, so they are placed here, with their references.
  const to = props.namespace ?? (chartNamespace && (statedNamespace(objects) ? from : chartNamespace));
  const hasMoved = to !== undefined && from !== undefined && to !== from;
  if (to) objects = moveObjects(objects, from ?? to, to);
  else problems.push(...checkPlacement(objects));
  const namespace = to || from;
  // The operator's Namespace, renamed, would put its labels on one that the whole cluster uses.
  const createNamespace = props.createNamespace ?? (hasMoved && isSharedNamespace(to) ? false : undefined);
  objects = withNamespaceObject(objects, namespace ?? 'default', createNamespace);

  objects = changeObjects(objects, props, problems, (each) => (hasMoved && each === from ? to : each));
  if (hasMoved) problems.push(...findMentions(objects, from));
  return { namespace, objects, problems };
}
