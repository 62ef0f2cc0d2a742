import type { KubernetesObject } from '../../kubernetes/object';
import { listSome } from '../../kubernetes/problem';
import type { CronJob, Job, Pod, StatefulSet } from '../../kubernetes/types';
import { backupName } from '../../valkey/backup/pod';
import {
  configMapName,
  instanceLabels,
  type Labels,
  podCli,
  serverContainer,
  serverLabels,
} from '../../valkey/server/layout';
import { type Api, reference } from '../api/api';
import { hasCode, ignoring } from '../api/api-error';
import { selectorText, tidy } from '../plans/explain';
import { tryStoreOf } from '../releases/stores';
import { WrongCall } from '../wrong-call';
import { agentQuestions, askPod, componentOf, linesOf } from './ask-pod';
import { type LastBackup, lastBackupOf } from './last-backup';
import { type Member, memberOf, type ServerAnswer } from './members';
import { isReady } from './onto-claims';
import { hasPasswords, passwordSourcesOf } from './passwords';
import { withoutSetAdvice } from './remake';
import { tryLiveSettingsOf } from './settings';

export interface StoreName {
  readonly namespace: string;
  readonly name: string;
}

export interface StoreStatus extends StoreName {
  readonly members: readonly Member[];
  /** Missing if the store takes no backups. */
  readonly backup?: LastBackup;
  /** What is wrong, or not yet as the ConfigMap and the Secrets say. */
  readonly problems: readonly string[];
  /** What could not be looked at, for lack of a right. */
  readonly unchecked: readonly string[];
}

const serverQuestions = {
  info: `timeout 10 ${podCli} INFO 2>&1`,
  nodes: `timeout 10 ${podCli} CLUSTER NODES`,
};

type Answer = Record<keyof typeof agentQuestions, string> & Partial<Record<keyof typeof serverQuestions, string>>;

interface Asked {
  readonly pod: Pod;
  readonly answer: Answer | string;
}

const instanceLabel = 'app.kubernetes.io/instance';

const nameOf = ({ metadata }: Pod): string => metadata?.name ?? '';
const byName = (one: string, other: string): number => one.localeCompare(other, 'en', { numeric: true });

export interface Servers {
  readonly sets: readonly KubernetesObject[];
  /** A sentence on the pods that have no StatefulSet, as after a change of the claims that was cut short. */
  readonly orphans?: string;
}

/** Throws if the store has no servers. */
export async function findServers(api: Api, { namespace, name }: StoreName): Promise<Servers> {
  // Argo CD may overwrite the instance label of a StatefulSet, but not that of its selector or its pods.
  const { [instanceLabel]: _, ...ofAnyStore } = serverLabels(name);
  const list = <T extends KubernetesObject | Pod>(
    apiVersion: string,
    kind: string,
    matchLabels: Labels,
  ): Promise<T[]> =>
    api.list<T>(reference(apiVersion, kind, namespace), { labelSelector: selectorText({ matchLabels }) });
  const [allSets, pods = []] = await Promise.all([
    list<KubernetesObject>('apps/v1', 'StatefulSet', ofAnyStore),
    list<Pod>('v1', 'Pod', serverLabels(name)).catch(ignoring(403)),
  ]);
  const sets = allSets.filter((set) => (set as StatefulSet).spec?.selector?.matchLabels?.[instanceLabel] === name);
  const alone = pods
    .filter(({ metadata }) => !metadata?.deletionTimestamp && !metadata?.ownerReferences?.length)
    .map(nameOf)
    .filter((pod) => !sets.some(({ metadata }) => metadata?.name === pod.replace(/-\d+$/, '')));
  if (alone.length > 0) return { sets, orphans: `no StatefulSet looks after ${listSome(alone)}; ${withoutSetAdvice}` };
  if (sets.length > 0) return { sets };
  throw new WrongCall(
    `the namespace ${namespace} has no Valkey named ${name} that runs without an operator; check the name and --namespace`,
  );
}

function serverAnswerOf({ pod, answer }: Asked): ServerAnswer {
  const { info = '', nodes } = typeof answer === 'string' ? { info: answer, nodes: undefined } : answer;
  return { pod: nameOf(pod), node: pod.spec?.nodeName, ip: pod.status?.podIP, ready: isReady(pod), info, nodes };
}

function missingPods(sets: readonly KubernetesObject[], pods: readonly Pod[]): ServerAnswer[] {
  const names = (sets as readonly StatefulSet[]).flatMap(({ metadata, spec }) =>
    Array.from({ length: spec?.replicas ?? 1 }, (_, member) => `${metadata?.name}-${member}`),
  );
  const present = new Set(pods.map(nameOf));
  return names.filter((pod) => !present.has(pod)).map((pod) => ({ pod, ready: false, info: 'there is no such pod' }));
}

