import { equalJson, own } from '../../kubernetes/json';
import { describeObject, identityOf } from '../../kubernetes/object';
import { healthOf } from '../../plan/health';
import type { Bundle } from '../../plan/program';
import type { Api } from '../api/api';
import { hasCode } from '../api/api-error';
import { WrongCall } from '../wrong-call';
import { isJob } from './apply';
import { findLostJob } from './lasting';
import { diffObjects } from './object-diff';
import { type PreparedRun, prepareRun } from './prepare';
import { findUses, type RunValues } from './run-values';
import { nodesOf, type RunNode, worksOf } from './tree';

// A plan that reports success must have done its work for this call. So an unfinished run resumes only while its
// finished steps can still be counted as a part of that call.

const maxIdleMs = 3600_000;

const isFinished = ({ state }: RunNode): boolean => state === 'complete';

/** The Jobs that the run has started in its unfinished steps, and whether each still runs. */
async function startedJobs(api: Api, { tree, objectOf, folder }: PreparedRun): Promise<Map<string, boolean>> {
  const keys = nodesOf(tree).flatMap(({ started = [] }) => started);
  const isRunning = async (key: string): Promise<[string, boolean]> => {
    const live = await api.get(objectOf(key));
    return [key, live !== undefined && healthOf(live, folder.health).state === 'waiting'];
  };
  return new Map(await Promise.all(keys.map(isRunning)));
}

function neverResumes({ catalog, tree }: PreparedRun): boolean {
  const bundleOf = (label?: string): Bundle => (label === undefined ? catalog.app : catalog.find(label));
  return nodesOf(tree).some(
    ({ type, bundle, name }) => type === 'plan' && own(bundleOf(bundle).plans, name)?.resume === false,
  );
}

/** Whether all that an on-demand run has left is to read the outcomes of Jobs that have ended. */
function hasEndedUnseen({ tree }: PreparedRun, jobs: ReadonlyMap<string, boolean>): boolean {
  const hasEnded = ({ work }: RunNode): boolean =>
    !work || (work.onDemand && work.apply.length > 0 && work.apply.every((key) => jobs.get(key) === false));
  const open = nodesOf(tree).filter((node) => !isFinished(node));
  return worksOf(tree).some(({ onDemand }) => onDemand) && open.every((node) => !node.approval && hasEnded(node));
}

function isStale(api: Api, { tree }: PreparedRun): boolean {
  const nodes = nodesOf(tree);
  // People take their time over an approval.
  if (nodes.some((node) => node.approval && !isFinished(node) && node.children?.every(isFinished))) return false;
  const last = nodes.reduce(
    (latest, { startedAt = '', endedAt = startedAt }) => (endedAt > latest ? endedAt : latest),
    '',
  );
  return api.transport.serverNow() - Date.parse(last) > maxIdleMs;
}

/** An object that is no longer as a finished step has left it, and that no other step would put right. */
async function findUndone(api: Api, { tree, objectOf }: PreparedRun): Promise<string | undefined> {
  const lastWords = new Map<string, { key: string; deletes: boolean; node: RunNode }>();
  for (const node of nodesOf(tree)) {
    const { apply = [], delete: doomed = [] } = node.work ?? {};
    for (const key of [...apply, ...doomed])
      lastWords.set(identityOf(objectOf(key)), { key, deletes: doomed.includes(key), node });
  }
  const look = async ({ key, deletes }: { key: string; deletes: boolean }): Promise<string[]> => {
    const object = objectOf(key);
    if (isJob(object) && !deletes) return [];
    const live = await api.get(object);
    if (deletes || !live) return deletes === !live ? [] : [describeObject(object)];
    const applied = await api.apply(object, { dryRun: true, force: true }).catch((error: unknown) => {
      if (!hasCode(error, 400, 403, 422)) throw error;
      return object;
    });
    return diffObjects(live, applied).length > 0 ? [describeObject(object)] : [];
  };
  const finished = [...lastWords.values()].filter(({ node }) => isFinished(node));
  return (await Promise.all(finished.map(look))).flat()[0];
}

async function whyAfresh(api: Api, run: PreparedRun): Promise<string | undefined> {
  if (neverResumes(run)) return 'this plan does all its work for each call';
  const jobs = await startedJobs(api, run);
  if (hasEndedUnseen(run, jobs)) return 'it has no work left for this call';
  if (![...jobs.values()].includes(true) && isStale(api, run)) return 'it stopped more than an hour ago';
  const lost = await findLostJob(api, run);
  if (lost) return `${lost} has failed or is gone`;
  const undone = await findUndone(api, run);
  return undone && `${undone} has changed since`;
}

/** A value that the call leaves out carries over only where it has no default that the caller could have meant. */
function checkSameValues(
  { catalog, tree, folder, target, values }: PreparedRun,
  given: RunValues,
  asked: boolean,
): void {
  const uses = findUses(catalog, tree, (key) => folder.objects.get(key)?.object ?? { apiVersion: '', kind: '' });
  const defaults = [...uses.values()]
    .flatMap((parameters) => [...parameters])
    .filter(([, { value, required }]) => value !== undefined || required === false)
    .map(([name, { value = '' }]) => [name, String(value)]);
  const earlier = { ...Object.fromEntries(defaults), ...values } as RunValues;
  if (equalJson({ ...earlier, ...(!asked && Object.fromEntries(defaults)), ...given }, earlier)) return;
  const flags = Object.entries(values).map(([name, value]) => `--param ${name}=${value}`);
  throw new WrongCall(
    `an unfinished run of ${target.plan} has other values (${flags.join(' ') || 'the defaults'}); give the same ones to resume it, or pass --restart`,
  );
}

/**
 * The run as this call may go on with it, or a fresh one in its place. `given` has the call's own values, and `asked`
 * says that it was told to resume.
 */
export async function checkResumption(
  api: Api,
  run: PreparedRun,
  given: RunValues,
  asked: boolean,
): Promise<PreparedRun> {
  if (!run.resumes) {
    if (!asked) return run;
    throw new WrongCall(`--resume: no unfinished run of ${run.target.plan} has these steps and objects; leave it out`);
  }
  const reason = asked ? undefined : await whyAfresh(api, run);
  if (reason === undefined) {
    checkSameValues(run, given, asked);
    return run;
  }
  const givesUp = `The run that started at ${run.tree.startedAt ?? 'an earlier time'} is unfinished, but ${reason}, so the plan starts afresh; --resume goes on with that run.`;
  return prepareRun({ ...run, values: given, restart: true, givesUp }, run.snapshot);
}
