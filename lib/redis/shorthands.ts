import { type FieldPath, formatPath, valueAt, withValueAt } from '../kubernetes/field-path';
import { isRecord, type JsonRecord, own, recordOf } from '../kubernetes/json';
import type { Problem } from '../kubernetes/problem';
import { filledText, listOf } from '../props/checks';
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
    if (valueAt(this.props, to) === undefined) this.set(to, value);
    else this.problems.push({ path: from, message: `it stands for ${formatPath(to)}; keep one of the two` });
  }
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
  const shards = rewrite.take('shards');
  if (shards !== undefined) rewrite.standIn(['shards'], ['clusterSize'], shards);
  const replicas = rewrite.take('replicas');
  const leaders = valueAt(rewrite.props, ['redisLeader', 'replicas']) ?? rewrite.props.clusterSize ?? 3;
  if (typeof replicas === 'number' && typeof leaders === 'number') {
    rewrite.standIn(['replicas'], ['redisFollower', 'replicas'], leaders * replicas);
  }
  for (const key of keysForBothRoles) {
    const value = rewrite.take(key);
    if (value === undefined) continue;
    for (const role of ['redisLeader', 'redisFollower']) {
      if (valueAt(rewrite.props, [role, key]) === undefined) rewrite.set([role, key], value);
    }
  }
}

export function expandShorthands(kind: RedisKind, given: JsonRecord): { props: JsonRecord; problems: Problem[] } {
  const rewrite = new Rewrite(given);
  const problems = listOf((path, each) => rewriteContainer(rewrite, path, each))(
    ['containers'],
    rewrite.take('containers'),
  );
  if (kind === 'RedisCluster') rewriteCluster(rewrite);
  return { props: rewrite.props, problems: [...problems, ...rewrite.problems] };
}
