import { splitImage } from '../../kubernetes/image';
import type { Problem } from '../../kubernetes/problem';
import { type Product, type Release, releasesOf } from './table';

/** What is known of the server that a pod will run. */
export interface StoreServer {
  readonly product: Product;
  /** Such as `Valkey 9.0.3`. */
  readonly name: string;
  /** The releases in the tables that come closest to it. */
  readonly releases: readonly Release[];
  /** The image, if it may hold a server unlike those. */
  readonly unknownImage?: string;
  /** A module brings names of its own. */
  readonly hasModules: boolean;
}

/** Why one release refuses something. */
export interface Objection {
  /** Tells the objections to one input apart. */
  readonly at?: number;
  /** It follows the server's name, as in `has no such directive`. */
  readonly reason: string;
  readonly fix: string;
  readonly isAboutName?: boolean;
  /** The name is that of a module which the image may load unasked. */
  readonly isOfModule?: boolean;
}

const productNames: Readonly<Record<Product, string>> = { valkey: 'Valkey', redis: 'Redis' };

function minorOf(version: string): number {
  const [major = 0, minor = 0] = version.split('.').map(Number);
  return major * 1000 + minor;
}

/** That very release, or else those of its minor version, or else the two around it. None outside the tables. */
function releasesNear(version: string, releases: readonly Release[]): readonly Release[] {
  const exact = releases.filter((each) => each.version === version);
  const siblings = releases.filter((each) => minorOf(each.version) === minorOf(version));
  if (siblings.length > 0) return exact.length > 0 ? exact : siblings;
  const next = releases.findIndex((each) => minorOf(each.version) > minorOf(version));
  return next > 0 ? releases.slice(next - 1, next + 1) : [];
}

/** The images that hold the plain server, in any registry. `usual` is the product of an image that names neither. */
export function serverIn(image: string, usual: Product, hasModules = false): StoreServer {
  const { repository, tag = '' } = splitImage(image);
  const named = /(valkey|redis)[^/]*$/.exec(repository)?.[1] as Product | undefined;
  const product = named ?? usual;
  const version = named && /^v?(\d+\.\d+(\.\d+)?)($|-(?!rc))/.exec(tag)?.[1];
  const all = releasesOf(product);
  const near = version ? releasesNear(version, all) : [];
  const releases = near.length > 0 ? near : all.slice(-1);
  const isKnown = near.length > 0 && /(^|\/)(valkey\/valkey|opstree\/redis)$/.test(repository);
  const name = `${productNames[product]} ${near.length > 0 ? version : releases[0]?.version}`;
  return { product, name, releases, hasModules, ...(!isKnown && { unknownImage: image }) };
}

/** For a name that the server lacks: the release that brought it, or the other product. */
export function whereElse(
  { product }: StoreServer,
  release: Release,
  has: (each: Release) => boolean,
): string | undefined {
  const own = releasesOf(product);
  const later = own.slice(own.indexOf(release)).find(has);
  if (later) return `use an image of ${later.version} or later, or remove it`;
  const other = product === 'valkey' ? 'redis' : 'valkey';
  return releasesOf(other).some(has) ? `only ${productNames[other]} has it, so remove it` : undefined;
}

/** Redis 8 comes with modules for search, JSON, time series and filters, which an image may or may not load. */
export function isOfBundledModule({ product }: StoreServer, { version }: Release, name: string): boolean {
  const prefixes = /^@?(_?ft|search|json|ts|timeseries|bf|bloom|cf|cuckoo|cms|topk|tdigest)([-.]|$)/;
  return product === 'redis' && minorOf(version) >= minorOf('8.0') && prefixes.test(name);
}

export type Verdict = Pick<Problem, 'severity' | 'message'> & Pick<Objection, 'at' | 'isAboutName'>;

/** An objection is an error only where the server is certain to raise it. */
export function judge(server: StoreServer, objectionsOf: (release: Release) => readonly Objection[]): Verdict[] {
  const answers = server.releases.map(objectionsOf);
  const distinct = new Map(answers.flat().map((objection) => [objection.at, objection]));
  return [...distinct.values()].map(({ at, reason, fix, isAboutName, isOfModule }): Verdict => {
    const objectors = server.releases.filter((_, index) => answers[index]?.some((each) => each.at === at));
    const warning = (message: string): Verdict => ({
      severity: 'warning',
      message: `${message}; ${fix}`,
      at,
      isAboutName,
    });
    if (objectors.length < answers.length) {
      return warning(
        `${productNames[server.product]} ${objectors[0]?.version} ${reason}, and ${server.name} may be alike`,
      );
    }
    const said = `${server.name} ${reason}`;
    if (server.unknownImage !== undefined)
      return warning(`${said}, though the image ${server.unknownImage} may differ`);
    if (isAboutName && (server.hasModules || isOfModule)) return warning(`${said}, unless a loaded module adds it`);
    return { severity: 'error', message: `${said}; ${fix}`, at, isAboutName };
  });
}
