import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { distinctBy } from '../../kubernetes/distinct';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import type { Pod } from '../../kubernetes/types';
import { podTrouble } from '../../plan/health-pod';
import type { PipedFile } from '../../plan/model';
import { type Api, reference } from '../api/api';
import { hasCode } from '../api/api-error';
import { exec } from '../api/exec';
import { failWithCause, runAnnotation, send, withToken } from './apply';
import { remove } from './delete';
import { explainTrouble } from './explain';
import { type StepContext, StepFailure, waitFor } from './step-context';
import type { Work } from './tree';

const maxFileBytes = 1024 * 1024;

/** The pod with one container, its first, which only sleeps and has the init containers' volumes. */
export function readerPod(object: KubernetesObject): KubernetesObject {
  const { spec } = object as Pod;
  const { name, image, imagePullPolicy, resources, securityContext, volumeMounts = [] } = spec?.containers[0] ?? {};
  const mounts = [...volumeMounts, ...(spec?.initContainers ?? []).flatMap((each) => each.volumeMounts ?? [])];
  const reader = {
    ...{ name, image, imagePullPolicy, resources, securityContext },
    command: ['sleep', '86400'],
    volumeMounts: distinctBy(mounts, ({ mountPath }) => mountPath),
  };
  return {
    ...object,
    spec: { ...spec, containers: [reader], restartPolicy: 'Never', terminationGracePeriodSeconds: 1 },
  };
}

async function readOnce(api: Api, { metadata, spec }: Pod, path: string): Promise<Buffer> {
  const { namespace = '', name: pod = '' } = metadata ?? {};
  const cannotRead = (why: string): StepFailure =>
    new StepFailure(`Pod ${namespace}/${pod}: cannot read ${path}: ${why}`);
  const command = ['head', '-c', String(maxFileBytes + 1), '--', path];
  const container = spec?.containers[0]?.name ?? '';
  const { succeeded, output } = await exec(api, { namespace, pod, container, command }).catch((error: unknown) => {
    throw hasCode(error, 403) ? cannotRead(error.message) : error;
  });
  if (!succeeded) throw cannotRead('check that an init container writes it to a volume, and that the image has head');
  if (output.length > maxFileBytes) throw cannotRead('it is larger than the 1 MiB that an object can hold');
  return output;
}

/** The keys and values that one file gives. */
function entriesOf({ path, key, format }: PipedFile, content: Buffer): [string, Buffer][] {
  if (format !== 'env') return [[key ?? posix.basename(path), content]];
  const lines = content
    .toString()
    .replace(/^\uFEFF/, '')
    .split(/\r?\n/);
  return lines.flatMap((line, index): [string, Buffer][] => {
    if (/^\s*(#|$)/.test(line)) return [];
    const [, name, value = ''] = /^\s*([-.\w]+)=(.*)$/s.exec(line) ?? [];
    // The line itself may be a secret.
    if (!name) throw new StepFailure(`line ${index + 1} of ${path} is not KEY=value`);
    return [[name, Buffer.from(value)]];
  });
}

function holderOf(target: KubernetesObject, entries: readonly [string, Buffer][]): KubernetesObject {
  const encode = (some: readonly [string, Buffer][], encoding: BufferEncoding): Record<string, string> =>
    Object.fromEntries(some.map(([key, value]) => [key, value.toString(encoding)]));
  if (target.kind === 'Secret') return { ...target, data: encode(entries, 'base64') };
  const isText = ([, value]: [string, Buffer]): boolean => isUtf8(value);
  return {
    ...target,
    data: encode(entries.filter(isText), 'utf8'),
    binaryData: encode(
      entries.filter((each) => !isText(each)),
      'base64',
    ),
  };
}

/** Nothing that the pod prints is shown, as it makes secrets. */
async function startReader(context: StepContext, object: KubernetesObject): Promise<Pod> {
  const { api, token } = context;
  let live = await api.get(object);
  if (live?.metadata?.annotations?.[runAnnotation] !== token || live.metadata.deletionTimestamp) {
    await remove(context, object, false);
    live = await send(context, withToken(readerPod(object), token));
  }
  await waitFor(context, object, async () => {
    const pod = await api.get(object);
    if (!pod) throw new StepFailure(`${describeObject(object)}: it was deleted before its files were read`);
    const { phase, containerStatuses } = (pod as Pod).status ?? {};
    const reason = podTrouble(pod as Pod)?.reason ?? 'it has ended';
    if (phase === 'Failed' || phase === 'Succeeded') await failWithCause(api, pod, reason, false);
    return containerStatuses?.[0]?.state?.running
      ? undefined
      : { reason, explain: (other) => explainTrouble(other, pod, false) };
  });
  return live as Pod;
}

export async function pipe(context: StepContext, { pod: key, files }: Work['pipes'][number]): Promise<void> {
  const { api, run } = context;
  const object = run.objectOf(key);
  if (!context.hasStarted(key)) {
    const pod = await startReader(context, object);
    const targets = new Map<string, { target: KubernetesObject; entries: [string, Buffer][] }>();
    for (const file of files) {
      const target = reference('v1', file.kind, pod.metadata?.namespace, file.name);
      const { entries = [] } = targets.get(describeObject(target)) ?? {};
      const content = await api.retrying(() => readOnce(api, pod, file.path));
      targets.set(describeObject(target), { target, entries: [...entries, ...entriesOf(file, content)] });
    }
    for (const { target, entries } of targets.values()) await send(context, holderOf(target, entries));
    await context.markStarted(key);
  }
  await remove(context, object, false);
}
