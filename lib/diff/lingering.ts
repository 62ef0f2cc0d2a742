import { valueAt } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../kubernetes/object';
import { tryFindPodTemplate } from '../kubernetes/pod-template';
import { defaultPullPolicy } from './canonical';

// The server fills in some fields from others when an object is made. Nobody owns those, so server-side apply leaves
// them in place when the field that they came from changes. These take the objects as they are written.

const at = (object: KubernetesObject, path: string): unknown => valueAt(object, path.split('.'));

const keepsRollingUpdate = (field: string, type: string): string =>
  `${field}.type cannot become ${type} by server-side apply, since the server keeps the ${field}.rollingUpdate that it filled in; first apply the object with rollingUpdate spelt out`;

function strategyRefusals(before: KubernetesObject, after: KubernetesObject): string[] {
  const kind = groupKindOf(after);
  const [field, type] =
    kind === 'apps/Deployment' ? ['spec.strategy', 'Recreate'] : ['spec.updateStrategy', 'OnDelete'];
  if (at(after, `${field}.type`) !== type || at(before, `${field}.rollingUpdate`) != null) return [];
  const oldType = at(before, `${field}.type`);
  // A StatefulSet that names its type gets no rollingUpdate.
  const isFilled = kind === 'apps/Deployment' ? oldType !== type : kind === 'apps/StatefulSet' && !oldType;
  return isFilled ? [keepsRollingUpdate(field, type)] : [];
}

function volumeRefusals(before: KubernetesObject, after: KubernetesObject): string[] {
  const sourcesOf = (object: KubernetesObject): Map<unknown, string[]> => {
    const volumes: unknown = tryFindPodTemplate(object)?.template.spec?.volumes;
    const keysOf = (volume: unknown): string[] => Object.keys(volume ?? {}).filter((key) => key !== 'name');
    return new Map(Array.isArray(volumes) ? volumes.map((each) => [valueAt(each, ['name']), keysOf(each)]) : []);
  };
  const old = sourcesOf(before);
  return [...sourcesOf(after)]
    .filter(([name, sources]) => old.get(name)?.length === 0 && sources.some((key) => key !== 'emptyDir'))
    .map(([name]) => `the volume ${String(name)} keeps the emptyDir that the server filled in; give it a new name`);
}

function selectorRefusals(before: KubernetesObject, after: KubernetesObject): string[] {
  const isFilled = [before, after].every((each) => at(each, 'spec.selector') == null);
  if (groupKindOf(after) !== '/ReplicationController' || !isFilled) return [];
  const [old, now] = [before, after].map((each) => at(each, 'spec.template.metadata.labels'));
  return Object.entries(old ?? {}).some(([key, value]) => valueAt(now, [key]) !== value)
    ? ["the server keeps the spec.selector that it filled in from the pods' old labels; spell out the new one"]
    : [];
}

/** Why the server refuses an update that leaves a filled-in field beside one that excludes it. */
export function lingeringRefusals(before: KubernetesObject, after: KubernetesObject): string[] {
  return [...strategyRefusals(before, after), ...volumeRefusals(before, after), ...selectorRefusals(before, after)];
}

function lingeringAccount(before: KubernetesObject, after: KubernetesObject): string[] {
  const [old, now] = [before, after].map((each) => tryFindPodTemplate(each)?.template.spec);
  const lingers = old?.serviceAccountName && !old.serviceAccount && !now?.serviceAccountName && !now?.serviceAccount;
  return lingers && old.serviceAccountName !== 'default'
    ? [
        `the pods stay with the ServiceAccount ${old.serviceAccountName}, which the server has copied to serviceAccount; set serviceAccountName to default`,
      ]
    : [];
}

function lingeringPolicyTypes(before: KubernetesObject, after: KubernetesObject): string[] {
  const hasItems = (object: KubernetesObject, key: string): boolean => valueAt(object, ['spec', key, 0]) !== undefined;
  const isFilled = !hasItems(before, 'policyTypes') && !hasItems(after, 'policyTypes');
  const [had, has] = [hasItems(before, 'egress'), hasItems(after, 'egress')];
  if (groupKindOf(after) !== 'networking.k8s.io/NetworkPolicy' || !isFilled || had === has) return [];
  const effect = has ? 'the egress rules have no effect' : 'all egress is blocked';
  return [`the server keeps the spec.policyTypes that it filled in, so ${effect}; spell them out`];
}

function lingeringPullPolicies(before: KubernetesObject, after: KubernetesObject): string[] {
  const policiesOf = (object: KubernetesObject): Map<unknown, string> => {
    const { initContainers, containers } = tryFindPodTemplate(object)?.template.spec ?? {};
    const filled = [initContainers, containers].flat().filter((each) => isRecord(each) && !each.imagePullPolicy);
    return new Map(filled.map((each) => [each?.name, defaultPullPolicy(each?.image)]));
  };
  const old = policiesOf(before);
  return [...policiesOf(after)]
    .filter(([name, policy]) => policy === 'Always' && old.get(name) === 'IfNotPresent')
    .map(
      ([name]) =>
        `the container ${String(name)} keeps the imagePullPolicy IfNotPresent that the server filled in, so a node may run an old latest; spell it out`,
    );
}

/** Where a filled-in field keeps an update from doing what it says. */
export function lingeringEffects(before: KubernetesObject, after: KubernetesObject): string[] {
  return [
    ...lingeringAccount(before, after),
    ...lingeringPolicyTypes(before, after),
    ...lingeringPullPolicies(before, after),
  ];
}
