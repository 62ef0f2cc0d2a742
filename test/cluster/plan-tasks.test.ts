import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Field, OperatorBundle, type OperatorBundleProps } from 'opsynth';
import { parse } from 'yaml';
import { apply, describeOnCluster, get, kubectl, testKubeconfig, tryKubectl } from '../support/kubectl';
import { temporaryFolder } from '../support/temporary';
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
  test.concurrent(
    'bring up CRDs and resources from nothing, and cleanup keeps CRDs and claims unless told otherwise',
    async () => {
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
    },
  );

  test.concurrent("delete a StatefulSet's own claims only when told to", async () => {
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

  test.concurrent('follow changes of version, parameters and toggles, and forget them with the namespace', async () => {
    const app = bundleApp('change');
    const define = (version: string, zone: string) =>
      app.define(
        {
          version,
          parameters: {
            zone: { default: zone, immutable: true },
            extras: { type: 'boolean', default: version === '1.0.0' },
            // Enough for the state to be compressed.
            notes: { default: version === '1.0.0' ? 'long '.repeat(60_000) : 'short' },
          },
          tasks: { extras: { kind: 'toggle', parameter: 'extras', resources: [configMap('extras')] } },
          plans: {
            deploy: { phases: [phase('all', ['namespaces', 'config', 'extras'])] },
            upgrade: { phases: [phase('roll', ['config', 'extras'])] },
          },
        },
        () => [configMap('settings', { version })],
      );
    define('1.0.0', 'east');
    expect(await app.plan(deploy)).not.toContain('upgrade');
    expect(app.names('configmaps')).toContain('configmap/extras');
    const stateKeys = () => JSON.stringify(get('configmaps', '-n', app.stateNamespace));
    expect(stateKeys()).toContain('state.json.gz');
    define('2.0.0', 'east');
    expect(await app.plan(deploy)).toMatch(/the version changes from '1.0.0' to '2.0.0'.* its plan upgrade runs/);
    expect(app.names('configmaps')).not.toContain('configmap/extras');
    expect(stateKeys()).not.toContain('state.json.gz');
    expect(app.read('configmap/settings').data).toEqual({ version: '2.0.0' });
    define('2.0.0', 'west');
    expect(await app.plan(deploy, 1)).toContain("parameter zone is immutable, and would change from 'east' to 'west'");
    kubectl(['delete', 'namespace', app.namespace, '--wait=false']);
    expect(await app.plan(['run', 'deploy', '--dry-run'])).not.toContain('zone');
  });

  test.concurrent('explain a field conflict, and never print a Secret', async () => {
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

  test.concurrent('run a Job again on demand, but not on a resume, and give it its parameter as text', async () => {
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
    expect(await app.plan(['run', 'say', '--yes'], 2)).toContain('the plan needs --param word=VALUE');
    expect(await app.plan(['run', 'say', '--yes', '--resume'])).toContain('| got $(HOME) $$ "x"');
    expect(app.read('job/say').metadata.uid).toBe(uid);
    expect(await app.plan(['run', 'say', '--yes', '--param', 'word=bad'], 1)).toMatch(/exited with 1[^]*\| got bad/);
  });

  test.concurrent('pipe files unseen, and replace a deployed Job only when it has changed', async () => {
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
          createNamespace: false,
          tasks: {
            keys: { kind: 'pipe', pod: { apiVersion: 'v1', kind: 'Pod', metadata: { name: 'keys' }, spec }, files },
          },
          plans: { keys: { phases: [phase('keys', ['keys'])] } },
        },
        () => [job('migrate', `echo ${word} >/dev/termination-log`)],
      );
    kubectl(['create', 'namespace', app.namespace]);
    define('one');
    expect(await app.plan(deploy)).toMatch(/complete after .*: one/);
    expect(await app.plan(['run', 'deploy', '--dry-run'])).toContain('Dry run: 1 unchanged.');
    define('two');
    expect(await app.plan(deploy)).toMatch(/complete after .*: two/);
    expect(await app.plan(['run', 'keys', '--yes'])).not.toContain('hunter2');
    expect(app.read('secret/key').data).toEqual({ key: btoa('hunter2\xff') });
    expect(app.read('configmap/env').data).toEqual({ A: 'b=c' });
    expect(app.names('pod/keys')).toEqual([]);
    await app.plan(['run', 'cleanup', '--yes', '--delete', 'all']);
    expect([...app.names('secret/key'), ...app.names('configmap/env')]).toEqual([]);
  });

  test.concurrent("need no rights outside the app's and the state's namespaces", async () => {
    const app = bundleApp('rights');
    app.define({ createNamespace: false, version: '1.0.0' }, () => [configMap('settings')]);
    const config = parse(readFileSync(testKubeconfig(), 'utf8'));
    const grant = (namespace: string) => {
      const [apiVersion, metadata] = ['rbac.authorization.k8s.io/v1', { name: 'deployer', namespace }];
      const verbs = ['get', 'list', 'create', 'patch', 'delete'];
      const rules = [{ apiGroups: ['', 'coordination.k8s.io'], resources: ['configmaps', 'leases'], verbs }];
      const roleRef = { apiGroup: 'rbac.authorization.k8s.io', kind: 'Role', name: 'deployer' };
      const subjects = [{ kind: 'ServiceAccount', name: 'deployer', namespace: app.namespace }];
      apply([
        { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } },
        { apiVersion: 'v1', kind: 'ServiceAccount', metadata },
        { apiVersion, kind: 'Role', metadata, rules },
        { apiVersion, kind: 'RoleBinding', metadata, roleRef, subjects },
      ]);
    };
    grant(app.namespace);
    config.users[0].user = { token: kubectl(['create', 'token', 'deployer', '-n', app.namespace]).trim() };
    const kubeconfig = join(temporaryFolder({ config: JSON.stringify(config) }), 'config');
    expect(await app.start(deploy, kubeconfig).ended).toEqual({
      code: 1,
      output: expect.stringContaining('or pass --state-namespace'),
    });
    grant(app.stateNamespace);
    expect(await app.start(deploy, kubeconfig).ended).toMatchObject({ code: 0 });
    expect(app.names('configmaps')).toContain('configmap/settings');
  });

  test.concurrent("say why they wait, with the probe's message, and keep to their time limit", async () => {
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
