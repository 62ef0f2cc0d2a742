import { randomBytes } from 'node:crypto';
import type { Chart } from 'cdk8s';
import type { KubernetesObject } from '../../../lib/kubernetes/object';
import { describeOnCluster, kubectl, tryKubectl } from '../../support/kubectl';
import { configMap, testApp } from '../plan-support';
import { add, deploy, namespaceOf, secret, widgetKind, workload } from './support';

const container = 'spec.template.spec.containers[name=main]';
const settings = { env: [{ name: 'MODE', value: 'fast' }], resources: { limits: { cpu: '0.5', memory: '1024Mi' } } };
// Paused, so that no edit starts a pod.
const web = (name: string) => workload('Deployment', name, 0, settings, { paused: true });
const pages = (name: string) => configMap(name, { a: 'one\ntwo\n', b: 'b' });
const labelled = (name: string) => ({ ...pages(name), metadata: { name, labels: { team: 'shop' } } });
const login = (name: string) => secret(name, { password: 'first-password' });
const rules = [{ apiGroups: [''], resources: ['pods'], verbs: ['get'] }];
const role = (name: string) => ({
  apiVersion: 'rbac.authorization.k8s.io/v1',
  kind: 'Role',
  metadata: { name },
  rules,
});
const service = (name: string) => ({
  apiVersion: 'v1',
  kind: 'Service',
  metadata: { name },
  spec: { selector: { app: 'web' }, ports: [{ name: 'http', port: 80 }] },
});

const merge = (patch: object) => ['patch', '@', '--type=merge', '-p', JSON.stringify(patch)];
const edit = (op: string, path: string, value?: unknown) => [
  ...['patch', '@', '--type=json', '-p'],
  JSON.stringify([{ op, path, value }]),
];

