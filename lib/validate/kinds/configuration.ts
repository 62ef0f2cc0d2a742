import { isRecord, own } from '../../kubernetes/json';
import { dataKey } from '../../kubernetes/names';
import type { ConfigMap, Secret } from '../../kubernetes/types';
import { required } from './expect';
import type { Field } from './field';

type Entry = Field<string> & { readonly key: string };

const maxBytes = 1024 * 1024;

const dockerKeys = new Map([
  ['kubernetes.io/dockercfg', '.dockercfg'],
  ['kubernetes.io/dockerconfigjson', '.dockerconfigjson'],
]);

/** Checks the keys and the total size of values, in plain text and in base64. */
function checkData(owner: Field, plain: readonly Entry[], encoded: readonly Entry[]): void {
  for (const entry of [...plain, ...encoded]) {
    if (!dataKey.test(entry.key))
      entry.refuse('invalid-name', 'the key cannot be the name of a file', `use ${dataKey.description}`);
  }
  let bytes = 0;
  for (const { value = '' } of plain) bytes += Buffer.byteLength(value);
  for (const { value = '' } of encoded) bytes += Buffer.byteLength(value.replace(/[\r\n]/g, ''), 'base64');
  if (bytes > maxBytes)
    owner.refuse(
      'too-large',
      `the values take ${bytes} bytes`,
      `keep them to ${maxBytes}, or split them over several objects`,
    );
}

export function checkConfigMap(configMap: Field<ConfigMap>): void {
  const binary = configMap.get('binaryData').entries();
  checkData(configMap, configMap.get('data').entries(), binary);
  for (const entry of binary) {
    if (own(configMap.value?.data, entry.key) !== undefined)
      entry.refuse('duplicate-value', 'data has this key too', 'keep one of them');
  }
}

function isJsonObject(text: string): boolean {
  try {
    const parsed: unknown = JSON.parse(text);
    return parsed === null || isRecord(parsed);
  } catch {
    return false;
  }
}

function checkSecretType(secret: Field<Secret>): void {
  const { type = '', data, stringData } = secret.value ?? {};
  const has = (key: string): boolean => (own(stringData, key) ?? own(data, key)) !== undefined;
  const entry = (key: string): Field<string> =>
    secret.get(own(stringData, key) === undefined ? 'data' : 'stringData').get(key);
  const fix = `add it, since type is ${type}`;
  const dockerKey = dockerKeys.get(type);
  if (dockerKey && !has(dockerKey)) required(entry(dockerKey), fix);
  else if (
    dockerKey &&
    !isJsonObject(own(stringData, dockerKey) ?? Buffer.from(own(data, dockerKey) ?? '', 'base64').toString())
  ) {
    entry(dockerKey).refuse('invalid-value', 'not a JSON object', "use the content of Docker's configuration file");
  }
  if (type === 'kubernetes.io/tls') for (const key of ['tls.crt', 'tls.key']) if (!has(key)) required(entry(key), fix);
  if (type === 'kubernetes.io/basic-auth' && !has('username') && !has('password'))
    required(entry('password'), 'add username, password or both');
  if (type === 'kubernetes.io/ssh-auth') required(entry('ssh-privatekey'), fix);
  if (type === 'kubernetes.io/service-account-token') {
    required(secret.get('metadata').get('annotations').get('kubernetes.io/service-account.name'), fix);
  }
}

export function checkSecret(secret: Field<Secret>): void {
  // A key in stringData replaces the same key in data.
  const encoded = secret
    .get('data')
    .entries()
    .filter(({ key }) => own(secret.value?.stringData, key) === undefined);
  checkData(secret, secret.get('stringData').entries(), encoded);
  checkSecretType(secret);
}
