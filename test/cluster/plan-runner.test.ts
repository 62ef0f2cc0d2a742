import { readFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { OperatorBundle } from 'opsynth';
import { parse } from 'yaml';
import { describeOnCluster, get, kubectl, testKubeconfig } from '../support/kubectl';
import { temporaryFolder } from '../support/temporary';
import { configMap, phase, testApp } from './plan-support';

/** Steps that need no pods: each applies a ConfigMap, which is healthy once the test has opened it. */
function gatedApp(title: string, phases: ReturnType<typeof phase>[]) {
  const app = testApp(title);
  const gates = phases.flatMap(({ steps }) => steps.map(({ name }) => name));
  app.synth((chart) => {
    const tasks = Object.fromEntries(
      gates.map((name) => [name, { kind: 'apply', resources: [configMap(name)] } as const]),
    );
    new OperatorBundle(chart, 'gates', {
      createNamespace: true,
      health: [{ apiVersion: 'v1', kind: 'ConfigMap', ready: [{ field: 'data.open', equals: 'yes' }] }],
      tasks: { ...tasks, nothing: { kind: 'dummy', outcome: 'succeed' } },
      plans: { deploy: { phases }, other: { phases: [phase('other', ['nothing'])] } },
    });
  });
  const open = (name: string) =>
    kubectl(['patch', 'configmap', name, '-n', app.namespace, '-p', '{"data":{"open":"yes"}}']);
  const applied = () =>
    app
      .names('configmaps')
      .map((name) => name.replace('configmap/', ''))
      .filter((name) => gates.includes(name));
  return { ...app, open, applied };
}

/** A TCP proxy in front of the test cluster, and a kubeconfig that uses it. */
async function startProxy() {
  const config = parse(readFileSync(testKubeconfig(), 'utf8'));
  const [{ cluster }] = config.clusters;
  const { hostname, port } = new URL(cluster.server);
  const sockets = new Set<Socket>();
  let isCut = false;
  const server = createServer((client) => {
    if (isCut) return void client.resetAndDestroy();
    const upstream = connect(Number(port), hostname);
    client.pipe(upstream).pipe(client);
    for (const socket of [client, upstream])
      sockets.add(socket.on('error', () => [client, upstream].forEach((each) => each.destroy())));
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  Object.assign(cluster, {
    server: `https://127.0.0.1:${(server.address() as AddressInfo).port}`,
    'tls-server-name': 'kubernetes',
  });
  const cut = () => {
    isCut = true;
    sockets.forEach((socket) => socket.destroy());
  };
  const kubeconfig = join(temporaryFolder({ config: JSON.stringify(config) }), 'config');
  return { kubeconfig, cut, mend: () => (isCut = false), close: () => (cut(), server.close()) };
}

const deploy = ['run', 'deploy', '--yes'];

describeOnCluster('the plan runner', () => {
  test.concurrent(
    'runs serial steps in turn and parallel ones together, and holds a phase until it is approved',
    async () => {
      const app = gatedApp('order', [
        phase('first', ['a', 'b']),
        phase('second', ['c', 'd'], { strategy: 'parallel', approval: true }),
        phase('third', ['e']),
      ]);
      const run = app.start(deploy);
      await run.prints('first/a: waiting: ConfigMap');
      expect(app.applied()).toEqual(['a']);
      app.open('a');
      await run.prints('first/b: waiting');
      expect(app.applied()).toEqual(['a', 'b']);
      app.open('b');
      await Promise.all([run.prints('second/c: waiting'), run.prints('second/d: waiting')]);
      ['c', 'd'].forEach(app.open);
      await run.prints('second: waiting for approval');
      expect(await app.plan(['status'])).toContain('Phase second (parallel, approval) [awaiting-approval]');
      expect(app.applied()).toEqual(['a', 'b', 'c', 'd']);
      await app.plan(['approve']);
      await run.prints('third/e: waiting');
      app.open('e');
      expect(await run.ended).toMatchObject({ code: 0 });
      expect(get('leases', '-n', app.stateNamespace).items).toEqual([]);
    },
  );

  test.concurrent('resumes after being killed at each step in turn, and repeats none that had finished', async () => {
    const steps = ['a', 'b', 'c'];
    const app = gatedApp('kill', [phase('first', ['a', 'b']), phase('second', ['c'], { approval: true })]);
    const startedIn = (output: string) => [...output.matchAll(/\/(\w): started/g)].map(([, name]) => name);
    for (const [index, step] of steps.entries()) {
      const run = app.start(deploy);
      await run.prints(`/${step}: waiting`);
      run.kill();
      expect(startedIn((await run.ended).output)).toEqual(steps.slice(Math.max(0, index - 1), index + 1));
      app.open(step);
    }
    const waiting = app.start(deploy);
    await waiting.prints('waiting for approval');
    waiting.kill();
    await waiting.ended;
    expect(await app.plan(['approve'])).toContain('Its runner has stopped');
    expect(startedIn(await app.plan(deploy))).toEqual([]);
    expect(app.applied()).toEqual(steps);
    expect((await app.status()).plans).toMatchObject([{ name: 'deploy', state: 'complete' }]);
  });

  test.concurrent('lets one of two runners proceed, and keeps another plan of the bundle out', async () => {
    const app = gatedApp('two', [phase('only', ['a'])]);
    const runs = [app.start(deploy), app.start(deploy)];
    const refusal = { code: 1, output: expect.stringContaining('another runner is at work') };
    expect(await Promise.race(runs.map((run) => run.ended))).toEqual(refusal);
    await Promise.any(runs.map((run) => run.prints('only/a: waiting')));
    expect(await app.start(['run', 'other', '--yes']).ended).toEqual(refusal);
    app.open('a');
    expect((await Promise.all(runs.map((run) => run.ended))).map(({ code }) => code).sort()).toEqual([0, 1]);
  });

  test.concurrent('survives a dropped connection', async () => {
    const app = gatedApp('drop', [phase('only', ['a', 'b'])]);
    const proxy = await startProxy();
    try {
      const run = app.start(deploy, proxy.kubeconfig);
      await run.prints('only/a: waiting');
      proxy.cut();
      app.open('a');
      await run.prints('retrying: cannot reach');
      await sleep(1000);
      expect(app.applied()).toEqual(['a']);
      proxy.mend();
      await run.prints('only/b: waiting: ConfigMap');
      app.open('b');
      expect(await run.ended).toMatchObject({ code: 0 });
    } finally {
      proxy.close();
    }
  });

  test.concurrent('takes over from a runner that has stopped renewing, which then gives up', async () => {
    const app = gatedApp('frozen', [phase('only', ['a'])]);
    const frozen = app.start(deploy);
    await frozen.prints('only/a: waiting');
    frozen.kill('SIGSTOP');
    const next = app.start(deploy);
    await next.prints('only/a: waiting');
    frozen.kill('SIGCONT');
    expect(await frozen.ended).toEqual({ code: 1, output: expect.stringContaining('has lost its Lease') });
    app.open('a');
    expect(await next.ended).toEqual({ code: 0, output: expect.stringContaining('Resuming the run') });
  });
});
