import { X509Certificate } from 'node:crypto';
import { matches, required } from '../expect';
import type { Field } from '../field';
import { signerName } from '../formats';
import { type PemBlock, pemBlocks } from './pem';

interface ClusterTrustBundle {
  readonly metadata?: { readonly name?: string };
  readonly spec?: { readonly signerName?: string; readonly trustBundle?: string };
}

// The extension of basic constraints, with its flag set. Node's own `ca` also asks for a key usage, and the server does not.
const authorityMark = /0603551d13(0101ff)?04..30..0101ff/;

function isAuthority({ type, bytes }: PemBlock): boolean {
  try {
    return type === 'CERTIFICATE' && authorityMark.test(new X509Certificate(bytes).raw.toString('hex'));
  } catch {
    return false;
  }
}

function checkAnchors(bundle: Field<string>): void {
  if (bundle.value === undefined) return;
  const blocks = pemBlocks(bundle.value);
  const wrong = blocks.length === 0 ? 0 : blocks.findIndex((block) => !isAuthority(block));
  if (wrong >= 0) {
    // A place inside the text has no value to show, and what is no certificate may be a private key.
    bundle
      .below([wrong])
      .refuse(
        'invalid-value',
        "not an authority's PEM certificate",
        'give only the certificates of authorities, as plain text',
      );
  } else if (new Set(blocks.map(({ bytes }) => bytes.toString('hex'))).size < blocks.length) {
    bundle.refuse('duplicate-value', 'holds a certificate twice', 'remove one');
  }
}

export function checkTrustBundle(bundle: Field<ClusterTrustBundle>): void {
  const [name, signer] = [bundle.get('metadata').filled('name'), bundle.get('spec').filled('signerName')];
  matches(signer, signerName);
  const prefix = signer.value ? `${signer.value.replace('/', ':')}:` : '';
  if (name.value && name.value.slice(0, name.value.lastIndexOf(':') + 1) !== prefix) {
    name.refuse(
      'invalid-name',
      'does not fit signerName',
      prefix ? `start it with ${prefix}` : 'use a name with no colon',
    );
  }
  checkAnchors(required(bundle.get('spec').get('trustBundle')));
}
