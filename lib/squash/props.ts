import type { AnsibleInstallProps } from '../ansible/props';
import type { BundleIdentityProps } from '../bundle/props';
import type { PodCustomization } from '../pod/customize';
import type { DebugProfile } from './profiles';

/** Someone who may debug. */
export interface DebugSubject {
  readonly kind: 'User' | 'Group' | 'ServiceAccount';
  readonly name: string;
  /**
   * Of a ServiceAccount.
   * @default - the debugger's namespace
   */
  readonly namespace?: string;
}

/**
 * Rights and profiles for `opsynth debug`, in the namespace of the pods to debug. Nothing runs between sessions.
 *
 * The Role allows `get` on pods and on the ConfigMap `<name>-debug-profiles`, `patch` on `pods/ephemeralcontainers`,
 * and `get` and `create` on `pods/attach` and `pods/portforward`.
 */
export interface EphemeralSquashProps extends BundleIdentityProps {
  /** @default 'ephemeral' */
  readonly mode?: 'ephemeral';
  /**
   * Who may debug. They can run any code in the pods, and read what the pods can.
   * @default - nobody; bind the Role yourself
   */
  readonly subjects?: readonly DebugSubject[];
  /**
   * The only pods that they may debug, by name.
   * @default - every pod in the namespace
   */
  readonly pods?: readonly string[];
  /**
   * Settings of the built-in profiles (dlv, gdb, node, java, debugpy), and further profiles.
   * @default - the built-in ones, with no images
   */
  readonly profiles?: Readonly<Record<string, DebugProfile>>;
}

/** Squash's server and client, as direct mode emits them and as the operator makes them. */
export interface SquashWorkloadProps {
  /**
   * Changes to the server's pod. Its container is `server`.
   * @default - soloio/squash-server:v0.2.1
   */
  readonly server?: PodCustomization;
  /**
   * Changes to the client's pods. Their container is `client`.
   * @default - soloio/squash-client:v0.2.1
   */
  readonly client?: PodCustomization;
  /**
   * The container runtime's socket on each node: a runtime's name for its usual path, or a path.
   * @default 'containerd', or 'crio' on OpenShift
   */
  readonly criSocket?: 'containerd' | 'crio' | 'k3s' | 'cri-dockerd' | `/${string}`;
  /**
   * Which pods the server may look up, and so which can be debugged.
   * @default 'namespace'
   */
  readonly podAccess?: 'namespace' | 'cluster';
  /**
   * Lets the client use the `privileged` SCC. `{ route: true }` also exposes the server, which has no authentication.
   * @default - the app's `openShift`
   */
  readonly openShift?: boolean | { readonly route?: boolean };
}

/** Squash's server and client with no operator. */
export interface DirectSquashProps extends BundleIdentityProps, SquashWorkloadProps {
  readonly mode: 'direct';
}

/** An Ansible operator that makes a server and a client for each `Squash` resource. */
export interface OperatorSquashProps extends AnsibleInstallProps, SquashWorkloadProps {
  readonly mode: 'operator';
  /** @default - the operator's own namespace */
  readonly watchNamespaces?: AnsibleInstallProps['watchNamespaces'];
  /**
   * Whether Kubernetes' admin, edit and view roles cover `Squash`. Whoever writes one chooses a privileged image.
   * @default false
   */
  readonly userRoles?: boolean;
  /**
   * Whether to deploy a `Squash` with the bundle's name.
   * @default true
   */
  readonly sample?: boolean;
}

export type SquashDebuggerProps = EphemeralSquashProps | DirectSquashProps | OperatorSquashProps;
