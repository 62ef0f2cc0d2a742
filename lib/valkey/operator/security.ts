import { copyJson, isRecord } from '../../kubernetes/json';
import type { PodSecurityContext, SecurityContext } from '../../kubernetes/types';
import { defaultIds, type Platform } from '../../pod/platform';
import { allowRoot, restrictedContainerSecurity, restrictedPodSecurity } from '../../pod/security';

// The operator sets no security context at all, so its pods would fail the `restricted` level.

// The official images start as root, and switch to this user in an entry point that the operator skips.
const valkeyUser = 999;

export function podSecurity(platform: Platform, given: PodSecurityContext = {}): PodSecurityContext {
  return {
    ...restrictedPodSecurity,
    ...allowRoot(given),
    ...defaultIds(platform, { runAsUser: valkeyUser, runAsGroup: valkeyUser, fsGroup: valkeyUser }),
    ...copyJson(given),
  };
}

/** The restricted settings under the given ones, except those that the given ones contradict. */
export function containerSecurity(given: SecurityContext = {}): SecurityContext {
  const added = given.capabilities?.add;
  const escalates = given.privileged === true || (Array.isArray(added) && added.includes('CAP_SYS_ADMIN'));
  return copyJson({
    ...restrictedContainerSecurity,
    ...(escalates && { allowPrivilegeEscalation: undefined }),
    ...allowRoot(given),
    ...copyJson(given),
    ...(isRecord(given.capabilities) && { capabilities: { drop: ['ALL'], ...copyJson(given.capabilities) } }),
  });
}

/** A sidecar keeps a writable root, since the operator has no way to give it a scratch volume. */
export function sidecarSecurity(given: SecurityContext = {}): SecurityContext {
  return copyJson({ ...containerSecurity(given), readOnlyRootFilesystem: given.readOnlyRootFilesystem });
}
