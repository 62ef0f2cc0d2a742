import * as kubernetes from '@pulumi/kubernetes';
import type * as pulumi from '@pulumi/pulumi';
import { valueAt } from '../../kubernetes/field-path';
import { groupOf, type KubernetesObject } from '../../kubernetes/object';
import { isCustom } from '../../kubernetes/scope';

type ResourceClass = new (
  name: string,
  args: KubernetesObject,
  options: pulumi.CustomResourceOptions,
) => pulumi.CustomResource;

/** The typed class of a built-in kind. The provider refuses the token that CustomResource makes for the core group. */
export function resourceClassOf(object: KubernetesObject): ResourceClass {
  if (isCustom(object)) return kubernetes.apiextensions.CustomResource as ResourceClass;
  const module = groupOf(object.apiVersion).split('.')[0] || 'core';
  const typed = valueAt(kubernetes, [module, object.apiVersion.replace(/^.*\//, ''), object.kind]);
  if (typeof typed === 'function') return typed as ResourceClass;
  throw new Error(
    `@pulumi/kubernetes has no class for ${object.apiVersion} ${object.kind}; upgrade it, or make the object another way`,
  );
}