describeOnCluster('drift', () => {
  test.concurrent('finds each edit, with its field and its manager', async () => {
    const app = testApp('drift');
    const { crd, widget } = widgetKind();
    const sized = (name: string) => widget(name, { size: 1 });
    const probe = { exec: { command: ['true'] } };
    const sidecar = { name: 'extra', image: 'busybox' };
    const pod = '/spec/template/spec';
    // `@` stands for the object. The server records no manager for a field that is removed.
    const edits: [make: (name: string) => KubernetesObject, command: string[], field: string, manager?: string][] = [
      [web, ['set', 'image', '@', 'main=busybox:1.36'], `${container}.image`, 'kubectl-set'],
      [web, ['set', 'env', '@', 'MODE=slow'], `${container}.env[name=MODE].value`, 'kubectl-set'],
      [web, ['set', 'env', '@', 'DEBUG=1'], `${container}.env[name=DEBUG]`, 'kubectl-set'],
      [web, ['set', 'env', '@', 'MODE-'], `${container}.env`],
      [web, ['set', 'resources', '@', '--limits=cpu=2'], `${container}.resources.limits.cpu`, 'kubectl-set'],
      [web, ['scale', '@', '--replicas=2'], 'spec.replicas', 'kubectl'],
      [web, edit('add', `${pod}/containers/-`, sidecar), 'spec.template.spec.containers[name=extra]', 'kubectl-patch'],
      [web, edit('add', `${pod}/containers/0/livenessProbe`, probe), `${container}.livenessProbe`, 'kubectl-patch'],
      [web, edit('add', `${pod}/hostNetwork`, true), 'spec.template.spec.hostNetwork', 'kubectl-patch'],
      [web, edit('add', `${pod}/nodeSelector`, { disk: 'ssd' }), 'spec.template.spec.nodeSelector', 'kubectl-patch'],
      [web, edit('replace', `${pod}/containers/0/command/2`, 'true'), `${container}.command`, 'kubectl-patch'],
      [web, merge({ spec: { revisionHistoryLimit: 3 } }), 'spec.revisionHistoryLimit', 'kubectl-patch'],
      [pages, [...merge({ data: { a: 'one\n2\n' } }), '--field-manager=alice'], 'data.a', 'alice'],
      [pages, merge({ data: { c: 'c' } }), 'data.c', 'kubectl-patch'],
      [pages, merge({ data: { b: null } }), 'data.b'],
      [pages, merge({ immutable: true }), 'immutable', 'kubectl-patch'],
      [pages, ['annotate', '@', 'note=hello'], 'metadata.annotations.note', 'kubectl-annotate'],
      [labelled, ['label', '@', '--overwrite', 'team=ops'], 'metadata.labels.team', 'kubectl-label'],
      [labelled, ['label', '@', 'team-'], 'metadata.labels.team'],
      [login, merge({ stringData: { password: 'second-password' } }), 'data.password', 'kubectl-patch'],
      [login, merge({ stringData: { token: 'third-password' } }), 'data.token', 'kubectl-patch'],
      [role, edit('add', '/rules/0/verbs/-', 'delete'), 'rules[0].verbs', 'kubectl-patch'],
      [service, edit('replace', '/spec/ports/0/targetPort', 8080), 'spec.ports[name=http].targetPort', 'kubectl-patch'],
      [service, edit('replace', '/spec/ports/0/port', 81), 'spec.ports[name=http].port', 'kubectl-patch'],
      [service, ['set', 'selector', '@', 'app=other'], 'spec.selector.app', 'kubectl-set'],
      [service, merge({ spec: { internalTrafficPolicy: 'Local' } }), 'spec.internalTrafficPolicy', 'kubectl-patch'],
      [sized, merge({ spec: { size: 2 } }), 'spec.size', 'kubectl-patch'],
      [sized, [...merge({ spec: { color: 'red' } }), '--field-manager=on-call'], 'spec.color', 'on-call'],
    ];
    const objects = edits.map(([make], index) => make(`edit-${index}`));
    const define = (last: object) => (chart: Chart) =>
      add(chart, [namespaceOf(app.namespace), crd(), ...objects, pages('deleted'), pages('intact'), last]);
    app.synth(define(pages('removed')));
    await app.opsynth(deploy);
    expect(await app.opsynth(['drift'])).toBe(`No drift in ${edits.length + 5} objects.\n`);

    edits.forEach(([, command], index) => {
      const { apiVersion, kind, metadata } = objects[index];
      const target = `${kind === 'Widget' ? `widgets.${apiVersion.split('/')[0]}` : kind}/${metadata.name}`;
      kubectl([...command.map((word) => (word === '@' ? target : word)), '-n', app.namespace]);
    });
    kubectl(['delete', 'configmap', 'deleted', '-n', app.namespace]);
    app.synth(define(pages('added')));

    const outputs = await Promise.all(
      ['json', 'text', 'markdown'].map((format) => app.opsynth(['drift', '--format', format], 1)),
    );
    const [json, text, markdown] = outputs;
    const found = JSON.parse(json).objects.map(({ name, state, fields }) => [
      name,
      state,
      ...fields.flatMap(({ field, managers }) => [field, ...managers.map(({ manager }) => manager)]),
    ]);
    expect(found.sort()).toEqual(
      [
        ...edits.map(([, , ...expected], index) => [`edit-${index}`, 'changed', ...expected]),
        ['deleted', 'missing'],
        ['added', 'missing'],
        ['removed', 'prunable'],
      ].sort(),
    );
    expect(text).toMatch(/data\.a: changed \(by alice at \S+\)\n +- two\n +\+ 2\n/);
    expect(markdown).toContain(`| ConfigMap ${app.namespace}/edit-12 | changed | data.a | by alice at `);
    expect(outputs.join()).not.toMatch(new RegExp(`-password|${btoa('second-password')}|${btoa('first-password')}`));
  });

  test.concurrent('passes over what others are meant to set', async () => {
    const app = testApp('calm');
    const name = `drift-${randomBytes(3).toString('hex')}`;
    const webhook = {
      apiVersion: 'admissionregistration.k8s.io/v1',
      kind: 'ValidatingWebhookConfiguration',
      metadata: { name },
      // Without rules it is never called.
      webhooks: [undefined, btoa('\n')].map((caBundle, index) => ({
        name: `hook-${index}.example.com`,
        admissionReviewVersions: ['v1'],
        sideEffects: 'None',
        clientConfig: { service: { namespace: app.namespace, name }, caBundle },
      })),
    };
    const autoscaler = {
      apiVersion: 'autoscaling/v2',
      kind: 'HorizontalPodAutoscaler',
      metadata: { name },
      spec: { maxReplicas: 5, scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'scaled' } },
    };
    const others = [web('scaled'), web('replaced'), workload('Deployment', 'restarted', 0), pages('mirrored')];
    app.synth((chart) => add(chart, [namespaceOf(app.namespace), webhook, autoscaler, ...others]));
    const here = (args: string[], input?: string) => kubectl([...args, '-n', app.namespace], input);
    try {
      await app.opsynth(deploy);
      here(['scale', 'deployment/scaled', '--replicas=3']);
      here(['rollout', 'restart', 'deployment/restarted']);
      // This manager comes to own every default too.
      here(
        ['apply', '--server-side', '-f', '-'],
        here(['get', 'deployment/replaced', '-o', 'json']).replace(/"resourceVersion": "\d+",/, ''),
      );
      const value = randomBytes(900).toString('base64');
      const injections = [0, 1].map((index) => ({
        op: 'add',
        path: `/webhooks/${index}/clientConfig/caBundle`,
        value,
      }));
      here(['patch', webhook.kind, name, '--type=json', '-p', JSON.stringify(injections)]);
      here(['annotate', 'configmap/mirrored', 'copied=yes', '--field-manager=mirror']);

      expect(await app.opsynth(['drift'], 1)).toMatch(/mirrored: changed\n.*\(by mirror at .*\n\n.*: 1 changed\.\n$/);
      expect(await app.opsynth(['drift', '--ignore-manager', 'mirror'])).toBe('No drift in 7 objects.\n');
    } finally {
      tryKubectl(['delete', webhook.kind, name]);
    }
  });
});
