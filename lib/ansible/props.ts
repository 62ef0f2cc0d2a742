import type { KubernetesObject } from '../kubernetes/object';
import type { CrdDefinition } from '../bundle/crd-definition';
import { type OperatorBundleProps, type OperatorInstallProps } from '../bundle/props';
import type { OtherKind } from './managed-objects';
import type { ResourceValues } from './resource-values';

/** How an Ansible operator is built and installed, whatever it manages. */
export interface AnsibleInstallProps extends OperatorInstallProps {
  /** The image that you build from the build context. A placeholder is an error. */
  readonly image: string;
  /**
   * Where opsynth's App writes the build context, from the folder that holds its `outdir`; false for nowhere.
   * @default 'generated/<name>'
   */
  readonly buildContext?: string | false;
  /**
   * What `watches.yaml` runs. The playbook only calls the role, and is written either way.
   * @default 'playbook'
   */
  readonly entry?: 'playbook' | 'role';
  /**
   * What the Dockerfile starts from.
   * @default 'quay.io/operator-framework/ansible-operator:v1.42.3'
   */
  readonly baseImage?: string;
  /**
   * How often the role runs when nothing has changed.
   * @default - the operator's own 10 hours
   */
  readonly reconcilePeriodSeconds?: number;
  /**
   * Whether to serve metrics, over plain HTTP, through the Service `<name>-metrics`.
   * @default false
   */
  readonly metrics?: boolean;
}

export const ansibleInstallKeys = ['buildContext', 'entry', 'baseImage', 'reconcilePeriodSeconds'] as const;

type BundleProps = Omit<
  OperatorBundleProps,
  keyof AnsibleInstallProps | 'crds' | 'container' | 'pod' | 'leaderElection' | 'webhooks'
>;

export interface AnsibleOperatorProps extends AnsibleInstallProps, BundleProps {
  /** The namespaced kind to watch. Its status and health default to those that the Ansible operator reports. */
  readonly crd: CrdDefinition;
  /** What to make for each resource, in order. It is called with markers, and again with each sample's values. */
  readonly objects: (resource: ResourceValues) => readonly KubernetesObject[];
  /**
   * The kinds among `objects` that are not built into Kubernetes.
   * @default - none
   */
  readonly otherKinds?: readonly OtherKind[];
}
