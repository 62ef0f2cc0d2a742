import type { NameFormat } from '../../../kubernetes/names';
import type {
  AppArmorProfile,
  PodSecurityContext,
  PodSpec,
  SeccompProfile,
  SecurityContext,
} from '../../../kubernetes/types';
import { forbidden, inRange, matches, maxInt32, oneOf, required, requireOneOf, unique } from '../expect';
import type { Field } from '../field';
import { descendingPath } from '../formats';
import { gated, isOn } from '../gates';
import { checkWindowsOptions } from './operating-system';

const sysctlName: NameFormat = {
  test: (name) =>
    name.length <= 253 && name.split(/[./]/).every((part) => /^[a-z0-9]([-_a-z0-9]*[a-z0-9])?$/.test(part)),
  description: 'lower-case words joined by dots or slashes, such as net.core.somaxconn',
};

const appArmorName: NameFormat = {
  test: (name) => name !== '' && name === name.trim() && name.length < 4096,
  description: 'the name of a loaded profile, with no white space at either end',
};

function checkProfile(profile: Field<SeccompProfile | AppArmorProfile>, format: NameFormat): void {
  const name = profile.get('localhostProfile');
  requireOneOf(profile.get('type'), ['RuntimeDefault', 'Localhost', 'Unconfined']);
  if (profile.value?.type === 'Localhost')
    matches(name.value === undefined ? required(name) : name, format, 'invalid-value');
  else if (name.value !== undefined)
    name.refuse('forbidden-field', 'not allowed unless type is Localhost', 'remove it');
}

function checkShared(context: Field<SecurityContext | PodSecurityContext>): void {
  inRange(context.get('runAsUser'), 0, maxInt32);
  inRange(context.get('runAsGroup'), 0, maxInt32);
  context.with('seccompProfile', (profile) => checkProfile(profile, descendingPath));
  context.with('appArmorProfile', (profile) => checkProfile(profile, appArmorName));
  context.with('windowsOptions', checkWindowsOptions);
}

export function checkContainerSecurity(context: Field<SecurityContext>, pod: PodSpec): void {
  const { allowPrivilegeEscalation, privileged, capabilities, procMount } = context.value ?? {};
  checkShared(context);
  if (procMount !== undefined && procMount !== 'Default') {
    const field = gated(context.get('procMount'), 'ProcMountType');
    oneOf(field, ['Default', 'Unmasked']);
    if (procMount === 'Unmasked' && pod.hostUsers !== false)
      forbidden(field, "with the host's users", 'set hostUsers: false on the pod');
  }
  if (allowPrivilegeEscalation === false && (privileged || capabilities?.add?.includes('CAP_SYS_ADMIN'))) {
    const cause = privileged ? 'privileged' : 'CAP_SYS_ADMIN';
    context
      .get('allowPrivilegeEscalation')
      .refuse('conflicting-fields', `${cause} always allows escalation`, 'remove one of them');
  }
}

function checkSysctls(context: Field<PodSecurityContext>, pod: PodSpec): void {
  const names = new Set<string>();
  for (const sysctl of context.items('sysctls')) {
    const name = required(sysctl.get('name'));
    matches(name, sysctlName);
    unique(name, names);
    const dotted = name.value?.replaceAll('/', '.') ?? '';
    if (pod.hostNetwork && dotted.startsWith('net.')) forbidden(name, 'with hostNetwork');
    if (pod.hostIPC && /^(kernel\.(sem|shm(all|max|mni|_rmid_forced)?|msg(max|mnb|mni)?)$|fs\.mqueue\.)/.test(dotted)) {
      forbidden(name, 'with hostIPC');
    }
  }
}

function checkHostNamespaces(spec: Field<PodSpec>): void {
  if (spec.value?.hostPID) forbidden(spec.filled('shareProcessNamespace'), 'with hostPID');
  gated(spec.get('hostUsers'), 'UserNamespacesSupport');
  if (spec.value?.hostUsers !== false || !isOn('UserNamespacesSupport', spec)) return;
  const reason = 'with hostUsers: false';
  for (const key of ['hostNetwork', 'hostPID', 'hostIPC'] as const) forbidden(spec.filled(key), reason);
  if (!spec.since(34)) return;
  for (const container of [...spec.items('initContainers'), ...spec.items('containers')]) {
    forbidden(container.get('volumeDevices'), reason);
  }
}

export function checkPodSecurityContext(spec: Field<PodSpec>): void {
  checkHostNamespaces(spec);
  const context = spec.get('securityContext');
  if (!context.value || !spec.value) return;
  checkShared(context);
  checkSysctls(context, spec.value);
  inRange(context.get('fsGroup'), 0, maxInt32);
  for (const group of context.items('supplementalGroups')) inRange(group, 0, maxInt32);
  oneOf(context.get('fsGroupChangePolicy'), ['OnRootMismatch', 'Always']);
  oneOf(gated(context.get('supplementalGroupsPolicy'), 'SupplementalGroupsPolicy'), ['Merge', 'Strict']);
  const policies = isOn('SELinuxMount', context) ? ['Recursive', 'MountOption'] : ['Recursive'];
  oneOf(gated(context.get('seLinuxChangePolicy'), 'SELinuxChangePolicy'), policies);
}
