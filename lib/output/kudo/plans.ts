import { posix } from 'node:path';
import { extensionKey } from '../../import/kudo/format';
import { copyJson, type JsonRecord } from '../../kubernetes/json';
import { listSome } from '../../kubernetes/problem';
import type { Pod } from '../../kubernetes/types';
import { type Plan, stepsOf } from '../../plan/model';
import type { BundleExport } from '../bundle-export';
import type { FlatTask } from './flatten';
import type { Templates } from './templates';

/** KUDO refuses a task with no template, and accepts a template with no object. */
export const emptyTemplate = { name: 'nothing.yaml', text: '{{- /* No objects. */ -}}\n' };

/** What KUDO has no field for, if any of it is set. */
export function extension(fields: JsonRecord): JsonRecord {
  const set = copyJson(fields);
  return Object.keys(set).length > 0 ? { [extensionKey]: set } : {};
}

function pipeTask(
  name: string,
  task: FlatTask & { kind: 'pipe' },
  templates: Templates,
  job: BundleExport,
): JsonRecord {
  const { spec } = job.synthesis.resources.get(task.pod)?.object as Pod;
  const needs = [
    spec?.initContainers?.length !== 1 && 'one init container',
    spec?.volumes?.filter((volume) => volume.emptyDir).length !== 1 && 'one emptyDir volume',
    (spec?.restartPolicy ?? 'OnFailure') !== 'OnFailure' && 'the restartPolicy OnFailure',
    new Set(task.files.map((file) => `${file.kind}/${file.name}`)).size < task.files.length &&
      'one object for each file',
    task.files.some(({ key, path }) => key !== undefined && key !== posix.basename(path)) &&
      "each file's own name as its key",
  ].filter((need) => need !== false);
  const names = listSome(task.files.map((file) => `${file.kind} ${file.name}`));
  job.warn(
    `KUDO gives the results of task ${name} names of its own instead of ${names}, and only the plan that runs the task can refer to them`,
  );
  if (needs.length > 0) job.warn(`KUDO cannot run task ${name} as it is, since its Pipe needs ${needs.join(', ')}`);
  const pipe = task.files.map((file) => ({
    [file.format === 'env' ? 'envFile' : 'file']: file.path,
    kind: file.kind,
    key: templates.handles.get(file),
    ...extension({ name: file.name, key: file.key }),
  }));
  return {
    kind: 'Pipe',
    spec: { pod: templates.names.get(task.pod), pipe },
    ...extension({ containers: spec?.containers }),
  };
}

export function kudoTask(name: string, task: FlatTask, templates: Templates, job: BundleExport): JsonRecord {
  if (task.kind === 'pipe') return { name, ...pipeTask(name, task, templates, job) };
  if (task.kind === 'dummy') {
    const spec = task.outcome === 'fail' ? { wantErr: true, fatal: true } : { done: task.outcome === 'succeed' };
    return { name, kind: 'Dummy', spec, ...extension({ message: task.message }) };
  }
  const files = task.resources.flatMap((id) => templates.names.get(id) ?? []);
  const resources = files.length > 0 ? files : [emptyTemplate.name];
  if (task.kind === 'toggle') return { name, kind: 'Toggle', spec: { parameter: task.parameter, resources } };
  return { name, kind: task.kind === 'apply' ? 'Apply' : 'Delete', spec: { resources } };
}

/** Strategies are written out, since KUDO's default is the opposite of ours. */
export function kudoPlan(name: string, plan: Plan, { warn }: BundleExport): JsonRecord {
  const gates = plan.phases.filter((phase) => phase.approval).map((phase) => phase.name);
  const limited = stepsOf(plan).filter(({ step }) => step.timeoutSeconds !== undefined);
  if (gates.length > 0) warn(`KUDO has no approvals, so plan ${name} runs on after phase ${listSome(gates)}`);
  if (limited.length > 0) {
    warn(
      `KUDO has no time limits, so plan ${name} may wait for ever at step ${listSome(limited.map(({ step }) => step.name))}`,
    );
  }
  return {
    strategy: plan.strategy ?? 'serial',
    phases: plan.phases.map((phase) => ({
      name: phase.name,
      strategy: phase.strategy ?? 'serial',
      steps: phase.steps.map((step) => ({
        name: step.name,
        tasks: step.tasks,
        ...extension({ timeoutSeconds: step.timeoutSeconds }),
      })),
      ...extension({ approval: phase.approval }),
    })),
    ...extension({ description: plan.description }),
  };
}