/** One sentence for the pods whose agent has answered so. */
function about(asked: readonly Asked[], holds: (answer: Answer, pod: Pod) => boolean, words: string): string[] {
  const pods = asked.filter(({ pod, answer }) => typeof answer !== 'string' && answer.follows && holds(answer, pod));
  return pods.length > 0 ? [`${words} ${listSome(pods.map(({ pod }) => nameOf(pod)))}`] : [];
}

async function settingProblems(api: Api, { namespace, name }: StoreName, servers: readonly Asked[]): Promise<string[]> {
  const wanted = tryLiveSettingsOf(await api.get(reference('v1', 'ConfigMap', namespace, configMapName(name))));
  const refusals = new Set(
    servers.flatMap(({ answer }) => (typeof answer === 'string' ? [] : linesOf(answer.refused))),
  );
  return [
    ...about(servers, ({ settings }) => wanted !== undefined && settings !== wanted, 'the settings have yet to reach'),
    ...[...refusals].flatMap((line) =>
      about(servers, ({ refused }) => linesOf(refused).includes(line), `${tidy(line)}; this is refused by`),
    ),
  ];
}

async function passwordProblems(api: Api, { namespace }: StoreName, asked: readonly Asked[]): Promise<string[]> {
  const names = new Set(asked.flatMap(({ pod }) => passwordSourcesOf(pod).map(({ name }) => name)));
  const read = [...names].map(
    async (name) => [name, await api.get(reference('v1', 'Secret', namespace, name))] as const,
  );
  const secrets = new Map(await Promise.all(read));
  const words = 'the passwords in the Secrets have yet to reach';
  return about(asked, ({ passwords }, pod) => !hasPasswords(pod, passwords, secrets), words);
}

async function readBackup(api: Api, { namespace, name }: StoreName): Promise<LastBackup | undefined> {
  if (!(await api.get(reference('v1', 'ConfigMap', namespace, backupName(name))))) return undefined;
  const labelSelector = `app.kubernetes.io/name=valkey-backup,app.kubernetes.io/part-of=${name}`;
  const jobs = await api.list<Job>(reference('batch/v1', 'Job', namespace), { labelSelector });
  return lastBackupOf(
    name,
    jobs,
    await api.get<CronJob>(reference('batch/v1', 'CronJob', namespace, backupName(name))),
  );
}

/** Asks every pod of a store, and changes nothing. */
export async function readStatus(api: Api, store: StoreName): Promise<StoreStatus> {
  const { namespace, name } = store;
  const { sets, orphans } = await findServers(api, store);
  const labelSelector = selectorText({ matchLabels: instanceLabels(name) });
  const pods = (await api.list<Pod>(reference('v1', 'Pod', namespace), { labelSelector }))
    .filter((pod) => tryStoreOf(pod as KubernetesObject) !== undefined)
    .sort((one, other) => byName(nameOf(one), nameOf(other)));
  const isServer = (pod: Pod): boolean => componentOf(pod) === serverContainer;
  const asked = await Promise.all(
    pods.map(async (pod): Promise<Asked> => {
      const questions = isServer(pod) ? { ...agentQuestions, ...serverQuestions } : agentQuestions;
      return { pod, answer: await askPod(api, pod, questions) };
    }),
  );
  const servers = asked.filter(({ pod }) => isServer(pod));
  const answers = [...servers.map(serverAnswerOf), ...missingPods(sets, pods)].sort((one, other) =>
    byName(one.pod, other.pod),
  );
  const members = answers.map((answer) => memberOf(answer, answers));

  const unchecked: string[] = [];
  const ifAllowed = <T>(what: string, look: Promise<T>): Promise<T | undefined> =>
    look.catch((error: unknown) => {
      if (!hasCode(error, 403)) throw error;
      unchecked.push(`${what}: ${error.message}`);
      return undefined;
    });
  const backup = await ifAllowed('backups', readBackup(api, store));
  const silent = [
    ...answers.filter((_, at) => !members[at]?.role).map(({ pod, info }) => [pod, info]),
    ...asked.flatMap(({ pod, answer }) =>
      !isServer(pod) && typeof answer === 'string' ? [[nameOf(pod), answer]] : [],
    ),
  ];
  const unready = pods.filter((pod) => !isReady(pod)).map(nameOf);
  const problems = [
    ...(orphans ? [orphans] : []),
    ...silent.map(([pod, why]) => `${pod} does not answer: ${tidy(why || 'its server is silent')}`),
    ...(unready.length > 0 ? [`not ready: ${listSome(unready)}`] : []),
    ...((await ifAllowed('settings', settingProblems(api, store, servers))) ?? []),
    ...((await ifAllowed('passwords', passwordProblems(api, store, asked))) ?? []),
    ...(backup?.failedAt ? ['the last backup has failed'] : []),
  ];
  return { namespace, name, members, backup, problems, unchecked };
}
