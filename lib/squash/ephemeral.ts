import type { FieldPath } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import { dnsLabel, dnsSubdomain } from '../kubernetes/names';
import type { KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import type { PolicyRule } from '../kubernetes/types';
import { checkKnownKeys, checkList, checkName, checkOneOf } from '../props/value-checks';
import { labelsOf } from './labels';
import { checkProfiles, profileStore, resolveProfiles } from './profiles';
import type { DebugSubject, EphemeralSquashProps } from './props';

const rbacGroup = 'rbac.authorization.k8s.io';
const everyone = ['system:anonymous', 'system:unauthenticated', 'system:authenticated', 'system:serviceaccounts'];

function checkSubject(path: FieldPath, subject: unknown): Problem[] {
  if (!isRecord(subject) || subject.kind === undefined || typeof subject.name !== 'string' || subject.name === '') {
    return [{ path, value: subject, message: "use a kind and a name, such as { kind: 'Group', name: 'developers' }" }];
  }
  const { kind, name, namespace } = subject;
  const isAccount = kind === 'ServiceAccount';
  const problems = [
    ...checkKnownKeys(path, subject, ['kind', 'name', 'apiGroup', ...(isAccount ? ['namespace'] : [])]),
    ...checkOneOf([...path, 'kind'], kind, ['User', 'Group', 'ServiceAccount']),
    ...checkOneOf([...path, 'apiGroup'], subject.apiGroup, [isAccount ? '' : rbacGroup]),
    ...(isAccount ? checkName([...path, 'name'], name, dnsSubdomain) : []),
    ...(isAccount ? checkName([...path, 'namespace'], namespace, dnsLabel) : []),
  ];
  if (everyone.includes(name)) {
    const message = 'that lets nearly anyone run code in these pods; name the people or the team';
    problems.push({ path: [...path, 'name'], value: name, message });
  }
  return problems;
}

export function checkEphemeralProps({ subjects, pods, profiles }: EphemeralSquashProps): Problem[] {
  const problems = [...checkProfiles(profiles), ...checkList(['subjects'], subjects, checkSubject)];
  if (Array.isArray(pods) && pods.length > 0) {
    problems.push(...pods.flatMap((pod, index) => checkName(['pods', index], pod ?? null, dnsSubdomain)));
  } else if (pods !== undefined) {
    // RBAC reads an empty list of names as every name.
    problems.push({ path: ['pods'], value: pods, message: 'list one or more pods, or leave it out to allow all' });
  }
  return problems;
}

function rules(profilesName: string, pods?: readonly string[]): PolicyRule[] {
  const onPods = (resources: string[], verbs: string[]): PolicyRule => ({
    apiGroups: [''],
    resources,
    ...(pods && { resourceNames: pods }),
    verbs,
  });
  return [
    onPods(['pods'], ['get']),
    onPods(['pods/ephemeralcontainers'], ['patch']),
    onPods(['pods/attach', 'pods/portforward'], ['create', 'get']),
    { apiGroups: [''], resources: ['configmaps'], resourceNames: [profilesName], verbs: ['get'] },
  ];
}

/** The profiles, the Role that `opsynth debug` needs and, if anyone is named, its binding. */
export function ephemeralObjects(name: string, namespace: string, props: EphemeralSquashProps): KubernetesObject[] {
  const { subjects = [], pods, profiles } = props;
  const profilesName = name + profileStore.nameEnding;
  const stored = { version: profileStore.version, profiles: resolveProfiles(profiles) };
  const metadata = { name, namespace, labels: labelsOf(name, 'debugger') };
  const toSubject = ({ kind, name, namespace: home = namespace }: DebugSubject): object =>
    kind === 'ServiceAccount' ? { kind, name, namespace: home } : { apiGroup: rbacGroup, kind, name };
  const binding = {
    apiVersion: `${rbacGroup}/v1`,
    kind: 'RoleBinding',
    metadata,
    roleRef: { apiGroup: rbacGroup, kind: 'Role', name },
    subjects: subjects.map(toSubject),
  };
  return [
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: profilesName, namespace, labels: labelsOf(name, profileStore.component) },
      data: { [profileStore.key]: `${JSON.stringify(stored, null, 2)}\n` },
    },
    { apiVersion: `${rbacGroup}/v1`, kind: 'Role', metadata, rules: rules(profilesName, pods) },
    ...(subjects.length > 0 ? [binding] : []),
  ];
}
