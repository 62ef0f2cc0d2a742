/** What the cluster demands of the pods that opsynth's constructs make. */
export interface Platform {
  /**
   * The cluster is OpenShift, which gives each pod its user and its volumes' group, and refuses a pod that names others.
   * The constructs then name none, also for the pods that a known operator makes. Ids in your own props stay.
   * @default false
   */
  readonly openShift?: boolean;
  /**
   * The pods get Istio's sidecars, in release 1.24 or later. Those of the stores and their Jobs then ask for a native
   * sidecar, which starts before their containers and stops after them, and a cluster's bus goes past it.
   * @default false
   */
  readonly istio?: boolean;
}

/** The ids that suit an image, unless the platform assigns its own. */
export function defaultIds<Ids extends object>({ openShift }: Platform, ids: Ids): Partial<Ids> {
  return openShift ? {} : ids;
}

/**
 * For a pod that must reach others until it ends, or that must end. A classic sidecar stops five seconds after the
 * pod is told to, and never in a Job. No Service lists the `peerPorts`, so a strict mesh would refuse calls to them.
 */
export function meshAnnotations(
  { istio }: Platform,
  peerPorts: readonly number[] = [],
): { annotations?: Record<string, string> } {
  if (!istio) return {};
  const excluded = peerPorts.length > 0 && {
    'traffic.sidecar.istio.io/excludeInboundPorts': peerPorts.join(),
    'traffic.sidecar.istio.io/excludeOutboundPorts': peerPorts.join(),
  };
  return { annotations: { 'sidecar.istio.io/nativeSidecar': 'true', ...excluded } };
}
