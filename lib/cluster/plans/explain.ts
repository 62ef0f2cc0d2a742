import { stripVTControlCharacters } from 'node:util';
import { valueAt } from '../../kubernetes/field-path';
import { groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import type { Event, LabelSelector, Pod } from '../../kubernetes/types';
import { podTrouble, runsOnce } from '../../plan/health-pod';
import { type Api, reference } from '../api/api';

/** Words for a person, and lines from a log. */
export interface Explanation {
  readonly text?: string;
  readonly logLines?: readonly string[];
}

const logLineCount = 5;

/** Text from a pod, made safe for a terminal and small enough for the state. */
export function tidy(text: string, limit = 500): string {
  const plain = stripVTControlCharacters(text)
    .replace(/(?!\n)\p{Cc}/gu, ' ')
    .trim();
  return plain.length > limit ? `${plain.slice(0, limit)}…` : plain;
}

export function selectorText({ matchLabels = {}, matchExpressions = [] }: LabelSelector): string {
  const terms = matchExpressions.map(({ key, operator, values = [] }) => {
    if (operator === 'Exists' || operator === 'DoesNotExist') return operator === 'Exists' ? key : `!${key}`;
    return `${key} ${operator.toLowerCase()} (${values.join(',')})`;
  });
  return [...Object.entries(matchLabels).map(([key, value]) => `${key}=${value}`), ...terms].join(',');
}

/** Newest first. */
export async function podsOf(api: Api, object: KubernetesObject): Promise<Pod[]> {
  if (groupKindOf(object) === '/Pod') return [object as Pod];
  const selector = valueAt(object, ['spec', 'selector']) as LabelSelector | undefined;
  const labelSelector = selector && tryFindPodTemplate(object) && selectorText(selector);
  if (!labelSelector) return [];
  const pods = await api.list<Pod>(reference('v1', 'Pod', object.metadata?.namespace), { labelSelector });
  const createdAt = (pod: Pod): string => pod.metadata?.creationTimestamp ?? '';
  return pods.sort((left, right) => createdAt(right).localeCompare(createdAt(left)));
}

async function lastWarning(api: Api, { metadata }: Pod | KubernetesObject): Promise<string | undefined> {
  const fieldSelector = `involvedObject.uid=${metadata?.uid},type=Warning`;
  const events = await api.list<Event>(reference('v1', 'Event', metadata?.namespace ?? 'default'), { fieldSelector });
  const timeOf = (event: Event): string =>
    event.series?.lastObservedTime ?? event.lastTimestamp ?? event.eventTime ?? '';
  // The pod's own status says these, and more recently.
  const news = events.filter(({ reason }) => reason !== 'FailedScheduling' && reason !== 'BackOff');
  return news
    .sort((left, right) => timeOf(left).localeCompare(timeOf(right)))
    .at(-1)
    ?.message?.trim();
}

/** Whether an event's message tells more than `reason`, which comes from the pod's status. */
function addsTo(reason: string, { status }: Pod, warning: string): boolean {
  // The kubelet reports a container that it cannot create both as its state and as an event.
  if (reason.includes(warning.replace(/^Error: /, ''))) return false;
  // Readiness ends no container, so it explains nothing once they have all ended.
  return (
    !warning.startsWith('Readiness probe ') || (status?.containerStatuses ?? []).some(({ state }) => state?.running)
  );
}

async function logTail(api: Api, pod: Pod, container: string | undefined): Promise<string[]> {
  const { namespace, name } = pod.metadata ?? {};
  const path = `/api/v1/namespaces/${namespace}/pods/${name}/log`;
  const query = {
    container: container ?? pod.spec?.containers[0]?.name,
    tailLines: String(logLineCount),
    limitBytes: '65536',
  };
  const text = await api.text({ method: 'GET', path, query }).catch(() => '');
  return text
    .split('\n')
    .map((line) => tidy(line))
    .filter((line) => line !== '');
}

function terminationMessages({ status }: Pod): string | undefined {
  const statuses = [...(status?.initContainerStatuses ?? []), ...(status?.containerStatuses ?? [])];
  return statuses.flatMap(({ state }) => state?.terminated?.message?.trim() || []).join('\n') || undefined;
}

async function findCause(api: Api, live: KubernetesObject, showsOutput: boolean): Promise<Explanation> {
  const pods = await podsOf(api, live);
  const isStopping = (pod: Pod): boolean => pod.metadata?.deletionTimestamp !== undefined;
  const pod =
    pods.find((each) => podTrouble(each) && !isStopping(each)) ??
    pods.find((each) => podTrouble(each) ?? runsOnce(each));
  if (!pod) return { text: pods.length === 0 ? await lastWarning(api, live) : undefined };
  const trouble = podTrouble(pod);
  const [warning, logLines] = await Promise.all([
    trouble && lastWarning(api, pod).catch(() => undefined),
    showsOutput && (runsOnce(pod) || trouble?.crashed) ? logTail(api, pod, trouble?.container) : undefined,
  ]);
  const fault = trouble && pod !== live ? `pod ${pod.metadata?.name}: ${trouble.reason}` : undefined;
  const news = trouble && warning && addsTo(trouble.reason, pod, warning) ? warning : undefined;
  const text = [fault, news, showsOutput && terminationMessages(pod)].filter(Boolean).join('; ');
  return { text: text || undefined, logLines };
}

/** Why an object is not healthy. It is only an aid, so what cannot be read is left out. */
export function explainTrouble(api: Api, live: KubernetesObject, showsOutput = true): Promise<Explanation> {
  return findCause(api.with({ retrySeconds: 0 }), live, showsOutput).catch(() => ({}));
}

/** What a finished Job or Pod has to say: its termination message, or else the end of its log. */
export async function outputOf(patientApi: Api, live: KubernetesObject): Promise<Explanation> {
  const api = patientApi.with({ retrySeconds: 3 });
  const pod = (await podsOf(api, live).catch(() => [])).find(({ status }) => status?.phase === 'Succeeded');
  if (!pod) return {};
  const text = terminationMessages(pod);
  return text ? { text } : { logLines: await logTail(api, pod, undefined) };
}
