import type { Surroundings } from '../../compile/declarations';
import { valueAt } from '../../kubernetes/field-path';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import type { Problem } from '../../kubernetes/problem';

/** What a store asks of the certificate in a Secret. */
export interface CertificateNeeds {
  readonly namespace: string;
  readonly secretName: string;
  /** Host names, each with who checks it. One that ends in `.svc.` goes on with the cluster's domain, whatever it is. */
  readonly names: ReadonlyMap<string, string>;
  /** Whether servers or probes connect with this certificate. */
  readonly isAlsoClient: boolean;
}

/** The usages that limit what a certificate is for. With none of them it is good for anything. */
const purposes = /auth$|^(code signing|email protection|s\/mime|ipsec .*|timestamping|ocsp signing|.* sgc)$/;

function covers(given: string, needed: string): boolean {
  const wanted = given.startsWith('*.') ? needed.replace(/^[^.]+/, '*') : needed;
  return needed.endsWith('.') ? given.startsWith(wanted) : given === wanted;
}

function textsAt(object: KubernetesObject, key: string): string[] {
  const list = valueAt(object, ['spec', key]);
  return Array.isArray(list) ? list.map((each) => String(each).toLowerCase()) : [];
}

function lacksOf(certificate: KubernetesObject, { names, isAlsoClient }: CertificateNeeds): string[] {
  const given = textsAt(certificate, 'dnsNames');
  const usages = textsAt(certificate, 'usages').filter((usage) => purposes.test(usage));
  const lacksUsage = (usage: string): boolean => usages.length > 0 && !usages.includes(usage);
  return [
    ...[...names]
      .filter(([name]) => !given.some((each) => covers(each, name)))
      .map(([name, who]) => `the name ${name.replace(/\.$/, '.cluster.local')}, which ${who}; add it to its dnsNames`),
    ...(lacksUsage('server auth')
      ? ["the usage 'server auth', so clients refuse the servers; add it to its usages"]
      : []),
    ...(isAlsoClient && lacksUsage('client auth')
      ? ["the usage 'client auth', so the servers refuse the peers and probes that show it; add it to its usages"]
      : []),
  ];
}

/** What the app's cert-manager Certificates for that Secret lack. */
export function checkCertificates(needs: CertificateNeeds, { find }: Surroundings): Problem[] {
  return find('cert-manager.io/Certificate', needs.namespace)
    .filter((each) => valueAt(each, ['spec', 'secretName']) === needs.secretName)
    .flatMap((each) => lacksOf(each, needs).map((lack) => `${describeObject(each)} lacks ${lack}`))
    .map((message) => ({ severity: 'warning', rule: 'store-certificate', path: ['tls'], message }));
}
