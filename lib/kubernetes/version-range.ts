import coerce from 'semver/functions/coerce';
import satisfies from 'semver/functions/satisfies';
import intersects from 'semver/ranges/intersects';
import validRange from 'semver/ranges/valid';

/**
 * A range in npm's syntax, or undefined if the text is no range. Helm's commas, `=>` and `-0` suffix are understood,
 * because that is how charts and KUDO packages write them.
 */
export function parseVersionRange(range: string): string | undefined {
  if (typeof range !== 'string' || range.trim() === '') return undefined;
  const npmSyntax = range
    .replaceAll(',', ' ')
    .replaceAll('=>', '>=')
    .replace(/(\d)-0(?=$|[\s|])/g, '$1');
  return validRange(npmSyntax) ?? undefined;
}

/**
 * Whether a cluster's version is in a range. A vendor's suffix, as in `v1.31.4-gke.1`, is no prerelease and is ignored.
 * A version without a patch number is in the range if any of its patches is.
 */
export function isInVersionRange(version: string, range: string): boolean {
  const parsed = parseVersionRange(range);
  const plain = coerce(version);
  if (parsed === undefined || plain === null) return false;
  return /^v?\d+\.\d+\.\d/.test(version.trim())
    ? satisfies(plain, parsed)
    : intersects(`${plain.major}.${plain.minor}.x`, parsed);
}
