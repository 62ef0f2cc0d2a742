import type { Construct } from 'constructs';
import { addReview } from '../../construct/declare';
import { valueAt } from '../../kubernetes/field-path';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Problem } from '../../kubernetes/problem';
import { nameOf } from '../../pod/references';
import { judgeAcl, lacksSlotMap, maySyncSlots } from '../../store/settings/acl';
import { type CertificateNeeds, checkCertificates } from '../../store/settings/certificate';
import { type Setting, tryServerPod } from '../../store/settings/pod';
import { serverIn, type StoreServer } from '../../store/settings/server';
import { checkSetting } from '../../store/settings/setting';
import { configText, wordsOf } from '../../store/settings/words';
import type { SharedValkeyProps } from '../props';
import { serverContainer } from '../server/layout';
import { defaultServerImage } from '../settings';
import { type Right, rightsOf, usersWithDefault, type ValkeyUser } from '../users';

interface Mode {
  readonly isSharded: boolean;
  /** The operator takes all channels from a user before it gives it some. */
  readonly resetsChannels?: boolean;
  /** The host names that the certificate of `tls` must have. */
  readonly certificateNames: CertificateNeeds['names'];
}

type Props = Pick<SharedValkeyProps, 'auth' | 'config' | 'users' | 'tls'>;

function settingsOf({ config = {} }: Props): Setting[] {
  return Object.entries(config).flatMap(([key, value]) => {
    const name = key.toLowerCase();
    if (value === undefined) return [];
    return { name, words: wordsOf(configText(value)) ?? [], path: ['config', key], value };
  });
}

function checkUser(
  server: StoreServer,
  user: ValkeyUser,
  index: number,
  mode: Mode,
  hasAllChannels: boolean,
): Problem[] {
  const rights = rightsOf(user);
  const rules = rights.map(({ rule }) => rule);
  const isReset = mode.resetsChannels && user.channels?.patterns?.length;
  const remarks = judgeAcl(server, rules, hasAllChannels && !isReset).map(({ severity, message, at = 0 }): Problem => {
    const { rule, path } = rights[at] as Right;
    // The shape of `permissions` leaves no rule that holds a password.
    const isOfMany = path[0] === 'permissions';
    const place = isOfMany ? { message: `at '${rule}', ${message}` } : { value: valueAt(user, path), message };
    return { severity, rule: 'store-acl', path: ['users', index, ...path], ...place };
  });
  if (remarks.length > 0 || !mode.isSharded || user.enabled === false || !lacksSlotMap(server, rules)) return remarks;
  const message = `'${user.name}' may not ask which server has a key, so a cluster client cannot connect as this user; allow cluster|slots and cluster|shards`;
  return [{ severity: 'warning', rule: 'valkey-no-slot-map', path: ['users', index], message }];
}

/** This one release takes the target's answers to a move as commands of `default`: valkey-io/valkey#2783. */
function checkSlotMoves(server: StoreServer, { auth, users = [] }: Props): Problem[] {
  const index = users.findIndex(({ name }) => name === 'default');
  if (server.name !== 'Valkey 9.0.0' || index < 0) return [];
  const rules = rightsOf(usersWithDefault(auth, users)[index] as ValkeyUser).map(({ rule }) => rule);
  if (maySyncSlots(server, rules)) return [];
  const message = `Valkey 9.0.0 cannot move slots unless 'default' may run cluster|syncslots, so a change of shards would never finish; set image to 9.0.1 or later, such as '${defaultServerImage}'`;
  return [{ rule: 'valkey-slots-cannot-move', path: ['users', index], message }];
}

function checkSettings(props: Props, mode: Mode, objects: readonly KubernetesObject[]): Problem[] {
  const { users = [] } = props;
  const settings = settingsOf(props);
  const [pod] = objects.flatMap((object) => tryServerPod(object, serverContainer) ?? []);
  if (!pod) return [];
  const valueOf = (name: string): string | undefined => settings.find((each) => each.name === name)?.words[0];
  const { image, command, args } = pod.container;
  const hasModules = valueOf('loadmodule') !== undefined || /--loadmodule/.test(JSON.stringify([command, args]));
  const server = serverIn(image, 'valkey', hasModules);
  const hasAllChannels = valueOf('acl-pubsub-default')?.toLowerCase() === 'allchannels';
  return [
    ...settings.flatMap((setting) => checkSetting(server, setting, pod)),
    ...users.flatMap((user, index) => checkUser(server, user, index, mode, hasAllChannels)),
    ...(mode.isSharded ? checkSlotMoves(server, props) : []),
  ];
}

/**
 * Has `config`, `users` and `tls` held to the server that the pods will run, and to the app's Certificates, once all
 * patches are in. It takes props that have passed the shared checks.
 */
export function reviewSettings(store: Construct & { readonly namespace: string }, props: Props, mode: Mode): void {
  const { config, users, tls } = props;
  if (config ?? users) addReview(store, ({ own }) => checkSettings(props, mode, own));
  if (!tls) return;
  const needs = {
    namespace: store.namespace,
    secretName: nameOf(tls.secretName),
    names: mode.certificateNames,
    isAlsoClient: true,
  };
  addReview(store, (surroundings) => checkCertificates(needs, surroundings));
}
