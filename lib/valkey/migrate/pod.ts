import type { EnvVar } from '../../kubernetes/types';
import { nameOf } from '../../pod/references';
import { passwordSecretOf } from '../../store/props';
import { fromSecret, literal, type JobStore, type PodPart, storeJobPod, variables } from '../backup/pod';
import { clientPort } from '../connection';
import type { Labels } from '../server/layout';
import type { ValkeyMigration } from './props';

const sentinelPort = 26379;
const tlsMount = { name: 'source-tls', mountPath: '/source-tls', readOnly: true };

/** Of the Job and its ConfigMap. */
export const migrationName = (store: string): string => `${store}-migrate`;

export function migrationLabels({ name, props }: JobStore): Labels {
  return { ...props.labels, 'app.kubernetes.io/name': 'valkey-migrate', 'app.kubernetes.io/part-of': name };
}

function login(prefix: string, { auth = 'none', user }: Pick<ValkeyMigration, 'auth' | 'user'>): EnvVar[] {
  const secret = passwordSecretOf(auth);
  return [
    ...variables({ [`${prefix}_USER`]: literal(user) }),
    ...(secret ? [fromSecret(`${prefix}_PASSWORD`, secret.name, secret.key)] : []),
  ];
}

function sourcePart(source: ValkeyMigration): PodPart {
  const { host, sentinel, port = sentinel ? sentinelPort : clientPort, tls } = source;
  const sentinelLogin = sentinel?.auth ? sentinel : { auth: source.auth, user: sentinel?.user ?? source.user };
  return {
    env: [
      ...variables({ SOURCE_HOST: host, SOURCE_PORT: port, SOURCE_TLS_DIR: tls && tlsMount.mountPath }),
      ...login('SOURCE', source),
      ...variables({ SENTINEL_PRIMARY: literal(sentinel?.primaryName) }),
      ...(sentinel ? login('SENTINEL', sentinelLogin) : []),
    ],
    ...(tls && {
      volumes: [{ name: tlsMount.name, secret: { secretName: nameOf(tls.secretName) } }],
      mounts: [tlsMount],
    }),
  };
}

export function migrationPod(
  store: JobStore,
  source: ValkeyMigration,
  settings: Readonly<Record<string, string>>,
): ReturnType<typeof storeJobPod> {
  const { follow = false, resources, podTemplate } = source;
  return storeJobPod(store, {
    container: 'migrate',
    labels: migrationLabels(store),
    scripts: migrationName(store.name),
    script: 'migrate',
    settings: { ...settings, FOLLOW: String(follow) },
    user: source.targetUser,
    part: sourcePart(source),
    ...(follow && {
      readinessProbe: { exec: { command: ['test', '-e', '/work/following'] }, periodSeconds: 2, timeoutSeconds: 5 },
    }),
    customization: { resources, podTemplate },
  });
}
