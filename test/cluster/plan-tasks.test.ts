import { Field, OperatorBundle, type OperatorBundleProps } from 'opsynth';
import { apply, describeOnCluster, get, kubectl, tryKubectl } from '../support/kubectl';
import { configMap, job, phase, shell, testApp } from './plan-support';

const deploy = ['run', 'deploy', '--yes'];

function bundleApp(title: string) {
  const app = testApp(title);
  const define = (props: OperatorBundleProps, objects: (bundle: OperatorBundle) => object[] = () => []) =>
    app.synth((chart) => {
      const bundle = new OperatorBundle(chart, 'demo', { createNamespace: true, ...props });
      for (const object of objects(bundle)) bundle.addObject(object as never);
    });
  return { ...app, define, read: (name: string) => get(name, '-n', app.namespace) };
}

describeOnCluster('the tasks of a plan', () => {
  test('bring up CRDs and resources from nothing, and cleanup keeps CRDs and claims unless told otherwise', async () => {
    const app = bundleApp('crd');
    const group = `${app.namespace}.example.com`;
    const crd = `crd/widgets.${group}`;
    const claim = {
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { name: 'data' },
      spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } },
    };
    app.define(
      {
        userRoles: false,
        crds: [{ group, version: 'v1', kind: 'Widget', spec: Field.object({ size: Field.integer() }) }],
        samples: [{ apiVersion: `${group}/v1`, kind: 'Widget', metadata: { name: 'one' }, spec: { size: 1 } }],
      },
      () => [configMap('settings'), claim],
    );
    try {
      expect(await app.plan(['run', 'deploy', '--dry-run'])).toContain('Dry run: 5 to create.');
      expect(await app.plan(['run', 'deploy'], 2)).toContain('pass --yes');
      expect(tryKubectl(['get', 'namespace', app.namespace, app.stateNamespace, '-o', 'name']).stdout).toBe('');
      await app.plan(deploy);
      expect(app.read(`widgets.${group}/one`).spec).toEqual({ size: 1 });
      await app.plan(['run', 'cleanup', '--yes']);
      expect(app.names(`widgets.${group},pvc`)).toEqual(['persistentvolumeclaim/data']);
      expect(app.names('configmaps')).not.toContain('configmap/settings');
      await app.plan(['run', 'cleanup', '--yes', '--delete', 'crds,claims']);
      expect([tryKubectl(['get', crd]).ok, app.names('pvc')]).toEqual([false, []]);
    } finally {
      tryKubectl(['delete', crd, '--wait=false']);
    }
  });

  test("delete a StatefulSet's own claims only when told to", async () => {
    const app = bundleApp('claims');
    const labels = { app: 'db' };
    const spec = { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Mi' } } };
    const set = {
      replicas: 0,
      serviceName: 'db',
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [shell('true')] } },
      volumeClaimTemplates: [{ metadata: { name: 'data' }, spec }],
    };
    app.define({}, () => [{ apiVersion: 'apps/v1', kind: 'StatefulSet', metadata: { name: 'db' }, spec: set }]);
    await app.plan(deploy);
    const claim = (name: string) => ({
      apiVersion: 'v1',
      kind: 'PersistentVolumeClaim',
      metadata: { name, namespace: app.namespace, labels },
      spec,
    });
    apply([claim('data-db-0'), claim('data-db-other-0')]);
    expect(await app.plan(['run', 'cleanup', '--yes'])).toContain("the StatefulSets' claims; see --delete");
    expect(app.names('statefulsets,pvc')).toHaveLength(2);
    await app.plan(['run', 'cleanup', '--yes', '--delete', 'claims']);
    expect(app.names('statefulsets,pvc')).toEqual(['persistentvolumeclaim/data-db-other-0']);
  });

  test('follow changes of version and parameters, and forget them with the namespace', async () => {
    const app = bundleApp('change');
    const define = (version: string, zone: string) =>
      app.define(
        {
          version,
          parameters: { zone: { default: zone, immutable: true } },
          plans: { upgrade: { phases: [phase('roll', ['config'])] } },
        },
        () => [configMap('settings', { version })],
      );
    define('1.0.0', 'east');
    expect(await app.plan(deploy)).not.toContain('upgrade');
    define('2.0.0', 'east');
    expect(await app.plan(deploy)).toContain("the version changes from '1.0.0' to '2.0.0', so its plan upgrade runs");
    expect(app.read('configmap/settings').data).toEqual({ version: '2.0.0' });
    define('2.0.0', 'west');
    expect(await app.plan(deploy, 1)).toContain("parameter zone is immutable, and would change from 'east' to 'west'");
    kubectl(['delete', 'namespace', app.namespace, '--wait=false']);
    expect(await app.plan(['run', 'deploy', '--dry-run'])).not.toContain('zone');
  });

  test('explain a field conflict, and never print a Secret', async () => {
    const app = bundleApp('secret');
    const secret = (password: string) => ({
      apiVersion: 'v1',
      kind: 'Secret',
      metadata: { name: 'login', namespace: app.namespace },
      stringData: { password },
    });
    kubectl(['create', 'namespace', app.namespace]);
    kubectl(['apply', '-f', '-'], JSON.stringify(secret('old-hunter2')));
    apply(
      [{ ...configMap('settings', { mode: 'theirs' }), metadata: { name: 'settings', namespace: app.namespace } }],
      ['--field-manager=someone'],
    );
    app.define({}, () => [secret('new-hunter2'), configMap('settings', { mode: 'ours' })]);
    const diff = await app.plan(['run', 'deploy', '--dry-run', '--force-conflicts']);
    expect(diff).toContain('- data.mode: "theirs"\n+ data.mode: "ours"');
    expect(diff).toContain('+ data.password: "***"');
    expect(diff).not.toMatch(new RegExp(['hunter2', btoa('old-hunter2'), btoa('new-hunter2')].join('|')));
    expect(await app.plan(deploy, 1)).toContain('data.mode (set by someone); pass --force-conflicts');
    await app.plan([...deploy, '--force-conflicts']);
    expect(app.read('configmap/settings').data).toEqual({ mode: 'ours' });
  });

  test('run a Job again on demand, but not on a resume, and give it its parameter as text', async () => {
    const app = bundleApp('job');
    const say = job('say', 'echo "got $WORD"; [ "$WORD" != bad ]', {
      env: [{ name: 'WORD', value: '$(opsynth:word)' }],
    });
    app.define({
      parameters: { word: { runTime: true } },
      tasks: { say: { kind: 'apply', resources: [say] } },
      plans: { say: { phases: [phase('say', ['say'])] } },
    });
    kubectl(['create', 'namespace', app.namespace]);
    const first = app.start(['run', 'say', '--yes', '--param', 'word=$(HOME) $$ "x"']);
    await first.prints('say/say: waiting: Job');
    first.kill();
    await first.ended;
    const { uid } = app.read('job/say').metadata;
    expect(await app.plan(['run', 'say', '--yes'])).toContain('| got $(HOME) $$ "x"');
    expect(app.read('job/say').metadata.uid).toBe(uid);
    expect(await app.plan(['run', 'say', '--yes', '--param', 'word=bad'], 1)).toMatch(/exited with 1[^]*\| got bad/);
  });

  test('pipe files unseen, and replace a deployed Job only when it has changed', async () => {
    const app = bundleApp('pipe');
    const write = shell("printf 'hunter2\\377' | tee /out/key; echo A=b=c >/out/env", {
      name: 'write',
      volumeMounts: [{ name: 'out', mountPath: '/out' }],
    });
    const spec = { initContainers: [write], containers: [shell('true')], volumes: [{ name: 'out', emptyDir: {} }] };
    const files = [
      { path: '/out/key', kind: 'Secret', name: 'key' },
      { path: '/out/env', kind: 'ConfigMap', name: 'env', format: 'env' },
    ] as const;
    const define = (word: string) =>
      app.define(
        {
          tasks: {
            keys: { kind: 'pipe', pod: { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'keys' }, spec }, files },
          },
          plans: { keys: { phases: [phase('keys', ['keys'])] } },
        },
        () => [job('migrate', `echo ${word} >/dev/termination-log`)],
      );
    define('one');
    expect(await app.plan(deploy)).toMatch(/complete after .*: one/);
    expect(await app.plan(['run', 'deploy', '--dry-run'])).toContain('Dry run: 2 unchanged.');
    define('two');
    expect(await app.plan(deploy)).toMatch(/complete after .*: two/);
    expect(await app.plan(['run', 'keys', '--yes'])).not.toContain('hunter2');
    expect(app.read('secret/key').data).toEqual({ key: btoa('hunter2\xff') });
    expect(app.read('configmap/env').data).toEqual({ A: 'b=c' });
    expect(app.names('pod/keys')).toEqual([]);
  });

  test("say why they wait, with the probe's message, and keep to their time limit", async () => {
    const app = bundleApp('why');
    const labels = { app: 'web' };
    const readinessProbe = { tcpSocket: { port: 8080 }, periodSeconds: 2 };
    const spec = { terminationGracePeriodSeconds: 1, containers: [shell('sleep 600', { readinessProbe })] };
    const slow = { name: 'slow', steps: [{ name: 'slow', tasks: ['slow'], timeoutSeconds: 1 }] };
    app.define({ tasks: { slow: { kind: 'dummy', outcome: 'wait' } }, plans: { slow: { phases: [slow] } } }, () => [
      {
        apiVersion: 'apps/v1',
        kind: 'DaemonSet',
        metadata: { name: 'web' },
        spec: { selector: { matchLabels: labels }, template: { metadata: { labels }, spec } },
      },
    ]);
    const run = app.start(deploy);
    await run.prints('container main is not ready; Readiness probe failed: dial tcp');
    run.kill('SIGINT');
    expect(await run.ended).toEqual({ code: 1, output: expect.stringContaining('run it again to resume it') });
    kubectl(['delete', 'daemonset/web', '-n', app.namespace, '--wait=false']);
    expect(await app.plan(['run', 'slow', '--yes'], 1)).toContain('step slow/slow has failed: not finished in 1 s');
  });
});
