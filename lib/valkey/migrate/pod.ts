import type { EnvVar } from '../../kubernetes/types';
import { nameOf } from '../../pod/references';
import { passwordSecretOf } from '../../store/props';
import { clientPort } from '../connection';
import { fromSecret, type JobStore, literal, type PodPart, storeJobPod, variables } from '../jobs/pod';
import type { ValkeyMigration } from './props';

const sentinelPort = 26379;
const tlsMount = { name: 'source-tls', mountPath: '/source-tls', readOnly: true };

/** Of the Job and its ConfigMap. */
export const migrationName = (store: string): string => `${store}-migrate`;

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
    name: 'migrate',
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
