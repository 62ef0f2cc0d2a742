import { isRecord } from '../../../kubernetes/json';
import type { NameFormat } from '../../../kubernetes/names';
import type { AppArmorProfile, Container, PodSpec, SeccompProfile } from '../../../kubernetes/types';
import { forbidden, matches, maxInt32 } from '../expect';
import type { Field } from '../field';
import { descendingPath } from '../formats';
import type { Labels } from '../labels';
import { checkReference } from '../references';

export const appArmorPrefix = 'container.apparmor.security.beta.kubernetes.io/';
const seccompPrefix = 'container.seccomp.security.alpha.kubernetes.io/';
const podSeccompKey = 'seccomp.security.alpha.kubernetes.io/pod';

const seccompProfile: NameFormat = {
  test: (text) =>
    ['runtime/default', 'docker/default', 'unconfined'].includes(text) ||
    (text.startsWith('localhost/') && descendingPath.test(text.slice('localhost/'.length))),
  description: 'runtime/default, unconfined, or localhost/ and a relative path',
};

const appArmorProfile: NameFormat = {
  test: (text) => /^(|runtime\/default|unconfined)$|^localhost\//.test(text),
  description: 'runtime/default, unconfined, or localhost/ and a name',
};

const deletionCost: NameFormat = {
  test: (text) => /^(0|-\d+|[1-9]\d*)$/.test(text) && Number(text) <= maxInt32 && Number(text) >= -maxInt32 - 1,
  description: 'a 32-bit whole number, with no plus sign or leading zero',
};

const tolerationList: NameFormat = {
  test(text) {
    try {
      const list: unknown = JSON.parse(text || 'null');
      return list === null || (Array.isArray(list) && list.every(isRecord));
    } catch {
      return false;
    }
  },
  description: 'a JSON list of tolerations, or better spec.tolerations',
};

function checkAgrees(annotation: Field<string>, profile: SeccompProfile | AppArmorProfile | undefined): void {
  if (!profile) return;
  const texts = {
    RuntimeDefault: 'runtime/default',
    Unconfined: 'unconfined',
    Localhost: `localhost/${profile.localhostProfile}`,
  };
  if (annotation.value?.replace(/^docker\/default$/, 'runtime/default') === texts[profile.type]) return;
  annotation.refuse(
    'conflicting-fields',
    'names another profile than the security context does',
    'remove the annotation',
  );
}

/** Annotations that the server reads on pods and their templates. */
export function checkPodAnnotations(annotations: Field<Labels>, spec: PodSpec, isTemplate: boolean): void {
  if (!annotations.value) return;
  const containers = new Map<string, Container>(
    [...(spec.initContainers ?? []), ...(spec.containers ?? [])].map((each) => [each.name ?? '', each]),
  );
  const names = new Set(containers.keys());
  for (const annotation of annotations.entries()) {
    const { key } = annotation;
    const name = key.slice(key.indexOf('/') + 1);
    if (key === podSeccompKey || key.startsWith(seccompPrefix)) {
      matches(annotation, seccompProfile, 'invalid-annotation');
      checkAgrees(annotation, (key === podSeccompKey ? spec : containers.get(name))?.securityContext?.seccompProfile);
    } else if (key.startsWith(appArmorPrefix)) {
      checkReference(annotation.holding(name), names, 'container');
      matches(annotation, appArmorProfile, 'invalid-annotation');
      const profile = containers.get(name)?.securityContext?.appArmorProfile;
      // In a Pod, the server first copies the annotation to a container that has no profile of its own.
      checkAgrees(annotation, profile ?? (isTemplate ? spec.securityContext?.appArmorProfile : undefined));
    } else if (key === 'controller.kubernetes.io/pod-deletion-cost') {
      matches(annotation, deletionCost, 'invalid-annotation');
    } else if (key === 'scheduler.alpha.kubernetes.io/tolerations') {
      matches(annotation, tolerationList, 'invalid-annotation');
    } else if (key === 'kubernetes.io/config.mirror' && !spec.nodeName) {
      forbidden(annotation.holding(true), 'without nodeName');
    }
  }
}
