// CEL for the mutator. Letters changed at random give only syntax errors, so these edits work on whole tokens.
import type { FieldPath } from '../../../lib/kubernetes/field-path';

/** Each is valid in some place: a policy, a webhook's condition, a device selector or a CRD. */
export const expressions = [
  "object.metadata.name.startsWith('web') && !has(object.spec.paused)",
  "object.spec.containers.all(c, c.image.matches('^registry[.]example[.]com/'))",
  "object.metadata.?labels['team'].orValue('') in ['shop', 'batch']",
  'oldObject == null || object.spec.replicas >= oldObject.spec.replicas',
  "request.operation == 'CREATE' ? request.userInfo.username != 'admin' : request.dryRun",
  "request.userInfo.groups.exists(group, group.endsWith(':masters'))",
  "request.resource.group + '/' + request.kind.kind",
  "size(request.userInfo.extra['scopes']) > 0",
  "namespaceObject.metadata.labels['team'].lowerAscii() == 'shop'",
  "namespaceObject.metadata.creationTimestamp + duration('1h') < timestamp('2025-01-01T00:00:00Z')",
  "authorizer.group('apps').resource('deployments').check('create').allowed()",
  "authorizer.requestResource.check('delete').reason()",
  'variables.replicas <= int(params.data.most)',
  "'%s has %d'.format([request.name, size(request.namespace)])",
  "quantity(object.spec.size).isLessThan(quantity('1Gi'))",
  "cidr('10.0.0.0/8').containsIP(object.spec.clusterIP) || url(object.spec.to).getHost() == 'example.com'",
  "request.name.split('-').map(part, size(part)).sum() < 10",
  "sets.contains(request.userInfo.groups, ['shop']) && {'a': 1}.all(key, value, value > 0)",
  "request.dryRun ? 'dry' : null",
  "device.driver == 'gpu.example.com' && device.attributes['gpu.example.com'].cores > 8",
  "cel.bind(gpu, device.attributes['gpu.example.com'], gpu.model in ['a1', 'a2'] && has(gpu.ecc))",
  "device.capacity['gpu.example.com'].memory.isGreaterThan(quantity('8Gi'))",
  "device.attributes['gpu.example.com'].firmware.compareTo(semver('1.2.3')) >= 0",
  "device.attributes['gpu.example.com'].ecc",
  "device.attributes.exists(domain, domain.contains('gpu'))",
  "self.size > 1 || self.tags.exists(tag, tag == 'small')",
];

// prettier-ignore
const tokens = [
  '', '1', '1.5', '1u', "'a'", "'('", 'true', 'null', '[]', '{}', '==', '<', '+', '&&', 'in', '!', '.', '.?', '(', ')', ',',
  'object', 'oldObject', 'request', 'params', 'variables', 'authorizer', 'namespaceObject', 'device', 'self', 'name',
  'size', 'has', 'string', 'int', 'dyn', 'all', 'map', 'contains', 'matches', 'join', 'sort', 'unknown',
];

const wrappers = ['!($)', 'size($)', 'string($)', 'dyn($)', '[$]', '($) == true', '($) + 1', 'has($)', '($).name'];

export function holdsExpression(path: FieldPath) {
  return /^(expression|\w+Expression|rule)$/.test(String(path.at(-1)));
}

export function editExpression(expression: string, pick: <T>(choices: readonly T[]) => T) {
  const parts = expression.match(/'[^']*'|\w+|[=!<>&|]+|\s+|./gs) ?? [''];
  const at = pick([...parts.keys()].filter((index) => parts[index].trim() !== '')) ?? 0;
  const isWord = (token: string) => /^[\w'[{]/.test(token);
  const replaced = (token: string) => parts.with(at, token).join('');
  return pick([
    replaced(pick(tokens)),
    replaced(pick(tokens.filter((token) => isWord(token) === isWord(parts[at])))),
    replaced(pick(parts.filter((token) => isWord(token) === isWord(parts[at])))),
    parts.slice(0, at + 1).join(''),
    pick(wrappers).replace('$', () => expression),
  ]);
}
