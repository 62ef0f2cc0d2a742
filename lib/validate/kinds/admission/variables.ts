import { type CelType, celType, objectType } from '../../cel/types';
import type { Variables } from '../expression';

const [text, int, time, dyn] = [celType('string'), celType('int'), celType('timestamp'), celType('dyn')];

function texts(...names: string[]): Record<string, CelType> {
  return Object.fromEntries(names.map((name) => [name, text]));
}

function requestType(): CelType {
  const kind = objectType(texts('group', 'version', 'kind'));
  const resource = objectType(texts('group', 'version', 'resource'));
  const groups = celType('list', text);
  return objectType({
    ...texts('subResource', 'requestSubResource', 'name', 'namespace', 'operation'),
    kind,
    resource,
    requestKind: kind,
    requestResource: resource,
    userInfo: objectType({ ...texts('username', 'uid'), groups, extra: celType('map', text, groups) }),
    dryRun: celType('bool'),
    options: dyn,
  });
}

function namespaceType(): CelType {
  const [labels, finalizers] = [celType('map', text, text), celType('list', text)];
  const condition = objectType({ ...texts('status', 'type', 'message', 'reason'), lastTransitionTime: time });
  return objectType({
    metadata: objectType({
      // The server does spell UID in capitals.
      ...texts('name', 'generateName', 'namespace', 'UID', 'resourceVersion'),
      labels,
      annotations: labels,
      finalizers,
      creationTimestamp: time,
      deletionTimestamp: time,
      deletionGracePeriodSeconds: int,
      generation: int,
    }),
    spec: objectType({ finalizers }),
    status: objectType({ conditions: celType('list', condition), phase: text }),
  });
}

/** What the expressions of webhooks and policies can read. The objects' own fields have no known types. */
export function admissionVariables(hasParams: boolean): Variables {
  return {
    object: dyn,
    oldObject: dyn,
    request: requestType(),
    namespaceObject: namespaceType(),
    authorizer: celType('authorizer'),
    'authorizer.requestResource': celType('resourceCheck'),
    ...(hasParams && { params: dyn }),
  };
}

const plainTypes = new Set([
  'any',
  'bool',
  'bytes',
  'double',
  'duration',
  'int',
  'null',
  'string',
  'timestamp',
  'uint',
]);

/** The type that a policy's variable has for later expressions: all but plain data becomes dyn. */
export function asVariable({ name, parameters }: CelType): CelType {
  if (name === 'list' || name === 'map') return celType(name, ...parameters.map(asVariable));
  return plainTypes.has(name) ? celType(name) : dyn;
}
