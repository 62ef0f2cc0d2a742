import { type FieldPath, formatPath, startsWith, valueAt, withValueAt } from '../kubernetes/field-path';
import { copyJson, isRecord, type JsonRecord, own, recordOf } from '../kubernetes/json';
import type { Problem } from '../kubernetes/problem';
import { filledText, listOf } from '../props/checks';
import { configText, wordsOf } from '../store/settings/words';
import type { RedisKind } from './release';
import { groupKeys } from './spec';

// Props that the spec lacks, most of them a ValkeyCluster's, rewritten as the props that they stand for.

/** Where each field of a container goes. */
type Destinations = Readonly<Record<string, FieldPath>>;

const helperFields = ['image', 'imagePullPolicy', 'resources', 'env', 'securityContext'];
const builtInContainers: Readonly<Record<string, Destinations>> = {
  server: {
    ...Object.fromEntries(helperFields.map((field) => [field, [field]])),
    imagePullPolicy: ['kubernetesConfig', 'imagePullPolicy'],
    readinessProbe: ['probes', 'readiness'],
    livenessProbe: ['probes', 'liveness'],
  },
  'redis-exporter': Object.fromEntries(helperFields.map((field) => [field, ['exporter', field]])),
};

// Not `pdb`: a budget for each role would let a leader and its follower go together.
export const keysForBothRoles = groupKeys.filter((key) => key !== 'pdb');

class Rewrite {
  readonly problems: Problem[] = [];
  /** The latest first. */
  readonly renames: { from: FieldPath; to: FieldPath }[] = [];

  constructor(public props: JsonRecord) {}

  take(key: string): unknown {
    const { [key]: value, ...rest } = this.props;
    this.props = rest;
    return value;
  }

  set(path: FieldPath, value: unknown): void {
    this.props = recordOf(withValueAt(this.props, path, value));
  }

  /** Sets the prop at `to` on behalf of the one at `from`, unless both were given. */
  standIn(from: FieldPath, to: FieldPath, value: unknown): void {
    if (value === undefined) return;
    if (valueAt(this.props, to) !== undefined)
      return void this.problems.push({ path: from, message: `it stands for ${formatPath(to)}; keep one of the two` });
    this.set(to, value);
    this.renames.unshift({ from, to });
  }

  /** The problem under the prop that the user wrote. */
  readonly rename = (problem: Problem): Problem => {
    let { path } = problem;
    for (const { from, to } of this.renames) if (startsWith(path, to)) path = [...from, ...path.slice(to.length)];
    return { ...problem, path };
  };
}

function rewriteContainer(rewrite: Rewrite, path: FieldPath, container: unknown): Problem[] {
  if (!isRecord(container)) return [{ path, message: 'use a container, written as in YAML' }];
  const { name, ...fields } = container;
  if (typeof name !== 'string') return filledText([...path, 'name'], name ?? null);
  const destinations = own(builtInContainers, name);
  if (!destinations) {
    if (fields.image === undefined) {
      const message = "use 'server' or 'redis-exporter' to change one of those, or give an image to add a sidecar";
      return [{ path: [...path, 'name'], value: name, message }];
    }
    const { volumeMounts: mountPath, ...rest } = fields;
    const { sidecars = [] } = rewrite.props;
    if (Array.isArray(sidecars)) rewrite.set(['sidecars'], [...sidecars, { name, mountPath, ...rest }]);
    return [];
  }
  if (name === 'redis-exporter') {
    if (!rewrite.props.exporter) return [{ path, message: 'the exporter is off; set exporter to true' }];
    if (rewrite.props.exporter === true) rewrite.set(['exporter'], {});
  }
  return Object.entries(fields).flatMap(([field, value]) => {
    if (value === undefined) return [];
    const to = own(destinations, field);
    if (to) rewrite.standIn([...path, field], to, value);
    const message = `the operator has no field for it; it takes ${Object.keys(destinations).join(', ')}`;
    return to ? [] : [{ path: [...path, field], message }];
  });
}

function rewriteCluster(rewrite: Rewrite): void {
  rewrite.standIn(['shards'], ['clusterSize'], rewrite.take('shards'));
  const replicas = rewrite.take('replicas');
  const leaders = valueAt(rewrite.props, ['redisLeader', 'replicas']) ?? rewrite.props.clusterSize ?? 3;
  if (typeof replicas === 'number' && typeof leaders === 'number') {
    rewrite.standIn(['replicas'], ['redisFollower', 'replicas'], leaders * replicas);
  }
  for (const key of keysForBothRoles) {
    const value = rewrite.take(key);
    for (const role of ['redisLeader', 'redisFollower']) {
      if (valueAt(rewrite.props, [role, key]) === undefined) rewrite.standIn([key], [role, key], value);
    }
  }
}

function rewriteValkeyNames(rewrite: Rewrite, kind: RedisKind): void {
  for (const [key, value] of Object.entries(recordOf(rewrite.take('scheduling')))) {
    if (kind !== 'Redis' || key !== 'topologySpreadConstraints') rewrite.standIn(['scheduling', key], [key], value);
    else if (value) rewrite.problems.push({ path: ['scheduling', key], message: 'a Redis has one pod; remove it' });
  }
  const budget = rewrite.take('podDisruptionBudget');
  const { mode, ...bounds } = recordOf(budget);
  const pdb = {
    ...bounds,
    maxUnavailable: bounds.maxUnavailable ?? (bounds.minAvailable === undefined ? 1 : undefined),
  };
  if (budget) rewrite.standIn(['podDisruptionBudget'], ['pdb'], mode === 'Disabled' ? { enabled: false } : pdb);
  const settings = Object.entries(copyJson(recordOf(rewrite.take('config'))));
  // CONFIG SET takes a value without the file's quotes.
  const lines = settings.map(([key, value]) => `${key} ${wordsOf(configText(value as string))?.join(' ')}`);
  const to = ['redisConfig', 'dynamicConfig'];
  if (lines.length > 0) rewrite.standIn(['config'], to, lines);
  if (valueAt(rewrite.props, to) === lines)
    rewrite.renames.unshift(...settings.map(([key], index) => ({ from: ['config', key], to: [...to, index] })));
}

export function expandShorthands(kind: RedisKind, given: JsonRecord): Pick<Rewrite, 'props' | 'problems' | 'rename'> {
  const rewrite = new Rewrite(given);
  const containers = rewrite.take('containers');
  rewrite.problems.push(...listOf((path, each) => rewriteContainer(rewrite, path, each))(['containers'], containers));
  rewriteValkeyNames(rewrite, kind);
  if (kind === 'RedisCluster') rewriteCluster(rewrite);
  return rewrite;
}
