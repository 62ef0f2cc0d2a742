import { Chart } from 'cdk8s';
import { OperatorBundle } from 'opsynth';
import { apply, describeOnCluster, get, kubectl } from '../../support/kubectl';
import { configMap, phase, testApp } from '../plan-support';
import { add, claim, configMapsOf, deploy, namespaceOf, secret, widgetKind, workload } from './support';

const prune = [...deploy, '--prune'];

describeOnCluster('pruning', () => {
  test.concurrent('lists what has left, deletes it only when asked, and spares data unless it is named', async () => {
    const app = testApp('prune');
    const { crd, widget, resource } = widgetKind();
    const base = [namespaceOf(app.namespace), configMap('stays')];
    app.synth((chart) => {
      const others = ['plain', 'annotated', 'remade', 'released'].map((name) => configMap(name));
      add(chart, [...base, ...others, claim('data'), crd(), widget('light'), widget('heavy', { storage: {} })]);
      add(chart, [workload('Deployment', 'web', 0)]);
      add(chart, [configMap('lasting')], { prune: false });
    });
    await app.opsynth(deploy);
    const inNamespace = (...args: string[]) => kubectl([...args, '-n', app.namespace]);
    inNamespace('annotate', 'configmap', 'annotated', 'opsynth.dev/keep=true');
    inNamespace('annotate', 'configmap', 'released', 'opsynth.dev/app-');
    kubectl(['replace', '--force', '-f', '-'], inNamespace('get', 'configmap', 'remade', '-o', 'json'));

    app.synth((chart) => add(chart, base));
    expect(await app.opsynth(deploy)).toMatch(
      /stay until a deploy with --prune:\n( {2}.*\n)* {2}ConfigMap \S+\/plain\n/,
    );
    expect((await app.status()).left).toContain(`Deployment ${app.namespace}/web`);
    expect(configMapsOf(app)).toContain('plain');

    expect(await app.opsynth(prune)).toContain('Recorded as revision 3');
    expect(configMapsOf(app)).toEqual(['annotated', 'lasting', 'released', 'remade', 'stays']);
    expect(app.names(`deployments,pvc,${resource}`).map((name) => name.split('/')[1])).toEqual(['data', 'heavy']);
    await app.opsynth(['drift']);

    expect(await app.opsynth([...prune, '--delete', 'crds,configmap/lasting'])).toContain('heavy would go with it');
    expect(app.names(`pvc,${resource}`)).toHaveLength(2);
    await app.opsynth(['plan', 'run', 'cleanup', '--yes', '--prune', '--delete', 'claims,crds,Widget/heavy']);
    expect(configMapsOf(app)).toEqual(['annotated', 'released', 'remade']);
    expect(app.names('pvc')).toEqual([]);
    expect(kubectl(['get', 'crd', resource, '--ignore-not-found'])).toBe('');
  });

  test.concurrent('a cleanup leaves what was annotated in the cluster, until it is told to delete all', async () => {
    const app = testApp('annotated');
    app.synth((chart) => add(chart, [namespaceOf(app.namespace), ...['a', 'b', 'c'].map((name) => configMap(name))]));
    await app.opsynth(deploy);
    kubectl(['annotate', '-n', app.namespace, 'configmap/a', 'opsynth.dev/keep=true']);
    kubectl(['annotate', '-n', app.namespace, 'configmap/b', 'helm.sh/resource-policy=keep']);
    expect(await app.opsynth(['plan', 'run', 'cleanup', '--yes'])).toMatch(
      /to be kept.*:\n( {2}ConfigMap \S+\/[ab]\n){2}/,
    );
    expect(configMapsOf(app)).toEqual(['a', 'b']);

    // They are still the app's own.
    app.synth((chart) => add(chart, [namespaceOf(app.namespace), configMap('b')]));
    await app.opsynth([...prune, '--delete', 'configmap/a']);
    expect(configMapsOf(app)).toEqual(['b']);
    expect(await app.opsynth(['plan', 'run', 'cleanup', '--dry-run', '--delete', 'all'])).not.toContain('to be kept');
  });

  test.concurrent('comes after a healthy deploy only, and a bundle prunes only its own', async () => {
    const app = testApp('last');
    const define = (names: string[], outcome: 'succeed' | 'fail') => (chart: Chart) => {
      for (const bundleName of ['a', 'b']) {
        const phases = [
          { name: 'all', steps: ['namespaces', 'config', 'check'].map((name) => ({ name, tasks: [name] })) },
        ];
        const props = { tasks: { check: { kind: 'dummy', outcome } }, plans: { deploy: { phases } } } as const;
        const bundle = new OperatorBundle(chart, bundleName, { ...props, createNamespace: bundleName === 'a' });
        for (const name of names) bundle.addObject(configMap(`${bundleName}-${name}`));
        bundle.addObject(secret(bundleName, { stays: 'yes' }));
      }
    };
    app.synth(define(['old'], 'succeed'));
    await app.opsynth(deploy);
    app.synth(define(['new'], 'fail'));
    await app.opsynth([...prune, '--bundle', 'a'], 1);
    expect(configMapsOf(app)).toEqual(['a-new', 'a-old', 'b-old']);
    app.synth(define(['newer'], 'succeed'));
    await app.opsynth([...prune, '--bundle', 'a']);
    expect(configMapsOf(app)).toEqual(['a-newer', 'b-old']);

    // The revision of that one bundle holds the other as it was.
    await app.opsynth(prune);
    await app.opsynth(['rollback', '--yes']);
    expect(configMapsOf(app)).toEqual(['a-newer', 'b-old']);
  });

  test.concurrent("leaves another app's objects, and takes them only when told to", async () => {
    const first = testApp('first');
    const second = testApp('second', { namespace: first.namespace });
    const define =
      (...names: string[]) =>
      (chart: Chart) =>
        add(chart, [namespaceOf(first.namespace), ...names.map((name) => configMap(name))]);
    first.synth(define('one', 'shared', 'given'), 'first');
    await first.opsynth(deploy);
    second.synth(define('two', 'shared', 'given'), 'second');
    expect(await second.opsynth(prune, 1)).toContain(
      `the app ${first.namespace}/first owns ConfigMap ${first.namespace}/shared`,
    );
    expect(configMapsOf(first)).toEqual(['given', 'one', 'shared']);
    await second.opsynth([...prune, '--take-ownership']);

    first.synth(define('one', 'given'), 'first');
    await first.opsynth(['plan', 'run', 'cleanup', '--yes', '--prune']);
    expect(configMapsOf(first)).toEqual(['given', 'shared', 'two']);
  });

  test.concurrent('spares the objects of another program that has the same name', async () => {
    const app = testApp('namesake');
    const define = (...names: string[]) =>
      app.synth((chart) => add(chart, [namespaceOf(app.namespace), ...names.map((name) => configMap(name))]));
    define('a', 'a-old');
    await app.opsynth(deploy);
    define('b');
    await app.opsynth(deploy);
    expect(await app.opsynth([...prune, '--delete', 'all'])).toContain('/a: it may belong to another program');
    await app.opsynth(['rollback', '--yes', '--to', '1']);
    define('a');
    await app.opsynth(prune);
    expect(configMapsOf(app)).toEqual(['a', 'b']);
    await app.opsynth([...prune, '--take-ownership']);
    expect(configMapsOf(app)).toEqual(['a']);
  });

  test.concurrent('spares a cluster-scoped resource that owns a claim', async () => {
    const app = testApp('global');
    const { crd, widget, resource } = widgetKind();
    const base = [
      namespaceOf(app.namespace),
      configMap('stays'),
      { ...crd(), spec: { ...crd().spec, scope: 'Cluster' } },
    ];
    app.synth((chart) => add(chart, [...base, widget('owner'), widget('idle')]));
    await app.opsynth(deploy);
    const { apiVersion, kind, metadata } = get(resource, 'owner');
    const ownerReferences = [{ apiVersion, kind, name: 'owner', uid: metadata.uid }];
    apply([{ ...claim('data'), metadata: { name: 'data', ownerReferences } }], ['-n', app.namespace]);
    app.synth((chart) => add(chart, base));
    expect(await app.opsynth(prune)).toContain('owner: its StatefulSets or claims would go with it');
    expect(app.names(resource)).toEqual([expect.stringMatching(/\/owner$/)]);
  });

  test.concurrent("shows the drift of a Secret's labels, and hides that of its annotations", async () => {
    const app = testApp('hidden');
    const define = (value: string) => {
      const metadata = { name: 'login', labels: { team: `team-${value}` }, annotations: { copy: `password-${value}` } };
      app.synth((chart) => add(chart, [namespaceOf(app.namespace), { ...secret('login', { a: 'b' }), metadata }]));
    };
    define('one');
    await app.opsynth(deploy);
    define('two');
    const { output } = await app.launch(['drift']).ended;
    expect(output).toContain('annotations.copy');
    expect(output).toContain('team-one');
    expect(output).not.toContain('password-');
  });

  test.concurrent('lets two apps share a CRD for as long as they agree on it', async () => {
    const [first, second] = [testApp('first'), testApp('second')];
    const { crd, resource } = widgetKind();
    for (const app of [first, second]) {
      app.synth((chart) => add(chart, [namespaceOf(app.namespace), crd(['v1'])]));
      await app.opsynth(deploy);
    }
    second.synth((chart) => add(chart, [namespaceOf(second.namespace), crd(['v1', 'v2'])]));
    expect(await second.opsynth(deploy, 1)).toContain(`the app ${first.namespace}/test owns CustomResourceDefinition`);
    second.synth((chart) => add(chart, [namespaceOf(second.namespace)]));
    expect(await second.opsynth([...prune, '--delete', 'crds'])).toContain(
      `belongs to the app ${first.namespace}/test`,
    );
    expect(get('crd', resource).spec.versions).toHaveLength(1);
  });

  test.concurrent('forgets the version of a pruned bundle, and waits for an upgrade to make what is new', async () => {
    const app = testApp('versions');
    const define = (version?: string, name = 'old') =>
      app.synth((chart) => {
        add(chart, [namespaceOf(app.namespace), secret('stays', { a: 'b' })]);
        const props = {
          tasks: { note: { kind: 'dummy', outcome: 'succeed' } },
          plans: { upgrade: { phases: [phase('all', ['note'])] } },
        } as const;
        if (version) new OperatorBundle(chart, 'site', { version, ...props }).addObject(configMap(name));
      });
    define('1.0.0');
    await app.opsynth(deploy);
    define('2.0.0', 'new');
    expect(await app.opsynth(prune, 1)).toMatch(/does not make ConfigMap \S+\/new, so it is too early to prune/);
    define();
    await app.opsynth(prune);
    define('2.0.0', 'new');
    await app.opsynth(prune);
    expect(configMapsOf(app)).toEqual(['new']);
  });

  test.concurrent('knows an app whose first chart has gone', async () => {
    const app = testApp('moved');
    const other = testApp('other').namespace;
    const second = (chart: Chart) =>
      add(new Chart(chart.node.root, 'second', { namespace: other }), [namespaceOf(other), configMap('second')]);
    app.synth((chart) => (add(chart, [namespaceOf(app.namespace), configMap('first')]), second(chart)), 'shop');
    await app.opsynth(deploy);
    app.synth((chart) => (second(chart), chart.node.root.node.tryRemoveChild('test')), 'shop');
    expect(await app.opsynth(prune)).toContain('Recorded as revision 2');
    expect(configMapsOf(app)).toEqual([]);
  });

  test.concurrent('takes in what was there before, without marking a resource that an operator runs', async () => {
    const app = testApp('before');
    const { crd, widget, resource } = widgetKind();
    const objects = [configMap('old'), widget('running')];
    apply([namespaceOf(app.namespace), crd()]);
    kubectl(['wait', '--for=condition=Established', 'crd', resource]);
    apply(objects, ['-n', app.namespace, '--field-manager=opsynth']);
    kubectl([
      'patch',
      resource,
      'running',
      '-n',
      app.namespace,
      '--subresource=status',
      '--type=merge',
      '-p',
      '{"status":{"ready":true}}',
    ]);
    app.synth((chart) => add(chart, [configMap('new'), ...objects]));
    await app.opsynth(deploy);
    expect(get(resource, 'running', '-n', app.namespace).metadata.annotations).toBeUndefined();
    app.synth((chart) => add(chart, [configMap('new')]));
    await app.opsynth(prune);
    expect([...configMapsOf(app), ...app.names(resource)]).toEqual(['new']);
  });
});
