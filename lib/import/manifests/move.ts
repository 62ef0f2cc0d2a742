import { valueAt } from '../../kubernetes/field-path';
import { recordsIn } from '../../kubernetes/json';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { namespacedTest } from '../../kubernetes/scope';
import { accountsOf, isSharedNamespace } from './home';
import { asSetting, isLabel, mapTexts, type TextField } from './texts';

const nameLabel = 'kubernetes.io/metadata.name';

const clusterObjects = new Set<unknown>([
  'extension-apiserver-authentication',
  'cluster-info',
  'coredns',
  'kube-dns',
  'kube-proxy',
  'kubeadm-config',
  'aws-auth',
]);

// Settings that say where the operator itself is. One such as WATCH_NAMESPACE may be about the users' resources.
const ownNamespaceSetting =
  /(^|[-_.])(pod|my|own|operator|controller|manager|system|install(ation)?|release|leader[-_]?elect(ion)?([-_]resource)?|lease|lock|webhooks?|service|certs?|secret|cluster[-_]resource)[-_.]?namespace$/i;

/** What is known of one move. */
interface Move {
  readonly from: string;
  readonly to: string;
  /** Whether the old namespace is the operator's alone, so that every reference to it is one to the operator. */
  readonly isWhole: boolean;
  readonly accounts: ReadonlySet<unknown>;
  readonly services: ReadonlySet<unknown>;
  /** Of all objects that move. */
  readonly names: ReadonlySet<unknown>;
}

/** A field whose whole value is the old namespace. */
function isReference(field: TextField, object: KubernetesObject, move: Move): boolean {
  const { path, key, holder } = field;
  if (key === nameLabel || (key === 'values' && holder.key === nameLabel) || key === 'matchNames') return move.isWhole;
  if (isLabel(field) || path.includes('annotations')) return false;
  if (key === 'resourceNames')
    return move.isWhole && Array.isArray(holder.resources) && holder.resources.includes('namespaces');
  if (key === 'namespace' && object.kind !== 'ConfigMap' && object.kind !== 'Secret') {
    const owned = path[0] === 'subjects' ? move.accounts : path.at(-2) === 'service' ? move.services : move.names;
    return path[0] !== 'metadata' && (move.isWhole || owned.has(holder.name));
  }
  return ownNamespaceSetting.test(asSetting(field).name);
}

/** Host names of the Services that move, and the user and group names of the accounts. */
function moveWithinText(
  text: string,
  isCertificateHost: boolean,
  { from, to, isWhole, services, accounts }: Move,
): string {
  const host = new RegExp(`(?<![\\w*-])([\\w*-]+)\\.${from}(?=\\.(?:svc|pod)(?![\\w-])|(?![\\w.-]))`, 'g');
  const account = new RegExp(`system:serviceaccount(s?):${from}(?![\\w-])(?=(?::([\\w.-]+))?)`, 'g');
  return text
    .replace(host, (found, name: string) =>
      services.has(name) || (isCertificateHost && isWhole) ? `${name}.${to}` : found,
    )
    .replace(account, (found, plural: string, name?: string) =>
      isWhole || accounts.has(name) ? `system:serviceaccount${plural}:${to}` : found,
    );
}

function moveText(field: TextField, object: KubernetesObject, move: Move): string {
  const { text, path, key } = field;
  if (!text.includes(move.from)) return text;
  const { name, prefix, value } = asSetting(field);
  if (value === move.from && isReference(field, object, move)) return prefix + move.to;
  const isName = /^(name|\w+Name|resourceNames)$/.test(key) && !/^(commonName|serverName|externalName)$/.test(key);
  if (isLabel(field) || /image/i.test(name) || (isName && path[0] !== 'subjects')) return text;
  if (value.startsWith(`${move.from}/`)) {
    const rest = value.slice(move.from.length);
    const isOwn = move.names.has(rest.slice(1));
    const isInjection = path.includes('annotations') && key.includes('inject-ca');
    // A Certificate's Secret is made later, so it is not among the names.
    const isMoved = isInjection
      ? isOwn || move.from !== 'kube-system' || key.endsWith('secret')
      : isOwn && key === 'args';
    if (isMoved) return prefix + move.to + rest;
  }
  return moveWithinText(text, key === 'dnsNames' || key === 'commonName', move);
}

/**
 * Which objects of a shared namespace stay, and which move. A Role for the cluster's own objects stays with its bindings,
 * as does a binding to a Role of the cluster. A Role that gives other rights too is needed in both places.
 */
function splitGuests(residents: readonly KubernetesObject[]): Record<'staying' | 'moving', Set<KubernetesObject>> {
  const roles = new Map<unknown, KubernetesObject>(
    residents.filter(({ kind }) => kind === 'Role').map((role) => [role.metadata?.name, role]),
  );
  const staying = new Set<KubernetesObject>();
  const moving = new Set<KubernetesObject>();
  for (const object of residents) {
    const bindsRole = valueAt(object, ['roleRef', 'kind']) === 'Role';
    const role = bindsRole ? roles.get(valueAt(object, ['roleRef', 'name'])) : object;
    const forCluster = recordsIn(role?.kind === 'Role' ? role.rules : []).map(
      ({ resourceNames }) => Array.isArray(resourceNames) && resourceNames.some((name) => clusterObjects.has(name)),
    );
    const stays = Boolean(object.metadata?.namespace) && (!role || forCluster.includes(true));
    if (stays) staying.add(object);
    if (!stays || forCluster.includes(false)) moving.add(object);
  }
  return { staying, moving };
}

/** The objects with those of namespace `from`, and those that name none, in `to`, and with references to match. */
export function moveObjects(objects: readonly KubernetesObject[], from: string, to: string): KubernetesObject[] {
  const isNamespaced = namespacedTest(objects);
  const isWhole = !isSharedNamespace(from);
  const residents = objects.filter((object) => isNamespaced(object) && (object.metadata?.namespace || from) === from);
  const services = residents.filter(({ kind }) => kind === 'Service');
  const { staying, moving } = isWhole ? { staying: new Set(), moving: new Set(residents) } : splitGuests(residents);
  const move: Move = {
    from,
    to,
    isWhole,
    accounts: accountsOf(residents),
    services: new Set(services.map(({ metadata }) => metadata?.name)),
    names: new Set([...moving].map(({ metadata }) => metadata?.name)),
  };
  return objects.flatMap((object) => {
    const moved = from === to ? object : mapTexts(object, (field) => moveText(field, object, move));
    const placed = { ...moved, metadata: { ...moved.metadata, namespace: to } };
    if (moving.has(object)) return staying.has(object) && from !== to ? [moved, placed] : placed;
    const isHome = isWhole && groupKindOf(object) === '/Namespace' && object.metadata?.name === from;
    return isHome ? { ...moved, metadata: { ...moved.metadata, name: to } } : moved;
  });
}
