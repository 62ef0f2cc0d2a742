import { type CelType, celType } from './types';

export interface Overload {
  readonly isMethod: boolean;
  /** A method's receiver comes first. The names `A` and `B` stand for any one type. */
  readonly parameters: readonly CelType[];
  readonly result: CelType;
  /** The first minor version of Kubernetes that takes it in a new rule. */
  readonly since: number;
}

function each(values: string, signatures: string): string {
  return values
    .split(' ')
    .map((value) => signatures.replaceAll('$', value))
    .join(';');
}

const numbers = 'int uint double';
const ordered = `${numbers} bool string bytes duration timestamp`;
const clockParts = 'getHours getMinutes getSeconds getMilliseconds';
const nameFormats = 'dns1123Label dns1123Subdomain dns1035Label';

// Each is `receiver|name|parameters|result`. A library is usable one version after the one that brought it.
// prettier-ignore
const libraries = (): readonly (readonly [since: number, signatures: string])[] => [
  [0, '|!_|bool|bool; |_&&_|bool bool|bool; |_||_|bool bool|bool; |_?_:_|bool A A|A; |_==_|A A|bool; |_!=_|A A|bool'],
  [0, each('_<_ _<=_ _>_ _>=_', [each(ordered, '|@|$ $|bool'), each(numbers, '|@|int $|bool; |@|uint $|bool; |@|double $|bool')].join(';').replaceAll('@', '$'))],
  [0, each(numbers, '|_+_|$ $|$; |_-_|$ $|$; |_*_|$ $|$; |_/_|$ $|$')],
  [0, '|_%_|int int|int; |_%_|uint uint|uint; |-_|int|int; |-_|double|double'],
  [0, each('string bytes list<A> duration', '|_+_|$ $|$')],
  [0, '|_+_|timestamp duration|timestamp; |_+_|duration timestamp|timestamp; |_-_|timestamp duration|timestamp'],
  [0, '|_-_|timestamp timestamp|duration; |_-_|duration duration|duration'],
  [0, '|_[_]|list<A> int|A; |_[_]|map<A,B> A|B; |@in|A list<A>|bool; |@in|A map<A,B>|bool'],
  [0, each('string bytes list<A> map<A,B>', '|size|$|int; $|size||int')],
  [0, each(`${numbers} string`, '|int|$|int; |uint|$|uint; |double|$|double')],
  [0, each(ordered, '|string|$|string')],
  [0, '|int|timestamp|int; |int|duration|int; |bool|bool|bool; |bool|string|bool; |bytes|bytes|bytes; |bytes|string|bytes'],
  [0, each('string int', '|duration|$|duration; |timestamp|$|timestamp')],
  [0, '|duration|duration|duration; |timestamp|timestamp|timestamp; |dyn|A|dyn; |type|A|type'],
  [0, each(`getFullYear getMonth getDayOfYear getDayOfMonth getDate getDayOfWeek ${clockParts}`, 'timestamp|$||int; timestamp|$|string|int')],
  [0, each(clockParts, 'duration|$||int')],
  [0, each('contains startsWith endsWith matches', 'string|$|string|bool')],
  [0, '|matches|string string|bool; string|find|string|string; string|findAll|string|list<string>; string|findAll|string int|list<string>'],
  [0, each('indexOf lastIndexOf', 'string|$|string|int; string|$|string int|int; list<A>|$|A|int')],
  [0, each('lowerAscii upperAscii trim', 'string|$||string')],
  [0, 'string|charAt|int|string; string|substring|int|string; string|substring|int int|string'],
  [0, 'string|replace|string string|string; string|replace|string string int|string'],
  [0, 'string|split|string|list<string>; string|split|string int|list<string>; list<string>|join||string; list<string>|join|string|string'],
  [30, 'string|format|list<dyn>|string; |strings.quote|string|string'],
  [0, each(ordered, 'list<$>|isSorted||bool; list<$>|min||$; list<$>|max||$')],
  [0, each(`${numbers} duration`, 'list<$>|sum||$')],
  [0, '|url|string|url; |isURL|string|bool; url|getQuery||map<string,any>'],
  [0, each('getScheme getHost getHostname getPort getEscapedPath', 'url|$||string')],
  [0, '|optional.of|A|optional<A>; |optional.ofNonZeroValue|A|optional<A>; |optional.none||optional<any>'],
  [0, 'optional<A>|hasValue||bool; optional<A>|value||A; optional<A>|or|optional<A>|optional<A>; optional<A>|orValue|A|A'],
  [0, '|_[?_]|list<A> int|optional<A>; |_[?_]|map<A,B> A|optional<B>'],
  [0, '|quantity|string|quantity; |isQuantity|string|bool; |sign|quantity|int; quantity|isInteger||bool'],
  [0, 'quantity|asInteger||int; quantity|asApproximateFloat||double'],
  [0, each('quantity int', 'quantity|add|$|quantity; quantity|sub|$|quantity')],
  [0, 'quantity|isGreaterThan|quantity|bool; quantity|isLessThan|quantity|bool; quantity|compareTo|quantity|int'],
  [30, each('contains equivalent intersects', '|sets.$|list<A> list<A>|bool')],
  [31, '|ip|string|ip; |isIP|string|bool; |ip.isCanonical|string|bool; ip|family||int; |string|ip|string'],
  [31, each('isUnspecified isLoopback isLinkLocalMulticast isLinkLocalUnicast isGlobalUnicast', 'ip|$||bool')],
  [31, '|cidr|string|cidr; |isCIDR|string|bool; cidr|ip||ip; cidr|masked||cidr; cidr|prefixLength||int; |string|cidr|string'],
  [31, 'cidr|containsIP|ip|bool; cidr|containsIP|string|bool; cidr|containsCIDR|cidr|bool; cidr|containsCIDR|string|bool'],
  [32, '|format.named|string|optional<format>; format|validate|string|optional<any>'],
  [32, each(nameFormats, '|format.$||format; |format.$Prefix||format')],
  [32, each('qualifiedName labelValue uri uuid byte date datetime', '|format.$||format')],
  [33, 'list<A>|first||optional<A>; list<A>|last||optional<A>; |optional.unwrap|list<any>|list<any>; list<any>|unwrapOpt||list<any>'],
  [34, '|semver|string|semver; |semver|string bool|semver; |isSemver|string|bool; |isSemver|string bool|bool'],
  [34, 'semver|isGreaterThan|semver|bool; semver|isLessThan|semver|bool; semver|compareTo|semver|int'],
  [34, each('major minor patch', 'semver|$||int')],
  [35, 'list<A>|slice|int int|list<A>; list<A>|reverse||list<A>; list<A>|distinct||list<A>; |lists.range|int|list<int>'],
  [35, `list<any>|flatten||list<any>; list<any>|flatten|int|list<any>; ${each(ordered, 'list<$>|sort||list<$>')}`],
  [38, 'dyn|includes|dyn|bool'],
  [0, 'authorizer|path|string|pathCheck; authorizer|group|string|groupCheck; authorizer|serviceAccount|string string|authorizer'],
  [0, 'groupCheck|resource|string|resourceCheck; pathCheck|check|string|decision; resourceCheck|check|string|decision'],
  [0, each('subresource namespace name', 'resourceCheck|$|string|resourceCheck')],
  [31, each('fieldSelector labelSelector', 'resourceCheck|$|string|resourceCheck')],
  [0, 'decision|allowed||bool; decision|errored||bool; decision|reason||string; decision|error||string'],
  [0, 'jsonPatch|escapeKey|string|string'],
];

function parseType(text: string): CelType {
  const [name = '', ...parameters] = text.split(/[<,>]/).filter(Boolean);
  return celType(name, ...parameters.map(parseType));
}

let byName: Map<string, Overload[]> | undefined;

function allOverloads(): Map<string, Overload[]> {
  if (byName) return byName;
  byName = new Map();
  for (const [since, signatures] of libraries()) {
    for (const signature of signatures.split(';')) {
      const [, receiver = '', name = '', rest = '', result = ''] = /^ *(.*?)\|(.+)\|(.*)\|(.+)$/.exec(signature) ?? [];
      const parameters = `${receiver} ${rest}`.split(' ').filter(Boolean).map(parseType);
      const overload = { isMethod: receiver !== '', parameters, result: parseType(result), since };
      byName.set(name, [...(byName.get(name) ?? []), overload]);
    }
  }
  return byName;
}

/** The forms that a function or an operator has in Kubernetes. */
export function overloadsOf(name: string): readonly Overload[] {
  return allOverloads().get(name) ?? [];
}

export function functionNames(): Iterable<string> {
  return allOverloads().keys();
}
