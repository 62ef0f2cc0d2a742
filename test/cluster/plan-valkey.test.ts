import { setTimeout as sleep } from 'node:timers/promises';
import { Valkey, ValkeyCluster, type ValkeyClusterProps } from 'opsynth';
import { describeOnCluster, eventually, get, kubectl, tryKubectl } from '../support/kubectl';
import { testApp } from './plan-support';

const deploy = ['run', 'deploy', '--yes'];

function valkeyApp(title: string, base: Partial<ValkeyClusterProps>) {
  const app = testApp(title);
  const here = ['-n', app.namespace];
  const common = { createNamespace: true, auth: 'none', image: 'valkey/valkey:9.1.0', exporter: false } as const;
  const define = (props: Partial<ValkeyClusterProps> = {}) =>
    app.synth((chart) => new ValkeyCluster(chart, 'cache', { ...common, shards: 1, ...base, ...props }));
  const shell = (script: string) => kubectl(['exec', ...here, 'cache-0-0', '--', 'sh', '-c', script]);
  return { ...app, here, define, shell };
}

describeOnCluster('the runner and a Valkey cluster without an operator', () => {
  test.concurrent('a deploy ends when the slots are even, shows them move, and can prune a shard', async () => {
    const app = valkeyApp('slots', { replicas: 0 });
    const slotsByShard = () =>
      JSON.parse(app.shell('valkey-cli --json cluster shards'))
        .map(({ slots }) => slots.reduce((sum, slot, index) => sum + (index % 2 ? slot + 1 : -slot), 0))
        .sort();
    async function scale(shards: number, ...flags: string[]) {
      app.define({ shards });
      const run = app.start([...deploy, ...flags]);
      await run.prints('slots are left to move');
      // A change to a pod makes the kubelet renew its ConfigMap now, and not within 90 s.
      for (let isOver = false; !isOver;) {
        tryKubectl(['annotate', 'pods', '--all', '--overwrite', ...app.here, `opsynth.test/nudge=${Date.now()}`]);
        isOver = await Promise.race([run.ended.then(() => true), sleep(10_000, false)]);
      }
      expect(await run.ended).toMatchObject({ code: 0 });
      return run.output();
    }

    app.define({ shards: 3 });
    await app.plan(deploy);
    // These keys fall in three different shards.
    expect(app.shell('for key in a b c; do valkey-cli -c -h cache set $key $key; done')).toBe('OK\nOK\nOK\n');
    expect(await scale(2)).toMatch(/Valkey cluster \S+\/cache: 546\d slots are left to move \(by shard, 0: /);
    expect(slotsByShard()).toEqual([0, 8192, 8192]);
    await scale(3);
    expect(slotsByShard()).toEqual([5461, 5461, 5462]);
    await scale(2, '--prune');
    expect(app.names('statefulsets')).toEqual(['statefulset.apps/cache-0', 'statefulset.apps/cache-1']);
    expect(slotsByShard().filter(Boolean)).toEqual([8192, 8192]);
    expect(await app.plan(deploy)).not.toContain('slots are left');
    expect(app.shell('for key in a b c; do valkey-cli -c get $key; done')).toBe('a\nb\nc\n');
  });

  test.concurrent('after a killed runner, a backup is taken anew and a restore does not flush unasked', async () => {
    const app = valkeyApp('killed', { replicas: 0, backup: { size: '1Gi' } });
    async function killDuring(plan: string, ...flags: string[]) {
      const run = app.start(['run', plan, '--yes', ...flags]);
      await run.prints(`${plan}/${plan}: waiting: Job`);
      run.kill();
      kubectl(['wait', ...app.here, `job/cache-${plan}`, '--for=condition=Complete', '--timeout=200s']);
    }
    app.define();
    await app.plan(deploy);
    app.shell('valkey-cli set early 1');
    await killDuring('backup');
    app.shell('valkey-cli set late 1');
    expect(await app.plan(['run', 'backup', '--yes'])).toContain('holds 2 keys');

    await killDuring('restore', '--param', 'existing=flush');
    app.shell('valkey-cli set latest 1');
    expect(await app.plan(['run', 'restore', '--yes'], 1)).toContain('The cluster is untouched');
    expect(app.shell('valkey-cli dbsize')).toBe('3\n');
  });

  test.concurrent('what no rollout can do is refused untouched, and the way back from it is open', async () => {
    const app = valkeyApp('refuse', { replicas: 1, persistence: { size: '1Gi' } });
    const versions = () =>
      get('statefulsets,configmaps,services', ...app.here).items.map(
        ({ metadata, data }) => metadata.generation ?? data ?? metadata.resourceVersion,
      );
    const tls = { secretName: 'absent' };
    app.define();
    await app.plan(deploy);
    const before = versions();
    for (const [props, flag, words] of [
      [{ tls }, '--yes', 'cannot turn tls on'],
      [{ auth: { secretName: 'absent' } }, '--dry-run', 'cannot turn auth on'],
      [{ persistence: { size: '512Mi' }, config: { hz: 20 } }, '--yes', 'cannot lower persistence.size'],
    ] as const) {
      app.define(props);
      expect(await app.plan(['run', 'deploy', flag], 1)).toContain(
        `StatefulSet ${app.namespace}/cache-0: a rollout ${words}`,
      );
    }
    app.synth((chart) => new Valkey(chart, 'cache', { createNamespace: true, auth: 'none' }));
    expect(await app.plan(deploy, 1)).toContain('cannot turn a ValkeyCluster into a Valkey');
    expect(versions()).toEqual(before);

    app.define({ tls });
    kubectl(['apply', '--server-side', '--field-manager=opsynth', '-f', app.directory]);
    await eventually(() => expect(get('statefulset/cache-0', ...app.here).status.updatedReplicas).toBe(1));
    app.define({ auth: { secretName: 'absent' } });
    expect(await app.plan(deploy, 1)).toContain('cannot turn auth on');
    app.define();
    await app.plan(deploy);
    expect(app.shell('valkey-cli -c set a a')).toBe('OK\n');
  });
});
