import type { Construct } from 'constructs';
import { bundleFields } from '../../bundle/check-props';
import { metadataKeys, type OperatorBundleProps, pickProps, planKeys, type PlanProps } from '../../bundle/props';
import { valueAt } from '../../kubernetes/field-path';
import type { KubernetesObject } from '../../kubernetes/object';
import type { ObjectMeta } from '../../kubernetes/types';
import type { BundleMetadata } from '../../plan/program';
import { type PodCustomization, podCustomizationKeys } from '../../pod/customize';
import type { Patch } from '../../pod/patch';
import {
  anything,
  concealed,
  type Fields,
  filledText,
  listOf,
  mapOf,
  matching,
  objectOf,
  passedOn,
  satisfying,
} from '../../props/checks';

/** A patch that names its object, as kustomize's do. `$patch: 'delete'` leaves the object out. */
export interface ObjectPatch {
  /** Needed only where two groups have a kind of one name. */
  readonly apiVersion?: string;
  readonly kind: string;
  /** The namespace is needed only where two objects have one name. */
  readonly metadata: Patch<ObjectMeta> & { readonly name: string };
  readonly [field: string]: unknown;
}

/**
 * An operator's own install manifests, and the changes to make to them. The pod props apply to one workload.
 *
 * The changes apply in this order: the move, the pod props, `workloads`, `patches` and the mirror. A workload's main
 * container is the one in its annotation `kubectl.kubernetes.io/default-container`, or else `manager`, or else the
 * first.
 *
 * An object that is repeated exactly counts once. Helm's install and upgrade hooks become ordinary objects, and its
 * other hooks are left out.
 *
 * A move to another namespace rewrites:
 *
 * - the Namespace object, which keeps its labels;
 * - binding subjects, and `system:serviceaccount:` user and group names;
 * - the Services of webhooks, CRD conversion and APIServices, and other `namespace` fields;
 * - CA-injection annotations, a Certificate's host names, and the host names of the operator's Services in any text;
 * - selectors on `kubernetes.io/metadata.name`, and rules that name the Namespace;
 * - flags and variables that say where the operator is, and flags of the form `namespace/name` that name its objects.
 *
 * Objects in other namespaces stay there. An operator that leaves `default` or `kube-system` takes only what is its
 * own, and a move into such a namespace makes no Namespace object.
 */
export interface FromManifestsProps
  extends PodCustomization, BundleMetadata, PlanProps, Pick<OperatorBundleProps, 'install' | 'samples' | 'examples'> {
  /**
   * YAML or JSON files, and folders of them, from the working directory. Download a URL, and build a kustomization,
   * first.
   * @default - none
   */
  readonly paths?: readonly string[];
  /**
   * Plain objects, or constructs such as cdk8s's `Helm`. A construct's objects leave it and join the bundle.
   * @default - none
   */
  readonly objects?: readonly (KubernetesObject | Construct)[];
  /**
   * The name of the bundle. Its objects keep their own names.
   * @default - the construct's id
   */
  readonly name?: string;
  /**
   * Moves the operator here, with all that refers to it.
   * @default - where the manifests put its workloads; if they do not say, the chart's namespace
   */
  readonly namespace?: string;
  /**
   * The namespace that the manifests were written for.
   * @default - that of most workloads, or else the one that bindings and webhooks expect them in
   */
  readonly fromNamespace?: string;
  /**
   * Whether the bundle holds the operator's Namespace.
   * @default - if the manifests do
   */
  readonly createNamespace?: OperatorBundleProps['createNamespace'];
  /**
   * The workload that the pod props apply to, as `name` or `Kind/name`.
   * @default - the one that has the containers named, or else the only one, or else the only Deployment
   */
  readonly workload?: string;
  /**
   * Pod props for several workloads, by `name` or `Kind/name`.
   * @default - none
   */
  readonly workloads?: Readonly<Record<string, PodCustomization>>;
  /**
   * Strategic merge patches, applied after the pod props and without their repairs. Custom resources take them as JSON
   * merge patches, which replace lists whole. A patch that matches nothing is an error.
   * @default - none
   */
  readonly patches?: readonly ObjectPatch[];
  /**
   * Takes the place of every image's registry, or of those listed: `{ 'quay.io': 'mirror.example.com/quay' }`.
   *
   * With `'m.example.com'`, `nginx:1` becomes `m.example.com/library/nginx:1`. It covers every container. In flags,
   * variables, ConfigMaps and custom resources, it covers a value whose setting has `image` in its name, or that has a
   * tag or digest and a known registry. It does not reach Secrets, defaults in a CRD or in the operator's program, or
   * an image whose registry and name are separate settings.
   * @default - images stay as they are
   */
  readonly registryMirror?: string | Readonly<Record<string, string>>;
}

/** The props that mean the same as they do for any bundle. */
export const passedKeys = ['name', 'samples', 'examples', ...metadataKeys, ...planKeys] as const;

const patch = concealed(
  satisfying(
    (value) => typeof valueAt(value, ['kind']) === 'string' && Boolean(valueAt(value, ['metadata', 'name'])),
    'say which object to patch, with kind and metadata.name',
  ),
);

// A URL may hold a password.
const mirror = concealed(
  matching(
    /^(localhost|[\w-]+(\.[\w-]+)+|[\w-]+(?=:))(:\d+)?(\/[a-z0-9][\w.-]*)*\/?$/,
    "use a host and an optional path, with no scheme, such as 'mirror.example.com/cache'",
  ),
);

export const fromManifestsFields: Fields = {
  ...passedOn([...podCustomizationKeys, ...passedKeys]),
  ...pickProps(bundleFields, ['namespace', 'createNamespace', 'install']),
  paths: listOf(filledText),
  objects: listOf(anything),
  fromNamespace: bundleFields.namespace,
  workload: filledText,
  workloads: mapOf(anything, objectOf(passedOn(podCustomizationKeys))),
  patches: listOf(patch),
  registryMirror: (path, value) => (typeof value === 'string' ? mirror : mapOf(anything, mirror))(path, value),
};
