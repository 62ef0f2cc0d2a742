import { qualifiedName } from '../../../kubernetes/names';
import { inRange, matches, oneOf, required, requireAll, unique } from '../expect';
import type { Field } from '../field';
import { signerName } from '../formats';
import type { Labels } from '../labels';
import { isSignedRequest, pemBlocks } from './pem';

interface SigningRequest {
  readonly spec?: {
    readonly request?: string;
    readonly signerName?: string;
    readonly expirationSeconds?: number;
    readonly usages?: readonly string[];
  };
}

interface PodSigner {
  readonly signerName?: string;
  readonly maxExpirationSeconds?: number;
}

const podIdentity = ['podName', 'podUID', 'serviceAccountName', 'serviceAccountUID', 'nodeName', 'nodeUID'] as const;

type PodRequestSpec = PodSigner & Partial<Record<(typeof podIdentity)[number] | 'stubPKCS10Request', string>>;

const usages = [
  ...['signing', 'digital signature', 'content commitment', 'key encipherment', 'key agreement', 'data encipherment'],
  ...['cert sign', 'crl sign', 'encipher only', 'decipher only', 'any', 'server auth', 'client auth', 'code signing'],
  ...['email protection', 's/mime', 'ipsec end system', 'ipsec tunnel', 'ipsec user', 'timestamping', 'ocsp signing'],
  ...['microsoft sgc', 'netscape sgc'],
];

const secondsPerDay = 86_400;

function checkPemRequest(request: Field<string>): void {
  if (request.value === undefined) return;
  const [block] = pemBlocks(Buffer.from(request.value, 'base64').toString('latin1'));
  const fix = 'give the base64 of the whole file that openssl req writes';
  if (block?.type !== 'CERTIFICATE REQUEST') request.refuse('invalid-value', 'not a PEM certificate request', fix);
  else if (!isSignedRequest(block.bytes)) request.refuse('invalid-value', 'the request is damaged', fix);
}

export function checkSigningRequest(request: Field<SigningRequest>): void {
  const spec = request.get('spec');
  checkPemRequest(required(spec.get('request')));
  const signer = required(spec.get('signerName'));
  matches(signer, signerName);
  if (signer.value === 'kubernetes.io/legacy-unknown') {
    signer.refuse(
      'unsupported-value',
      'this signer takes no new requests',
      'use one such as kubernetes.io/kube-apiserver-client',
    );
  }
  inRange(spec.get('expirationSeconds'), 600);
  required(spec.get('usages'), "list one, such as 'client auth'");
  const seen = new Set<string>();
  for (const usage of spec.items('usages')) {
    oneOf(usage, usages);
    unique(usage, seen, 'usage');
  }
}

/** What a pod's certificate volume and the request made from it share. */
export function checkPodSigner(owner: Field<PodSigner>): void {
  const signer = required(owner.get('signerName'));
  matches(signer, signerName);
  const days = /^([^/]*\.)?kubernetes\.io\//.test(signer.value ?? '') ? 1 : 91;
  inRange(owner.get('maxExpirationSeconds'), 3600, days * secondsPerDay);
}

export function checkUserAnnotations(annotations: Field<Labels>): void {
  for (const entry of annotations.entries()) {
    if (entry.key.includes('/') && qualifiedName.test(entry.key.toLowerCase())) continue;
    entry.refuse('invalid-annotation', 'the key is not a domain and a name', 'use one such as example.com/role');
  }
}

export function checkPodCertificateRequest(request: Field<{ readonly spec?: PodRequestSpec }>): void {
  const spec = request.get('spec');
  checkPodSigner(spec);
  requireAll(spec, ...podIdentity, 'stubPKCS10Request');
  checkUserAnnotations(spec.later('unverifiedUserAnnotations'));
}
