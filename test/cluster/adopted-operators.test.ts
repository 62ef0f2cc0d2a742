import { join } from 'node:path';
import { Chart } from 'cdk8s';
import { OperatorBundle } from '../../lib/import/operator-bundle';
import { readManifests } from '../../lib/yaml/manifest-files';
import { App } from '../../lib/output/app';
import { apply, describeOnCluster, eventually, get, kubectl, tryKubectl } from '../support/kubectl';
import { setting } from '../support/settings';

// Where each project's own instructions install it.
const operators = [
  { name: 'argo-rollouts', home: 'argo-rollouts', container: 'argo-rollouts' },
  { name: 'cloudnative-pg', home: 'cnpg-system', container: 'manager' },
  { name: 'metallb', home: 'metallb-system', container: 'controller' },
  { name: 'strimzi', home: 'myproject', container: 'strimzi-cluster-operator' },
  { name: 'zalando-postgres', home: 'default', container: 'postgres-operator' },
];

// The largest of these CRDs take a busy server a long time.
jest.setTimeout(300_000);

const objectsIn = (path) => readManifests([path]).map(({ object }) => object);
const ofKind = (objects, pattern) => objects.filter(({ kind }) => pattern.test(kind));
const namespaceObject = (name) => ({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });

function remove(objects) {
  const list = JSON.stringify({ apiVersion: 'v1', kind: 'List', items: objects });
  if (objects.length > 0) tryKubectl(['delete', '--ignore-not-found', '--wait=false', '-f', '-'], list);
}

/** The rules that an account has in a namespace. */
function rightsOf(namespace, account, where = namespace) {
  const table = kubectl(['auth', 'can-i', '--list', '-n', where, `--as=system:serviceaccount:${namespace}:${account}`]);
  // kubectl joins the verbs of several rules in no fixed order.
  const sorted = table.replace(/\[(.*?)\]/g, (_, words) => `[${words.split(' ').sort().join(' ')}]`);
  return sorted.replace(/ +/g, ' ').split('\n').sort();
}

describeOnCluster(
  'adopted operators',
  () => {
    const made = [];
    beforeAll(() => jest.spyOn(console, 'warn').mockImplementation(() => {}));
    afterEach(() => remove(made.splice(0)));

    test.each(operators)(
      '$name is accepted when moved and patched, and keeps its rights',
      async ({ name, home, container }) => {
        const folder = join(setting('OPSYNTH_TEST_UPSTREAM'), 'operators', name);
        const original = objectsIn(join(folder, 'install.yaml'));
        const accounts = ofKind(original, /^ServiceAccount$/).map(({ metadata }) => metadata.name);
        const namespace = `adopted-${name}`;

        const homeObjects = home === 'default' ? [] : [namespaceObject(home)];
        made.push(...homeObjects);
        apply([...homeObjects, ...ofKind(original, /Role(Binding)?$/)], ['-n', home]);
        const app = new App();
        // The pods are made, and so checked by the server, but never run.
        const podTemplate = { spec: { nodeSelector: { 'example.com/no-such-node': 'true' } } };
        const workloads = ofKind(original, /^(Deployment|DaemonSet)$/);
        OperatorBundle.fromManifests(new Chart(app, 'chart'), name, {
          objects: original,
          paths: [join(folder, 'samples')],
          namespace,
          createNamespace: true,
          registryMirror: 'mirror.example.com',
          containers: [
            { name: container, env: [{ name: 'TZ', value: 'UTC' }] },
            { name: 'sidecar', image: 'busybox:1' },
          ],
          probes: { readiness: { tcpSocket: { port: 8080 }, periodSeconds: 2 } },
          workloads: Object.fromEntries(workloads.map(({ metadata }) => [metadata.name, { podTemplate }])),
        });
        const objects = app.synthObjects();
        const before = accounts.map((account) => [rightsOf(home, account), rightsOf(home, account, 'kube-system')]);

        const crds = ofKind(objects, /^CustomResourceDefinition$/);
        const samples = objects.filter(({ kind }) => crds.some(({ spec }) => spec.names.kind === kind));
        const install = objects.filter((object) => !samples.includes(object));
        made.push(...install.filter(({ metadata }) => !metadata.namespace));
        apply(install);
        // Nothing answers the webhooks, so the samples meet the schemas alone.
        remove(ofKind(objects, /WebhookConfiguration$/));
        expect(samples.length).toBeGreaterThan(1);
        await eventually(() => apply(samples, ['--dry-run=server']), 30);

        const after = accounts.map((account) => [
          rightsOf(namespace, account),
          rightsOf(namespace, account, 'kube-system'),
        ]);
        expect(after).toEqual(before);
        expect(after.map(([rights]) => rights)).not.toContainEqual(rightsOf(namespace, 'nobody'));
        await eventually(() => {
          const [pod] = get('pods', '-n', namespace).items;
          expect(pod.spec.containers.at(-1).image).toBe('mirror.example.com/library/busybox:1');
        }, 30);
      },
    );
  },
  ['OPSYNTH_TEST_UPSTREAM'],
);
