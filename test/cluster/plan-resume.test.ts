import { OperatorBundle, type OperatorBundleProps } from 'opsynth';
import { describeOnCluster, get, kubectl } from '../support/kubectl';
import { configMap, job, phase, testApp } from './plan-support';

function bundleApp(title: string, props: OperatorBundleProps) {
  const app = testApp(title);
  app.synth((chart) => new OperatorBundle(chart, 'demo', props));
  kubectl(['create', 'namespace', app.namespace]);
  const here = ['-n', app.namespace];
  async function killAt(text: string, ...args: string[]) {
    const run = app.start(['run', ...args, '--yes']);
    await run.prints(text);
    run.kill();
    await run.ended;
  }
  return { ...app, here, killAt, uidOf: (name: string) => get(name, ...here).metadata.uid };
}

const applies = (...resources) => ({ kind: 'apply', resources }) as const;
const waits = { kind: 'dummy', outcome: 'wait', message: 'for ever' } as const;

describeOnCluster('a plan whose runner was killed', () => {
  test.concurrent('runs again if its last Job has ended meanwhile', async () => {
    const app = bundleApp('ended', {
      tasks: { save: applies(job('save', 'sleep 2')) },
      plans: { save: { phases: [phase('save', ['save'])] } },
    });
    await app.killAt('save/save: waiting: Job', 'save');
    kubectl(['wait', ...app.here, 'job/save', '--for=condition=Complete', '--timeout=200s']);
    const uid = app.uidOf('job/save');
    expect(await app.plan(['run', 'save', '--yes'])).toContain('no work left for this call, so the plan starts afresh');
    expect(app.uidOf('job/save')).not.toBe(uid);
  });

  test.concurrent(
    'with resume: false lets its Job end, and then runs it again with the values of this call',
    async () => {
      const script = 'echo "mode $MODE"; [ "$MODE" = refuse ] || until [ -e /tmp/end ]; do sleep 1; done';
      const app = bundleApp('anew', {
        parameters: { mode: { runTime: true, default: 'refuse' } },
        tasks: { load: applies(job('load', script, { env: [{ name: 'MODE', value: '$(opsynth:mode)' }] })) },
        plans: { load: { resume: false, phases: [phase('load', ['load'])] } },
      });
      await app.killAt('load/load: waiting: Job', 'load', '--param', 'mode=flush');
      kubectl(['wait', ...app.here, 'job/load', '--for=jsonpath={.status.ready}=1', '--timeout=200s']);
      expect(await app.plan(['run', 'load', '--resume', '--dry-run'])).toMatch(/Resuming the run.*\nWith mode=flush/);
      const next = app.start(['run', 'load', '--yes']);
      await next.prints('it is still at work for the earlier run');
      kubectl(['exec', ...app.here, 'job/load', '--', 'touch', '/tmp/end']);
      expect(await next.ended).toEqual({ code: 0, output: expect.stringContaining('| mode refuse') });
    },
  );

  test.concurrent('does not put a value of that run in the place of a default', async () => {
    const app = bundleApp('value', {
      parameters: { mode: { runTime: true, default: 'refuse' } },
      tasks: { waits, note: applies(configMap('note', { mode: '$(opsynth:mode)' })) },
      plans: { load: { phases: [phase('load', ['waits', 'note'])] } },
    });
    await app.killAt('load/waits: waiting', 'load', '--param', 'mode=flush');
    expect(await app.plan(['run', 'load', '--dry-run'], 2)).toContain('has other values (--param mode=flush)');
    expect(await app.plan(['run', 'load', '--dry-run', '--param', 'mode=merge'], 2)).toContain('has other values');
    expect(await app.plan(['run', 'load', '--dry-run', '--param', 'mode=flush'])).toContain('Resuming the run');
  });

  test.concurrent('starts afresh once a finished step is undone, or an hour has passed', async () => {
    const app = bundleApp('undone', {
      tasks: { waits, note: applies(configMap('note', { a: '1' })) },
      plans: { deploy: { phases: [phase('main', ['note', 'waits'])] } },
    });
    const look = () => app.plan(['run', 'deploy', '--dry-run']);
    const setNote = (a: string) =>
      kubectl(['patch', ...app.here, 'configmap/note', '-p', JSON.stringify({ data: { a } })]);
    await app.killAt('main/waits: waiting', 'deploy');
    setNote('2');
    expect(await app.start(['run', 'deploy', '--dry-run', '--force-conflicts']).ended).toEqual({
      code: 0,
      output: expect.stringContaining('note has changed since, so the plan starts afresh'),
    });
    setNote('1');
    expect(await look()).toContain('Resuming the run');

    const state = kubectl(['get', 'configmaps', '-n', app.stateNamespace, '-l', 'opsynth.dev/state', '-o', 'json']);
    kubectl(['replace', '-f', '-'], state.replace(/(edAt\\":\\")\d{4}/g, '$12001'));
    expect(await look()).toContain('it stopped more than an hour ago');
  });
});
