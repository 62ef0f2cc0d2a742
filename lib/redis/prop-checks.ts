import { identityKeys } from '../bundle/props';
import { valueAt } from '../kubernetes/field-path';
import { isRecord } from '../kubernetes/json';
import { dataKey } from '../kubernetes/names';
import {
  anything,
  type Check,
  concealed,
  type Fields,
  mapOf,
  objectOf,
  oneOf,
  or,
  orFlag,
  passedOn,
  refused,
  satisfying,
  volumeSize,
  wholeNumber,
} from '../props/checks';
import { shownKey } from '../props/shown-key';
import { checkAuth, requiredAuth, schedulingFields, secretName } from '../store/props';
import { wordsOf } from '../store/settings/words';

// What the CRDs' schemas can check is passed on to them. Values are concealed where a password may have been put.

const secretFile = concealed(
  satisfying(
    (value) => value === null || dataKey.test(value as string),
    "give a key of the Secret, such as tls.crt, and not the file's path or content",
  ),
);

const operatorChoices = 'give a RedisOperator, or RedisOperator.installed() for one installed elsewhere';

const tlsFiles = { ca: or(false, secretFile), cert: secretFile, key: secretFile };

export const commonChecks: Fields = {
  ...passedOn([...identityKeys, 'labels', 'annotations', 'image', 'resources', 'probes', 'kubernetesConfig', 'env']),
  ...passedOn([
    'podSecurityContext',
    'priorityClassName',
    'serviceAccountName',
    'initContainer',
    'sidecars',
    'containers',
  ]),
  operator: concealed(
    satisfying((value) => typeof valueAt(value, ['redisOperatorVersion']) === 'string', operatorChoices),
  ),
  auth: concealed(checkAuth),
  tls: or(
    false,
    objectOf(
      { secretName: concealed(secretName), ...tlsFiles, ...passedOn(['items', 'defaultMode', 'optional']) },
      'secretName',
    ),
  ),
  exporter: orFlag(satisfying((value) => value === null || isRecord(value), 'use true, false or an object')),
  hostPort: wholeNumber(1, 65535),
  scheduling: objectOf(schedulingFields),
  // Fields of the spec, and props of a ValkeyCluster, that have another name here.
  TLS: refused('use tls'),
  redisExporter: refused('use exporter'),
  readinessProbe: refused('use probes.readiness'),
  livenessProbe: refused('use probes.liveness'),
  shards: refused('use a RedisCluster'),
  replicas: refused('use clusterSize, which counts every pod'),
};

export const requiredProps = {
  operator: { standIn: {}, advice: operatorChoices },
  auth: requiredAuth,
};

export const podDisruptionBudget = objectOf({
  mode: oneOf('Cluster', 'Disabled'),
  ...passedOn(['enabled', 'minAvailable', 'maxUnavailable']),
});

const setting = satisfying(
  (value) => /^(string|number|boolean)$/.test(typeof value) && wordsOf(String(value)) !== undefined,
  'use a number, a boolean, or text as in redis.conf, with every quote closed',
);

const namedSetting: Check = (path, value) => {
  const key = String(path.at(-1));
  if (/^[a-z][\w.-]*$/i.test(key)) return setting(path, value);
  return [{ path: path.with(-1, shownKey(key)), message: "each key is one setting's name" }];
};

export const dataChecks: Fields = {
  config: concealed(mapOf(anything, namedSetting)),
  ...passedOn(['storage', 'acl', 'redisConfig']),
  persistence: or(false, objectOf({ size: volumeSize, storageClassName: anything }, 'size')),
};
