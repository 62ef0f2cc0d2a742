import type { FieldPath } from '../../kubernetes/field-path';
import { itemsOf } from '../../kubernetes/json';
import type { Draft } from '../draft';
import { ports, type RedisKind } from './facts';

// Props that the CRDs accept and the operator then ignores or trips over.

/** Such a line of `dynamicConfig` is refused for that, and for nothing else. */
export const setsPassword = (line: string): boolean =>
  /^\s*(requirepass|masterauth|primaryauth|tls-(client-)?key-file-pass)\b/i.test(line);

function refuseRenamed(draft: Draft): void {
  for (const [key, prop] of Object.entries({ image: 'image', resources: 'resources', redisSecret: 'auth' })) {
    draft.refuseIfSet(['kubernetesConfig', key], `use the prop ${prop}`);
  }
}

function refuseServiceFields(draft: Draft, kind: RedisKind): void {
  const refuseUnless = (path: FieldPath, honoured: unknown, message: string): void => {
    const whole = ['kubernetesConfig', 'service', ...path];
    if ((draft.at(...whole) ?? honoured) !== honoured) draft.refuse(whole, message);
  };
  refuseUnless(['headless', 'type'], 'ClusterIP', 'a headless Service has no other type; remove it');
  refuseUnless(['headless', 'enabled'], true, 'the operator always makes this Service; remove it');
  refuseUnless(['additional', 'type'], 'ClusterIP', 'the operator does not read it; use service.serviceType');
  draft.refuseIfSet(
    ['kubernetesConfig', 'service', 'additional', 'additionalAnnotations'],
    'the operator does not read it; use service.annotations',
  );
  if (kind === 'RedisReplication' || kind === 'RedisSentinel') {
    refuseUnless(['additional', 'enabled'], true, `the operator always makes this Service for a ${kind}; remove it`);
  }
  if (kind === 'RedisCluster') return;
  for (const owner of [[], ['headless'], ['additional']]) {
    refuseUnless([...owner, 'includeBusPort'], false, 'only a RedisCluster has a bus port; remove it');
  }
}

function refuseConfigFields(draft: Draft, kind: RedisKind): void {
  const roles = kind === 'RedisCluster' ? ['redisLeader', 'redisFollower'] : [];
  const resources = roles.length > 0 ? roles.map((role) => (draft.at(role, 'resources') ? [role] : [])) : [[]];
  if (resources.some((owner) => draft.at(...owner, 'resources', 'limits', 'memory') === undefined)) {
    const message = 'the operator ignores it for a pod without a memory limit; set resources.limits.memory';
    draft.refuseIfSet(['redisConfig', 'maxMemoryPercentOfLimit'], message);
  }
  itemsOf(draft.at('redisConfig', 'dynamicConfig')).forEach((line, index) => {
    if (typeof line !== 'string') return;
    const refuse = (message: string): void => draft.refuseIfSet(['redisConfig', 'dynamicConfig', index], message);
    if (setsPassword(line)) refuse('that writes a password into the manifest; name its Secret in auth');
    else if (!/^\S+ /.test(line))
      refuse("the operator skips it; write a name, a space and a value, as in 'maxclients 500'");
  });
}

function refusePasswordVariable(draft: Draft): void {
  itemsOf(draft.props.env).forEach((_, index) => {
    if (draft.at('env', index, 'name') !== 'REDIS_PASSWORD') return;
    draft.refuseIfSet(
      ['env', index],
      'the operator could not log in with a REDIS_PASSWORD from here; name its Secret in auth',
    );
  });
}

export function refuseIgnored(draft: Draft, kind: RedisKind): void {
  refusePasswordVariable(draft);
  refuseRenamed(draft);
  refuseServiceFields(draft, kind);
  refuseConfigFields(draft, kind);
  for (const label of [
    'app',
    'role',
    'redis_setup_type',
    'redis-role',
    ...(kind === 'RedisCluster' ? ['cluster'] : []),
  ]) {
    draft.refuseIfSet(['labels', label], 'the operator selects its pods by this label; use another key');
  }
  if (kind !== 'RedisCluster' && (draft.at('exporter', 'port') ?? ports.exporter) !== ports.exporter) {
    const message = `for a ${kind} the operator moves the Service's port but not the exporter's; remove it`;
    draft.refuse(['exporter', 'port'], message);
  }
  const template = ['storage', 'volumeClaimTemplate'];
  if (draft.at(...template) && !draft.at(...template, 'spec', 'resources', 'requests')) {
    draft.problems.push({ path: template, message: 'set spec.resources.requests.storage, or use persistence' });
  }
}
