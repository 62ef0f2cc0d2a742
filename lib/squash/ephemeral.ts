import { grantRules, rbacGroup } from '../bundle/rbac';
import { isRecord } from '../kubernetes/json';
import { dnsLabel, dnsSubdomain } from '../kubernetes/names';
import type { KubernetesObject } from '../kubernetes/object';
import type { PolicyRule } from '../kubernetes/types';
import { type Check, type Fields, listOf, named, objectOf, oneOf, satisfying, someOf } from '../props/checks';
import { labelsOf } from './labels';
import { checkProfiles, profileStore, resolveProfiles } from './profiles';
import type { DebugSubject, EphemeralSquashProps } from './props';

const everyone = ['system:anonymous', 'system:unauthenticated', 'system:authenticated', 'system:serviceaccounts'];

const kind = oneOf('User', 'Group', 'ServiceAccount');
const someone = satisfying(
  (name) => !everyone.includes(name as string),
  'that lets nearly anyone run code in these pods; name the people or the team',
);
const person = objectOf({ kind, name: someone, apiGroup: oneOf(rbacGroup) });
const account = objectOf({ kind, name: named(dnsSubdomain), apiGroup: oneOf(''), namespace: named(dnsLabel) });

const subject: Check = (path, value) =>
  isRecord(value) && value.kind !== undefined && typeof value.name === 'string' && value.name !== ''
    ? (value.kind === 'ServiceAccount' ? account : person)(path, value)
    : [{ path, value, message: "use a kind and a name, such as { kind: 'Group', name: 'developers' }" }];

export const ephemeralFields: Fields = {
  subjects: listOf(subject),
  // RBAC reads an empty list of names as every name.
  pods: someOf(named(dnsSubdomain), 'list one or more pods, or leave it out to allow all'),
  profiles: checkProfiles,
};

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
  return [
    {
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: profilesName, namespace, labels: labelsOf(name, profileStore.component) },
      data: { [profileStore.key]: `${JSON.stringify(stored, null, 2)}\n` },
    },
    ...grantRules(metadata, rules(profilesName, pods), subjects.map(toSubject)),
  ];
}
