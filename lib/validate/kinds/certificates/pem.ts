import { createPublicKey, verify } from 'node:crypto';
import { isBase64 } from '../../schema/encodings';

export interface PemBlock {
  readonly type: string;
  readonly bytes: Buffer;
}

/** As Go reads PEM: text around the blocks, and a block that is not base64, are passed over. */
export function pemBlocks(text: string): PemBlock[] {
  return text
    .split(/^-----BEGIN /m)
    .slice(1)
    .flatMap((part) => {
      const [, type, body = ''] =
        /^([^\n-]*)-----[ \t\r]*\n(?:[\w-]+:.*\r?\n)*([^-]*)-----END \1-----/.exec(part) ?? [];
      const base64 = body.replace(/[ \t]/g, '');
      return type !== undefined && isBase64(base64) ? [{ type, bytes: Buffer.from(base64, 'base64') }] : [];
    });
}

interface Element {
  readonly whole: Buffer;
  readonly content: Buffer;
}

/** The DER elements that stand one after another. Throws if one is cut short. */
function elementsIn(bytes: Buffer = Buffer.alloc(0)): Element[] {
  const elements: Element[] = [];
  for (let at = 0; at < bytes.length;) {
    const first = bytes.readUInt8(at + 1);
    const start = at + 2 + (first < 0x80 ? 0 : first - 0x80);
    const end = start + (first < 0x80 ? first : bytes.readUIntBE(at + 2, first - 0x80));
    if (end > bytes.length) throw new RangeError('the element is cut short');
    elements.push({ whole: bytes.subarray(at, end), content: bytes.subarray(start, end) });
    at = end;
  }
  return elements;
}

/** By the bytes of the identifier of a signature's algorithm: RSA, ECDSA, then Ed25519, which has no digest. */
const digests = new Map([
  ['2a864886f70d01010b', 'sha256'],
  ['2a864886f70d01010c', 'sha384'],
  ['2a864886f70d01010d', 'sha512'],
  ['2a8648ce3d040302', 'sha256'],
  ['2a8648ce3d040303', 'sha384'],
  ['2a8648ce3d040304', 'sha512'],
  ['2b6570', null],
]);

/** Whether the bytes are a PKCS #10 request that its own key has signed. A rarer algorithm is taken on trust. */
export function isSignedRequest(bytes: Buffer): boolean {
  try {
    const [request, ...surplus] = elementsIn(bytes);
    const [info, algorithm, signature] = elementsIn(request?.content);
    const [, , key] = elementsIn(info?.content);
    if (!info || !signature || !key || surplus.length > 0) return false;
    const digest = digests.get(elementsIn(algorithm?.content)[0]?.content.toString('hex') ?? '');
    if (digest === undefined) return true;
    const publicKey = createPublicKey({ key: key.whole, format: 'der', type: 'spki' });
    // The first byte of a bit string counts its unused bits.
    return verify(digest, info.whole, publicKey, signature.content.subarray(1));
  } catch {
    return false;
  }
}
