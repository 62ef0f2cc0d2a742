import type { PodSecurityContext, SecurityContext } from '../kubernetes/types';

/** With `restrictedContainerSecurity`, passes the `restricted` Pod Security level. The user id is the image's matter. */
export const restrictedPodSecurity: PodSecurityContext = {
  runAsNonRoot: true,
  seccompProfile: { type: 'RuntimeDefault' },
};

/** The root file system is read-only as well, so mount a volume wherever the container writes. */
export const restrictedContainerSecurity: SecurityContext = {
  allowPrivilegeEscalation: false,
  capabilities: { drop: ['ALL'] },
  readOnlyRootFilesystem: true,
};

/** Goes between the restricted settings and the given ones: the kubelet starts nothing as root under `runAsNonRoot`. */
export function allowRoot(given?: { readonly runAsUser?: number }): { runAsNonRoot?: false } {
  return given?.runAsUser === 0 ? { runAsNonRoot: false } : {};
}
