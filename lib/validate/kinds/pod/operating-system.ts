import { dnsSubdomain, type NameFormat } from '../../../kubernetes/names';
import type { Container, PodSpec, WindowsSecurityContextOptions } from '../../../kubernetes/types';
import { forbidden, matches, requireOneOf } from '../expect';
import type { Field } from '../field';
import { isOn } from '../gates';

const netBiosDomain = /^[^\\/:*?"<>|.][^\\/:*?"<>|]{0,14}$/;
const dnsDomain = /^[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?(\.[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?)*$/i;

const windowsUser: NameFormat = {
  test(name) {
    const [user = '', domain, ...rest] = name.split('\\').reverse();
    const isDomainValid =
      domain === undefined || (domain.length < 256 && (netBiosDomain.test(domain) || dnsDomain.test(domain)));
    const isUserValid = user.length <= 104 && !/^[. ]*$|["/:;|=,+*?<>@[\]]/.test(user);
    return rest.length === 0 && isDomainValid && isUserValid && !/\p{Cc}/u.test(name);
  },
  description: 'a Windows user name, or DOMAIN\\user',
};

const credentialSpec: NameFormat = {
  test: (text) => text !== '' && Buffer.byteLength(text) <= 64 * 1024,
  description: 'a credential spec of at most 64 KiB',
};

const linuxOnly = ['appArmorProfile', 'seLinuxOptions', 'seccompProfile', 'runAsUser', 'runAsGroup'] as const;

export function checkWindowsOptions(options: Field<WindowsSecurityContextOptions>): void {
  matches(options.get('gmsaCredentialSpecName'), dnsSubdomain);
  matches(options.get('gmsaCredentialSpec'), credentialSpec, 'invalid-value');
  matches(options.get('runAsUserName'), windowsUser);
}

function checkHostProcess(spec: Field<PodSpec>, containers: readonly Field<Container>[]): void {
  const ofPod = spec.value?.securityContext?.windowsOptions?.hostProcess;
  let count = 0;
  for (const container of containers) {
    const own = container.value?.securityContext?.windowsOptions?.hostProcess;
    if (own ?? ofPod) count++;
    if (own === undefined || ofPod === undefined || own === ofPod) continue;
    const field = container.get('securityContext').get('windowsOptions').get('hostProcess');
    field.refuse('conflicting-fields', "differs from the pod's hostProcess", 'remove it');
  }
  if (count === 0) return;
  if (count < containers.length)
    spec.refuse('conflicting-fields', 'only some containers are host processes', 'set hostProcess on all or none');
  if (!spec.value?.hostNetwork)
    spec.get('hostNetwork').refuse('required-field', "host processes need the host's network", 'set it to true');
}

function checkWindowsPod(spec: Field<PodSpec>, containers: readonly Field<Container>[]): void {
  const reason = 'in a Windows pod';
  const context = spec.get('securityContext');
  for (const field of [spec.filled('hostPID'), spec.filled('hostIPC'), spec.get('shareProcessNamespace')])
    forbidden(field, reason);
  for (const key of [...linuxOnly, 'fsGroup', 'fsGroupChangePolicy', 'sysctls', 'supplementalGroups'] as const) {
    forbidden(context.get(key), reason);
  }
  if (isOn('UserNamespacesSupport', spec)) forbidden(spec.get('hostUsers'), reason);
  if (isOn('SupplementalGroupsPolicy', spec)) forbidden(context.get('supplementalGroupsPolicy'), reason);
  if (isOn('SELinuxChangePolicy', spec)) forbidden(context.get('seLinuxChangePolicy'), reason);
  for (const container of containers) {
    for (const key of [
      ...linuxOnly,
      'capabilities',
      'readOnlyRootFilesystem',
      'privileged',
      'allowPrivilegeEscalation',
      'procMount',
    ] as const) {
      forbidden(container.get('securityContext').get(key), reason);
    }
  }
}

export function checkOperatingSystem(spec: Field<PodSpec>): void {
  const containers = [...spec.items('initContainers'), ...spec.items('containers')];
  checkHostProcess(spec, containers);
  spec.with('os', (os) => requireOneOf(os.get('name'), ['linux', 'windows']));
  if (spec.value?.os?.name === 'windows') checkWindowsPod(spec, containers);
  if (spec.value?.os?.name !== 'linux') return;
  forbidden(spec.get('securityContext').get('windowsOptions'), 'in a Linux pod');
  for (const container of containers)
    forbidden(container.get('securityContext').get('windowsOptions'), 'in a Linux pod');
}
