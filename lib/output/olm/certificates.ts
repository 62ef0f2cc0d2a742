import { certManagerGroup, injectionAnnotation } from '../../bundle/webhook-certificate';
import { valueAt } from '../../kubernetes/field-path';
import type { KubernetesObject } from '../../kubernetes/object';
import type { PodSpec } from '../../kubernetes/types';
import type { Contents } from './contents';

// OLM makes a certificate of its own for webhooks, so cert-manager's part of a bundle stays behind.

/** cert-manager would overwrite the authority that OLM gives the CRD. */
export function withoutInjection(crd: KubernetesObject): KubernetesObject {
  const { [injectionAnnotation]: injected, ...others } = crd.metadata?.annotations ?? {};
  if (injected === undefined) return crd;
  return { ...crd, metadata: { ...crd.metadata, annotations: Object.keys(others).length > 0 ? others : undefined } };
}

/** A Certificate, its Issuer, that one's own Certificate, and so on. */
function chainOf(contents: Contents, certificate: KubernetesObject): Set<KubernetesObject> {
  const find = (kind: string, path: string[], value: unknown): KubernetesObject[] =>
    contents
      .ofKind(`${certManagerGroup}/${kind}`)
      .filter((each) => contents.isAtHome(each) && value !== undefined && valueAt(each, path) === value);
  const chain = new Set([certificate]);
  for (const { spec } of chain) {
    const next = [
      ...find('Issuer', ['metadata', 'name'], valueAt(spec, ['issuerRef', 'name'])),
      ...find('Certificate', ['spec', 'secretName'], valueAt(spec, ['ca', 'secretName'])),
    ];
    for (const each of next) chain.add(each);
  }
  return chain;
}

/** Takes a Secret, which would never come, out of a pod. Gives the places where it was mounted. */
function unmount(pod: PodSpec, secretName: unknown): string[] {
  const names = (pod.volumes ?? [])
    .filter(({ secret }) => secret && secret.secretName === secretName)
    .map(({ name }) => name);
  if (names.length === 0) return [];
  const others = <T extends { name: string }>(list: readonly T[] = []): T[] | undefined => {
    const kept = list.filter(({ name }) => !names.includes(name));
    return kept.length > 0 ? kept : undefined;
  };
  Object.assign(pod, { volumes: others(pod.volumes) });
  return [...(pod.initContainers ?? []), ...pod.containers].flatMap((container) => {
    const { volumeMounts = [] } = container;
    Object.assign(container, { volumeMounts: others(volumeMounts) });
    return volumeMounts.filter(({ name }) => names.includes(name)).map(({ mountPath }) => mountPath.replace(/\/$/, ''));
  });
}

/** Takes the Certificates whose authority goes into these objects. Gives the folders in which pods expected them. */
export function takeCertificates(contents: Contents, injected: readonly KubernetesObject[]): string[] {
  const named = injected.map(({ metadata }) => metadata?.annotations?.[injectionAnnotation]);
  return contents
    .ofKind(`${certManagerGroup}/Certificate`)
    .filter((each) => contents.isAtHome(each) && named.includes(`${contents.namespace}/${each.metadata?.name}`))
    .flatMap((certificate) => {
      contents.take(...chainOf(contents, certificate));
      const secretName = valueAt(certificate, ['spec', 'secretName']);
      return contents.deployments.flatMap(({ spec }) =>
        spec?.template.spec ? unmount(spec.template.spec, secretName) : [],
      );
    });
}
