import { spawnSync } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { Valkey, ValkeyCluster, ValkeyOperator } from 'opsynth';
import { readSynthesizedFolder } from '../../lib/output/synthesized-folder';
import { captureWarnings, newChart } from '../support/objects';
import { temporaryFolder } from '../support/temporary';

captureWarnings();

function synth(Store, props, extend: (store: ValkeyCluster) => void = () => {}) {
  const outdir = temporaryFolder();
  const { app, chart } = newChart({ outdir });
  extend(new Store(chart, 'cache', { auth: 'none', persistence: { size: '1Gi' }, ...props }));
  app.synth();
  const folder = readSynthesizedFolder(outdir);
  const { plans, tasks, parameters } = [...folder.bundles.values()].find(({ name }) => name === 'cache');
  const jobs = [...folder.objects.values()].filter(({ object }) => object.kind === 'Job');
  return { plan: plans['hand-over'], primary: parameters.primary, job: jobs[0], plans, tasks, jobs };
}

test('only a store with replicas and no operator has the plan, and only a cluster must be told the pod', () => {
  expect(synth(Valkey, {}).plan).toBeUndefined();
  expect(synth(ValkeyCluster, { shards: 3, replicas: 1, operator: ValkeyOperator.installed() }).plan).toBeUndefined();
  expect(synth(Valkey, { replicas: 1 })).toMatchObject({ primary: { required: false }, job: { deployed: false } });
  expect(synth(ValkeyCluster, { shards: 3, replicas: 1 }).primary).toMatchObject({ required: true });
});

describe.each([
  ['hand-over', 'hand-over'],
  ['list-backups', 'backups'],
])('a program that was written before the plan %s', (plan, task) => {
  const props = { shards: 3, replicas: 1, backup: { size: '1Gi' } };
  const running = (name: string) => ({ phases: [{ name: 'mine', steps: [{ name: 'mine', tasks: [name] }] }] });
  const hasOurJob = ({ jobs }) => jobs.some(({ object }) => object.metadata.name === `cache-${task}`);

  test.each(['task', 'plan'])('keeps its own plan and task of those names, with the %s added first', (first) => {
    const result = synth(ValkeyCluster, props, (store) => {
      if (first === 'plan') store.addPlan(plan, running(task));
      store.addTask(task, { kind: 'dummy', outcome: 'succeed' });
      if (first === 'task') store.addPlan(plan, running(task));
    });
    expect(result.plans[plan]).toMatchObject(running(task));
    expect(result.tasks[task].kind).toBe('dummy');
    expect(hasOurJob(result)).toBe(false);
  });

  test('keeps its own task, and gets the plan too', () => {
    const result = synth(ValkeyCluster, props, (store) => {
      store.addTask(task, { kind: 'dummy', outcome: 'succeed' });
      store.addPlan('mine', running(task));
    });
    expect(result.tasks[task].kind).toBe('dummy');
    expect(result.plans[plan].phases[0].steps[0].tasks).toEqual([`${task}-job`]);
    expect(hasOurJob(result)).toBe(true);
  });
});

/** Runs the Job's script with a valkey-cli that notes its calls and then runs `answer`. */
function runJob(answer: string, variables: Record<string, string>) {
  const folder = temporaryFolder({ 'valkey-cli': `#!/bin/sh\necho "$*" >>calls; ${answer}` });
  chmodSync(join(folder, 'valkey-cli'), 0o755);
  const { spec } = JSON.parse(JSON.stringify(synth(Valkey, { replicas: 1 }).job.object));
  const script = spec.template.spec.containers[0].command[2].replace('/dev/termination-log', 'result');
  const env = { PATH: `${folder}:${process.env.PATH}`, PRIMARY: 'cache-0', ...variables };
  const run = (text: string) => spawnSync('sh', ['-c', text], { cwd: folder, env, encoding: 'utf8' });
  return { ...run(script), calls: run('cat calls').stdout };
}

test.each([
  ['Could not connect', 1, 'is no server of this store, or does not answer: Could not connect'],
  ['role:slave', 0, 'is a replica already'],
  ['role:master\nslave0:ip=a,state=wait_bgsave', 1, 'has no replica that is in sync, and stays the primary'],
])('a pod that answers %j is not asked to hand over', (INFO, code, message) => {
  const result = runJob('echo "$INFO"', { INFO });
  expect(result).toMatchObject({ status: code, stdout: expect.stringContaining(message) });
  expect(result.calls).not.toContain('CONFIG SET');
});

test.each(['refused', 'timed out'])('the Job waits for a NetworkPolicy under which connections are %s', (reason) => {
  const answer = `[ -e admitted ] && echo role:slave && exit; touch admitted; echo "Could not connect: Connection ${reason}"`;
  expect(runJob(answer, {})).toMatchObject({ status: 0, stdout: expect.stringContaining('is a replica already') });
});
