import { checkImage } from '../ansible/image';
import { own } from '../kubernetes/json';
import { podCustomizationKeys } from '../pod/customize';
import { type Check, type Fields, flag, objectOf, oneOf, passedOn } from '../props/checks';
import type { SquashWorkloadProps } from './props';
import type { Installation } from './workloads';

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

const criSocket: Check = (path, value) => {
  const names = Object.keys(criSockets).join(', ');
  if (typeof value === 'string' && value.endsWith('/dockershim.sock')) {
    return [{ path, value, message: `Kubernetes 1.24 removed that socket; use one of ${names}` }];
  }
  if (typeof value === 'string' && (own(criSockets, value) ?? value).startsWith('/')) return [];
  return [{ path, value, message: `use an absolute path, or one of ${names}` }];
};

const pod = objectOf({ ...passedOn(podCustomizationKeys), image: checkImage });
const openShift: Check = (path, value) => (typeof value === 'object' ? objectOf({ route: flag }) : flag)(path, value);

export const workloadFields: Fields = {
  server: pod,
  client: pod,
  criSocket,
  podAccess: oneOf('namespace', 'cluster'),
  openShift,
};
