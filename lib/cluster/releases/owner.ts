import { valueAt } from '../../kubernetes/field-path';
import { annotate, type KubernetesObject } from '../../kubernetes/object';
import { isCustom } from '../../kubernetes/scope';
import { fieldManager } from '../api/api';

/** An annotation and not a label, since operators copy labels into selectors, which cannot change. */
export const ownerAnnotation = 'opsynth.dev/app';
const helmAnnotations = { name: 'meta.helm.sh/release-name', namespace: 'meta.helm.sh/release-namespace' };

export interface Owner {
  readonly tool: 'opsynth' | 'helm';
  /** `namespace/name` of the app or the release. */
  readonly id: string;
}

export function describeOwner({ tool, id }: Owner): string {
  return tool === 'helm' ? `the Helm release ${id}` : `the app ${id}`;
}

/** Helm comes first, since it leaves our mark in place when it takes an object over. */
export function ownerOf({ metadata }: KubernetesObject): Owner | undefined {
  const { annotations = {}, managedFields = [] } = metadata ?? {};
  const [release, app] = [annotations[helmAnnotations.name], annotations[ownerAnnotation]];
  // Manifests that were copied out of a release keep its annotations.
  const isCopied = (): boolean =>
    managedFields.some(({ manager, fieldsV1 }) => manager === fieldManager && setsHelmAnnotation(fieldsV1));
  if (release && !isCopied()) return { tool: 'helm', id: `${annotations[helmAnnotations.namespace]}/${release}` };
  return app === undefined ? undefined : { tool: 'opsynth', id: app };
}

export function setsHelmAnnotation(fields: unknown): boolean {
  return valueAt(fields, ['f:metadata', 'f:annotations', `f:${helmAnnotations.name}`]) !== undefined;
}

export function isApp(owner: Owner | undefined, id: string): boolean {
  return owner?.tool === 'opsynth' && owner.id === id;
}

export function wasAppliedByRunner({ metadata }: KubernetesObject): boolean {
  return metadata?.managedFields?.some(({ manager }) => manager === fieldManager) ?? false;
}

/** Some operators copy a resource's annotations to its pods, so marking one that already runs would restart them. */
export function mustStayUnmarked(live: KubernetesObject): boolean {
  return !ownerOf(live) && isCustom(live);
}

export function withMark(object: KubernetesObject, id: string | undefined): KubernetesObject {
  return annotate(object, { [ownerAnnotation]: id });
}
