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
