import type { KubernetesObject } from '../kubernetes/object';
import type { ObjectMeta } from '../kubernetes/types';
import type { OperatorWebhooks } from './webhook-props';

export const certManagerGroup = 'cert-manager.io';
/** cert-manager writes the authority of the Certificate that this names into the object's `caBundle`. */
export const injectionAnnotation = `${certManagerGroup}/inject-ca-from`;

const apiVersion = `${certManagerGroup}/v1`;
const tenYears = `${10 * 365 * 24}h`;

export const secretOf = (service: string): string => `${service}-tls`;

/**
 * The Certificate for a Service, which has its name. It has an authority behind it, and is not self-signed: a renewal
 * reaches the pod a minute later than the API server, which must trust both certificates until then.
 */
export function certificateObjects(
  metadata: ObjectMeta & { readonly name: string },
  given: OperatorWebhooks['issuerRef'],
): KubernetesObject[] {
  const { name: service, namespace } = metadata;
  const [root, authority] = [`${service}-self-signed`, `${service}-ca`];
  const object = (kind: string, name: string, spec: object): KubernetesObject => ({
    apiVersion,
    kind,
    metadata: { ...metadata, name },
    spec,
  });
  const serving = object('Certificate', service, {
    secretName: secretOf(service),
    dnsNames: [`${service}.${namespace}.svc`],
    privateKey: { algorithm: 'ECDSA' },
    issuerRef: given ?? { kind: 'Issuer', name: authority },
  });
  if (given) return [serving];
  return [
    object('Issuer', root, { selfSigned: {} }),
    object('Certificate', authority, {
      isCA: true,
      commonName: service,
      secretName: authority,
      duration: tenYears,
      // With the same key, what it has signed outlives its own renewal.
      privateKey: { algorithm: 'ECDSA', rotationPolicy: 'Never' },
      issuerRef: { kind: 'Issuer', name: root },
    }),
    object('Issuer', authority, { ca: { secretName: authority } }),
    serving,
  ];
}
