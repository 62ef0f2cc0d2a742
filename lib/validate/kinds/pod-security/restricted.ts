import type { Container, Volume } from '../../../kubernetes/types';
import type { Field } from '../field';
import { checkProcMounts } from './baseline';
import { hasOwnUsers, type Subject, violate } from './subject';

const allowedVolumeFields = [
  'name',
  'configMap',
  'csi',
  'downwardAPI',
  'emptyDir',
  'ephemeral',
  'image',
  'persistentVolumeClaim',
  'projected',
  'secret',
];

function checkUsers({ spec, containers, minor }: Subject): void {
  const ofPod = spec.get('securityContext');
  for (const context of [ofPod, ...containers.map((container) => container.get('securityContext'))] as Field<{
    runAsUser?: number;
    runAsNonRoot?: boolean;
  }>[]) {
    const { runAsUser, runAsNonRoot } = context.value ?? {};
    if (minor >= 23 && runAsUser === 0) violate(context.get('runAsUser'), 'runs as root', 'use another user');
    if (
      runAsNonRoot === false ||
      (context !== ofPod && runAsNonRoot === undefined && ofPod.value?.runAsNonRoot === undefined)
    ) {
      violate(context.get('runAsNonRoot'), 'may run as root', 'set it to true, here or for the pod');
    }
  }
}

function checkLinuxContainer(container: Field<Container>, { spec, minor }: Subject): void {
  const context = container.get('securityContext');
  if (minor >= 8 && context.value?.allowPrivilegeEscalation !== false) {
    violate(context.get('allowPrivilegeEscalation'), 'a process may gain privileges', 'set it to false');
  }
  if (minor >= 19 && !context.value?.seccompProfile && !spec.value?.securityContext?.seccompProfile) {
    violate(
      context.get('seccompProfile'),
      'there is no seccomp profile',
      'set its type to RuntimeDefault, here or for the pod',
    );
  }
  if (minor < 22) return;
  const capabilities = context.get('capabilities');
  if (!capabilities.value?.drop?.includes('ALL'))
    violate(capabilities.get('drop'), 'keeps the default capabilities', 'list ALL');
  for (const capability of capabilities.items('add')) {
    if (capability.value !== 'NET_BIND_SERVICE') violate(capability, 'only NET_BIND_SERVICE may be added');
  }
}

/** What the restricted level asks beyond the baseline. */
export function checkRestricted(subject: Subject): void {
  const { spec, containers, volumes, minor } = subject;
  for (const volume of volumes) {
    for (const key of Object.keys(volume.value ?? {}) as (keyof Volume)[]) {
      if (!allowedVolumeFields.includes(key))
        violate(volume.get(key), 'this type of volume is not allowed', 'mount it through a claim');
    }
  }
  if (hasOwnUsers(subject)) checkProcMounts(subject);
  else checkUsers(subject);
  if (minor >= 25 && spec.value?.os?.name === 'windows') return;
  for (const container of containers) checkLinuxContainer(container, subject);
}
