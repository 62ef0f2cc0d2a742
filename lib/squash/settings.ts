import { checkImage } from '../ansible/image';
import { own } from '../kubernetes/json';
import type { Problem } from '../kubernetes/problem';
import { checkFlag, checkKnownKeys, checkOneOf } from '../props/value-checks';
import { podCustomizationKeys } from '../pod/customize';
import type { SquashWorkloadProps } from './props';
import type { Installation } from './workloads';

export const workloadPropKeys = ['server', 'client', 'criSocket', 'podAccess', 'openShift'] as const;

const criSockets: Readonly<Record<string, string>> = {
  containerd: '/run/containerd/containerd.sock',
  crio: '/var/run/crio/crio.sock',
  k3s: '/run/k3s/containerd/containerd.sock',
  'cri-dockerd': '/run/cri-dockerd.sock',
};

/** The values that a `Squash` resource can also set, with the defaults filled in. */
export function settingsOf(props: SquashWorkloadProps): Omit<Installation, 'name' | 'namespace'> {
  const { criSocket = props.openShift ? 'crio' : 'containerd' } = props;
  return {
    serverImage: props.server?.image ?? 'soloio/squash-server:v0.2.1',
    clientImage: props.client?.image ?? 'soloio/squash-client:v0.2.1',
    criSocket: own(criSockets, criSocket) ?? criSocket,
  };
}

function checkCriSocket(value: unknown): Problem[] {
  if (value === undefined) return [];
  const names = Object.keys(criSockets).join(', ');
  if (typeof value === 'string' && value.endsWith('/dockershim.sock')) {
    return [{ path: ['criSocket'], value, message: `Kubernetes 1.24 removed that socket; use one of ${names}` }];
  }
  if (typeof value === 'string' && (own(criSockets, value) ?? value).startsWith('/')) return [];
  return [{ path: ['criSocket'], value, message: `use an absolute path, or one of ${names}` }];
}

export function checkWorkloadProps(props: SquashWorkloadProps): Problem[] {
  const { openShift } = props;
  return [
    ...(['server', 'client'] as const).flatMap((part) => [
      ...checkKnownKeys([part], props[part], podCustomizationKeys),
      ...checkImage([part, 'image'], props[part]?.image),
    ]),
    ...checkCriSocket(props.criSocket),
    ...checkOneOf(['podAccess'], props.podAccess, ['namespace', 'cluster']),
    ...(typeof openShift === 'object'
      ? [...checkKnownKeys(['openShift'], openShift, ['route']), ...checkFlag(['openShift', 'route'], openShift?.route)]
      : checkFlag(['openShift'], openShift)),
  ];
}
