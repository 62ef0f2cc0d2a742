import type { Construct } from 'constructs';
import type { KubernetesObject } from '../kubernetes/object';
import { formatFinding } from '../validate/format';
import { validate } from '../validate/validate';
import { kubernetesVersionOf } from './context';
import type { ManifestOptions } from './manifest';
import { isSuppressed } from './problems';

const lastChecked = new WeakMap<Construct, { readonly json: string; readonly errors: ReturnType<typeof validate> }>();

/** The errors in one object, for an App that does not check all objects together. */
export function checkObjectAlone(owner: Construct, object: KubernetesObject, options: ManifestOptions): string[] {
  // cdk8s validates the whole tree again for each chart.
  const json = JSON.stringify(object);
  let checked = lastChecked.get(owner);
  if (checked?.json !== json) {
    const findings = validate([object, ...(options.predicted ?? [])], {
      kubernetesVersion: kubernetesVersionOf(owner),
      crds: options.crd ? [options.crd()] : [],
    });
    checked = { json, errors: findings.filter((finding) => finding.severity === 'error') };
    lastChecked.set(owner, checked);
  }
  return checked.errors.filter((finding) => !isSuppressed(owner, finding.rule)).map(formatFinding);
}
