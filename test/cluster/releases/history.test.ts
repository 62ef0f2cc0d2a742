import { randomBytes } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { Chart } from 'cdk8s';
import { describeOnCluster, get, kubectl, tryKubectl } from '../../support/kubectl';
import { configMap, testApp } from '../plan-support';
import { add, configMapsOf, deploy, historyOf, namespaceOf, secret, widgetKind, workload } from './support';

const rollback = ['rollback', '--yes'];

describeOnCluster('history and rollback', () => {
  test.concurrent('records each change once, and goes back with no old folder', async () => {
    const app = testApp('back');
    const define =
      (text: string, password: string, ...more: string[]) =>
      (chart: Chart) =>
        add(chart, [
          namespaceOf(app.namespace),
          configMap('settings', { text }),
          secret('login', { password }),
          ...more.map((name) => configMap(name)),
        ]);
    app.synth(define('a\nb\n', 'first-password', 'early'));
    await app.opsynth(deploy);
    expect(await app.opsynth(deploy)).not.toContain('Recorded');
    app.synth(define('a\nc\n', 'second-password', 'late'));
    await app.opsynth([...deploy, '--prune']);

    const output = await app.opsynth(rollback);
    expect(output).toMatch(/data\.text: changed\n +- c\n +\+ b/);
    expect(output).toContain('no data');
    expect(output).toMatch(/keep their present ones: Secret \S+\/login/);
    expect(configMapsOf(app)).toEqual(['early', 'settings']);
    expect(get('configmap', 'settings', '-n', app.namespace).data.text).toBe('a\nb\n');
    expect(atob(get('secret', 'login', '-n', app.namespace).data.password)).toBe('second-password');
    const named = (text: string) => text.replaceAll('~', `${app.namespace}/`);
    expect(await historyOf(app)).toMatchObject([
      { revision: 1, outcome: 'deployed', summary: 'added 4 objects' },
      {
        revision: 2,
        summary: named('added ConfigMap ~late; changed Secret ~login, ConfigMap ~settings; pruned ConfigMap ~early'),
      },
      { revision: 3, outcome: 'deployed', rollbackTo: 1 },
    ]);
    const stored = get('configmaps', '-n', app.stateNamespace).items.map(
      ({ data, binaryData = {} }) =>
        JSON.stringify(data) + Object.values<string>(binaryData).map((each) => gunzipSync(Buffer.from(each, 'base64'))),
    );
    expect(stored.join()).toContain('"password":""');
    expect(stored.join() + output).not.toMatch(
      new RegExp(`-password|${btoa('first-password')}|${btoa('second-password')}`),
    );

    kubectl(['delete', 'secret', 'login', '-n', app.namespace]);
    expect(await app.opsynth([...rollback, '--to', '2'], 1)).toMatch(/no longer has: Secret \S+\/login \(password\)/);
    expect(await app.opsynth([...rollback, '--to', '9'], 2)).toContain('only the revisions 1, 2, 3');
  });

  test.concurrent('holds large CRDs, keeps a stated number, and refuses to drop a stored version', async () => {
    const app = testApp('large');
    const kinds = [widgetKind(), widgetKind()];
    // Random text does not shrink, so the two need more than one ConfigMap.
    const description = () => ({ description: randomBytes(600_000).toString('base64') });
    const [changing, other] = [description(), kinds[1].crd(['v1'], description())];
    const small = (served: string[]) => {
      const crd = kinds[0].crd(served);
      Object.assign(crd.spec.versions.at(-1).schema.openAPIV3Schema, changing);
      return crd;
    };
    const deployWith = (served: string[], text: string, ...flags: string[]) => {
      app.synth((chart) => add(chart, [namespaceOf(app.namespace), small(served), other, configMap('text', { text })]));
      return app.opsynth([...deploy, ...flags]);
    };
    await deployWith(['v1'], 'one', '--keep-revisions', '2');
    await deployWith(['v1'], 'two');
    await app.opsynth(rollback);
    expect(get('configmap', 'text', '-n', app.namespace).data.text).toBe('one');
    await deployWith(['v2', 'v1'], 'three');
    expect(await app.opsynth(rollback, 1)).toMatch(/impossible: CustomResourceDefinition .*v2/);
    expect(get('configmap', 'text', '-n', app.namespace).data.text).toBe('three');
    const parts = get('configmaps', '-n', app.stateNamespace, '-l', 'opsynth.dev/release=revision').items;
    expect(parts.map(({ metadata }) => metadata.name.split('.').slice(1).join('.'))).toEqual([
      '3.1',
      '3.2',
      '4.1',
      '4.2',
    ]);
  });

  test.concurrent('goes back from a bad image, although an ordered StatefulSet would stay stuck on it', async () => {
    const app = testApp('failure');
    const define =
      (image: string, password: string, ...more: string[]) =>
      (chart: Chart) =>
        add(chart, [
          ...[namespaceOf(app.namespace), secret('login', { password }), ...more.map((name) => configMap(name))],
          workload('StatefulSet', 'web', 1, { image }, { serviceName: 'web' }),
        ]);
    app.synth(define('busybox:1.35', 'good'));
    await app.opsynth(deploy);
    app.synth(define('busybox:no-such-tag', 'bad', 'new'));
    const output = await app.opsynth([...deploy, '--rollback-on-failure', '--timeout', '15'], 1);
    expect(output).toMatch(/restart: StatefulSet \S+\/web/);
    expect(output).toContain('revision 2 has failed, and the app is back at revision 1');
    expect(get('pod', 'web-0', '-n', app.namespace).status.containerStatuses).toMatchObject([{ ready: true }]);
    expect(atob(get('secret', 'login', '-n', app.namespace).data.password)).toBe('good');
    expect(configMapsOf(app)).toEqual([]);
    expect((await historyOf(app)).map(({ outcome }) => outcome)).toEqual(['deployed', 'failed', 'deployed']);
  });

  test.concurrent('is suggested by a failed deploy, once there is a good revision', async () => {
    const app = testApp('hint');
    const deployWith = (objects: Parameters<typeof add>[1], exitCode: number) => {
      app.synth((chart: Chart) => add(chart, [namespaceOf(app.namespace), ...objects]));
      return app.opsynth([...deploy, '--timeout', '3'], exitCode);
    };
    const broken = workload('Deployment', 'web', 1, { image: 'busybox:no-such-tag' });
    expect(await deployWith([broken], 1)).not.toContain('opsynth rollback');
    await deployWith([configMap('good')], 0);
    expect(await deployWith([broken], 1)).toContain('go back with: opsynth rollback');
  });

  test.concurrent('goes back past a webhook that is down, but not over a field that someone else has set', async () => {
    const app = testApp('webhook');
    const { crd, widget, resource } = widgetKind();
    const webhook = (failurePolicy: string) => ({
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingWebhookConfiguration',
      metadata: { name: app.namespace },
      webhooks: [
        {
          name: resource,
          admissionReviewVersions: ['v1'],
          sideEffects: 'None',
          failurePolicy,
          clientConfig: { service: { namespace: app.namespace, name: 'absent' } },
          rules: [{ apiGroups: [crd().spec.group], apiVersions: ['*'], resources: ['*'], operations: ['UPDATE'] }],
        },
      ],
    });
    const deployWith = (text: string, failurePolicy: string) => {
      app.synth((chart) => {
        add(chart, [namespaceOf(app.namespace), crd(), webhook(failurePolicy), configMap('text', { text })]);
        const later = new Chart(chart.node.root, 'later', { namespace: app.namespace });
        later.addDependency(chart);
        add(later, [widget('guarded', { text })]);
      });
      return app.opsynth(deploy);
    };
    try {
      await deployWith('one', 'Ignore');
      await deployWith('two', 'Ignore');
      const patch = (...args: string[]) => kubectl(['patch', '-n', app.namespace, '--type=json', ...args]);
      const setting = (path: string, value: string) => `-p=${JSON.stringify([{ op: 'replace', path, value }])}`;
      patch('validatingwebhookconfiguration', app.namespace, setting('/webhooks/0/failurePolicy', 'Fail'));
      expect(await app.opsynth(rollback, 1)).toMatch(/nothing was changed\n.*failurePolicy \(set by kubectl-patch\)/);
      expect(get('configmap', 'text', '-n', app.namespace).data.text).toBe('two');
      await app.opsynth([...rollback, '--force-conflicts']);
      expect(get(resource, 'guarded', '-n', app.namespace).spec.text).toBe('one');
    } finally {
      tryKubectl(['delete', 'validatingwebhookconfiguration', app.namespace]);
    }
  });

  test.concurrent('shows a killed deploy as interrupted, and the next run completes that revision', async () => {
    const app = testApp('killed');
    app.synth((chart) => add(chart, [namespaceOf(app.namespace), configMap('a'), configMap('b')]));
    expect(await app.launch(deploy, { killAtWrite: 6 }).ended).toMatchObject({ code: null });
    expect(await historyOf(app)).toMatchObject([{ revision: 1, outcome: 'interrupted' }]);
    await app.opsynth(deploy);
    expect(await historyOf(app)).toMatchObject([{ revision: 1, outcome: 'deployed' }]);
  });
});
