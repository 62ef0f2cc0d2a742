import type { Container, PodSecurityContext, SecurityContext } from '../../../kubernetes/types';
import type { Field } from '../field';
import { isOn } from '../gates';
import { appArmorPrefix } from '../pod/annotations';
import { hasOwnUsers, type Subject, violate } from './subject';

const defaultCapabilities = [
  'AUDIT_WRITE',
  'CHOWN',
  'DAC_OVERRIDE',
  'FOWNER',
  'FSETID',
  'KILL',
  'MKNOD',
  'NET_BIND_SERVICE',
  'SETFCAP',
  'SETGID',
  'SETPCAP',
  'SETUID',
  'SYS_CHROOT',
];

/** With the minor version that first allowed each. */
const safeSysctls = new Map([
  ['kernel.shm_rmid_forced', 0],
  ['net.ipv4.ip_local_port_range', 0],
  ['net.ipv4.tcp_syncookies', 0],
  ['net.ipv4.ping_group_range', 0],
  ['net.ipv4.ip_unprivileged_port_start', 0],
  ['net.ipv4.ip_local_reserved_ports', 27],
  ['net.ipv4.tcp_keepalive_time', 29],
  ['net.ipv4.tcp_fin_timeout', 29],
  ['net.ipv4.tcp_keepalive_intvl', 29],
  ['net.ipv4.tcp_keepalive_probes', 29],
  ['net.ipv4.tcp_rmem', 32],
  ['net.ipv4.tcp_wmem', 32],
  ['net.ipv4.tcp_slow_start_after_idle', 37],
  ['net.ipv4.tcp_notsent_lowat', 37],
]);

const seLinuxTypes = new Map([
  ['container_t', 0],
  ['container_init_t', 0],
  ['container_kvm_t', 0],
  ['container_engine_t', 31],
]);

function checkContext(context: Field<SecurityContext | PodSecurityContext>, minor: number): void {
  if (!context.value) return;
  const { windowsOptions, seccompProfile, appArmorProfile, seLinuxOptions } = context.value;
  if (windowsOptions?.hostProcess)
    violate(context.get('windowsOptions').get('hostProcess'), 'runs as a process of the host');
  if (minor >= 19 && seccompProfile?.type === 'Unconfined')
    violate(context.get('seccompProfile').get('type'), 'turns seccomp off', 'use RuntimeDefault');
  if (appArmorProfile?.type === 'Unconfined')
    violate(context.get('appArmorProfile').get('type'), 'turns AppArmor off', 'use RuntimeDefault');
  if (!seLinuxOptions) return;
  const options = context.get('seLinuxOptions');
  if (seLinuxOptions.type && (seLinuxTypes.get(seLinuxOptions.type) ?? Infinity) > minor) {
    violate(options.get('type'), 'not an SELinux type for containers', 'use container_t');
  }
  for (const key of ['user', 'role'] as const)
    if (seLinuxOptions[key]) violate(options.get(key), `chooses an SELinux ${key}`);
}

function checkHandlerHosts(container: Field<Container>): void {
  const lifecycle = container.get('lifecycle');
  const probes = (['startupProbe', 'livenessProbe', 'readinessProbe'] as const).map((key) => container.get(key));
  for (const handler of [...probes, lifecycle.get('postStart'), lifecycle.get('preStop')] as Field<
    Container['startupProbe'] & object
  >[]) {
    for (const key of ['httpGet', 'tcpSocket'] as const) {
      if (handler.value?.[key]?.host) violate(handler.get(key).get('host'), 'sends the kubelet to another host');
    }
  }
}

function checkContainer(container: Field<Container>, minor: number, hostNetwork: boolean): void {
  const context = container.get('securityContext');
  checkContext(context, minor);
  if (context.value?.privileged) violate(context.get('privileged'), 'gives the container every right on the node');
  for (const capability of context.get('capabilities').items('add')) {
    if (!defaultCapabilities.includes(capability.value ?? ''))
      violate(capability, "goes beyond a runtime's default capabilities");
  }
  for (const port of container.items('ports')) {
    if (port.value?.hostPort) violate(port.get('hostPort'), 'takes a port of the node');
    else if (hostNetwork) violate(port.get('containerPort'), 'takes a port of the node', 'turn hostNetwork off');
  }
  if (minor >= 34) checkHandlerHosts(container);
}

export function checkProcMounts({ containers }: Subject): void {
  for (const context of containers.map((container) => container.get('securityContext'))) {
    if (context.value?.procMount === 'Unmasked' && isOn('ProcMountType', context))
      violate(context.get('procMount'), 'unmasks /proc');
  }
}

export function checkBaseline(subject: Subject): void {
  const { pod, spec, containers, volumes, minor } = subject;
  for (const key of ['hostNetwork', 'hostPID', 'hostIPC'] as const) {
    if (spec.value?.[key]) violate(spec.get(key), 'shares a namespace with the node');
  }
  for (const volume of volumes) {
    volume.with('hostPath', (source) => violate(source, 'mounts a path of the node', 'use a claim or an emptyDir'));
  }
  checkContext(spec.get('securityContext'), minor);
  for (const sysctl of spec.get('securityContext').items('sysctls')) {
    if ((safeSysctls.get(sysctl.value?.name ?? '') ?? Infinity) > minor)
      violate(sysctl.get('name'), 'not among the safe sysctls');
  }
  for (const annotation of pod.get('metadata').get('annotations').entries()) {
    if (annotation.value !== 'unconfined') continue;
    if (annotation.key.startsWith(appArmorPrefix)) violate(annotation, 'turns AppArmor off', 'use runtime/default');
    if (minor < 19 && annotation.key.includes('seccomp.security.alpha.kubernetes.io/'))
      violate(annotation, 'turns seccomp off', 'use runtime/default');
  }
  for (const container of containers) checkContainer(container, minor, spec.value?.hostNetwork === true);
  if (!hasOwnUsers(subject)) checkProcMounts(subject);
}
