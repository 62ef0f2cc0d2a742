import { Testing } from 'cdk8s';
import { suppressFindings } from '../../../lib/construct/declare';
import { SquashDebugger } from '../../../lib/squash';
import { apply, describeOnCluster, eventually, get, kubectl, testKubeconfig, tryKubectl } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { start } from '../debug/support';
import { install, objectsOf } from './support';

describeOnCluster(
  "the real Ansible operator, with its Deployment's arguments and account",
  () => {
    let namespace: string;
    let operator: ReturnType<typeof install> | undefined;

    afterEach(() => {
      for (const name of tryKubectl(['get', 'squash', '-n', namespace, '-o', 'name'])
        .stdout.split('\n')
        .filter(Boolean)) {
        tryKubectl(['patch', name, '-n', namespace, '--type=merge', '-p', '{"metadata":{"finalizers":null}}']);
      }
      const roles = ['bare', 'text'].map((name) => `squash:${namespace}:${name}-server`);
      tryKubectl(['delete', 'clusterrole,clusterrolebinding', '--ignore-not-found', ...roles]);
      operator?.remove();
      operator = undefined;
    });

    test.each([
      { entry: 'role', podAccess: 'cluster' },
      { entry: 'playbook', podAccess: 'namespace' },
    ] as const)(
      'reconciles, repairs and finalizes through the $entry, with $podAccess access',
      async (props) => {
        namespace = `squash-${props.entry}-entry-${process.pid}`;
        const chart = Testing.chart();
        suppressFindings(chart, 'squash-cri-version');
        const squash = new SquashDebugger(chart, 'first', {
          ...props,
          mode: 'operator',
          namespace,
          createNamespace: true,
          image: 'localhost/operator:1',
          replicas: 0,
          sample: false,
          client: { podTemplate: { spec: { nodeSelector: { debugging: 'nowhere' } } } },
        });
        operator = install(squash, chart);
        const resource = { apiVersion: 'app.example.com/v1alpha1', kind: 'Squash' };
        apply([
          { ...resource, metadata: { name: 'bare', namespace } },
          { ...resource, metadata: { name: 'text', namespace }, spec: { criSocket: '/{{ 7 * 7 }}' } },
        ]);

        const [{ args, env }] = get('deployment', 'first', '-n', namespace).spec.template.spec.containers;
        const flags = [`--leader-election-namespace=${namespace}`, '--health-probe-bind-address=127.0.0.1:6789'];
        // A busy API server would cost the operator its lease, and here nothing starts it again.
        flags.push('--leader-elect-lease-duration=300s', '--leader-elect-renew-deadline=240s');
        // The operator gives Ansible a kubeconfig for its own proxy.
        const { K8S_AUTH_KUBECONFIG, ...inherited } = operator.env;
        const manager = start(setting('OPSYNTH_TEST_ANSIBLE_OPERATOR'), ['run', ...args, ...flags], {
          cwd: operator.context,
          env: { ...inherited, ...Object.fromEntries(env.map(({ name, value }) => [name, value ?? ''])) },
        });
        // Not a blocking call, which would leave the operator's output unread.
        const until = async (...words: string[]) => {
          const wait = start('kubectl', [
            '--kubeconfig',
            testKubeconfig(),
            '-n',
            namespace,
            '--timeout=240s',
            ...words,
          ]);
          if ((await wait.exited) !== 0) throw new Error(`${wait.output}\n${manager.output.slice(-6000)}`);
        };

        await until('wait', 'squash/bare', 'squash/text', '--for=condition=Successful');
        for (const path of ['healthz', 'readyz'])
          expect((await fetch(`http://127.0.0.1:6789/${path}`)).status).toBe(200);
        const made = objectsOf(namespace, 'text');
        expect(Object.keys(made)).toHaveLength(7);
        expect(made['DaemonSet/text-client'].spec.template.spec.volumes[0].hostPath.path).toBe('/{{ 7 * 7 }}');
        expect(made['Service/text-server'].metadata.ownerReferences).toMatchObject([{ kind: 'Squash', name: 'text' }]);
        expect(get('squash', 'text', '-n', namespace).metadata.finalizers).toEqual(['app.example.com/finalizer']);

        kubectl(['delete', 'service', 'bare-server', '-n', namespace]);
        await until('delete', 'squash', 'text');
        expect(objectsOf(namespace, 'text')).toEqual({});
        await eventually(() => expect(Object.keys(objectsOf(namespace, 'bare'))).toHaveLength(7), 240);
        await until('delete', 'squash', 'bare');
        expect(manager.output.split('\n').filter((line) => /forbidden|unknown field/i.test(line))).toEqual([]);
        manager.child.kill();
        await manager.exited;
      },
      600_000,
    );
  },
  ['OPSYNTH_TEST_ANSIBLE_PLAYBOOK', 'OPSYNTH_TEST_ANSIBLE_OPERATOR'],
);
