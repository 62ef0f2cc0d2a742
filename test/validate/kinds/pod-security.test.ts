import { formatPath } from '../../../lib/kubernetes/field-path';
import { type PodSecurityLevel, podSecurityViolations } from '../../../lib/validate/kinds';
import { changed } from './support';

function violations(changes: Record<string, unknown>, level: PodSecurityLevel, policyMinor?: number) {
  return podSecurityViolations(changed('Pod/security', changes), level, '1.34', policyMinor).map(({ path }) =>
    formatPath(path),
  );
}

test('a hardened pod passes the restricted level', () => {
  expect(violations({}, 'restricted')).toEqual([]);
});

test.each<[string, unknown]>([
  ['spec hostPID', true],
  ['spec volumes 0 hostPath', { path: '/' }],
  ['spec securityContext sysctls 0 name', 'kernel.msgmax'],
  ['spec securityContext seLinuxOptions type', 'spc_t'],
  ['spec securityContext seccompProfile type', 'Unconfined'],
  ['spec containers 0 ports 0 hostPort', 80],
  ['spec containers 0 readinessProbe httpGet host', 'example.com'],
  ['spec containers 0 securityContext privileged', true],
  ['spec containers 0 securityContext procMount', 'Unmasked'],
  ['spec containers 0 securityContext appArmorProfile type', 'Unconfined'],
  ['spec containers 0 securityContext capabilities add 0', 'NET_RAW'],
])('baseline objects to %s, once', (field, value) => {
  expect(violations({ [field]: value }, 'privileged')).toEqual([]);
  expect(violations({ [field]: value }, 'baseline')).toHaveLength(1);
  expect(violations({ [field]: value }, 'restricted')).toHaveLength(1);
});

test.each<[string, unknown, string]>([
  ['spec volumes 0', { name: 'a', nfs: {} }, 'spec.volumes[0].nfs'],
  ['spec securityContext runAsNonRoot', false, 'spec.securityContext.runAsNonRoot'],
  ['spec securityContext seccompProfile', undefined, 'spec.containers[1].securityContext.seccompProfile'],
  ['spec containers 1 securityContext runAsUser', 0, 'spec.containers[1].securityContext.runAsUser'],
  [
    'spec containers 1 securityContext allowPrivilegeEscalation',
    undefined,
    'spec.containers[1].securityContext.allowPrivilegeEscalation',
  ],
  [
    'spec containers 1 securityContext capabilities drop 0',
    'all',
    'spec.containers[1].securityContext.capabilities.drop',
  ],
  [
    'spec containers 0 securityContext capabilities add 0',
    'CHOWN',
    'spec.containers[0].securityContext.capabilities.add[0]',
  ],
])('only restricted objects to %s', (field, value, at) => {
  expect(violations({ [field]: value }, 'baseline')).toEqual([]);
  expect(violations({ [field]: value }, 'restricted')).toEqual([at]);
});

test('a pinned version of the standards has its own list of sysctls', () => {
  const changes = { 'spec securityContext sysctls 0 name': 'net.ipv4.tcp_rmem' };
  expect(violations(changes, 'baseline', 31)).toHaveLength(1);
  expect(violations(changes, 'baseline', 32)).toEqual([]);
});
