import { adopted, object, workload } from './support';

const containersOf = (each) => each.spec.template.spec.containers;
const controller = workload(
  'Deployment',
  'old',
  'controller',
  { name: 'proxy' },
  { name: 'manager', livenessProbe: { tcpSocket: { port: 'undeclared' } } },
);
const agent = workload('DaemonSet', 'old', 'agent', {});
const widget = object('Widget', 'old', 'w', { spec: { sizes: [1, 2], keep: true, drop: true } });
const objects = [controller, agent, widget, object('Service', 'old', 's'), object('Service', 'kube-system', 's')];

function changed(props, given = objects) {
  const result = adopted(given, props);
  expect(result.problems).toEqual([]);
  return result.objects;
}

describe('pod props', () => {
  test('go to the manager of the only Deployment, whose own probes are not held against the user', () => {
    const [first, ...rest] = changed({ image: 'other:2' });
    expect(containersOf(first).map(({ image }) => image)).toEqual(['quay.io/x/y:1', 'other:2']);
    expect(rest).toEqual(objects.slice(1));
  });

  test.each([
    { containers: [{ name: 'agent', tty: true }] },
    { workload: 'agent', containers: [{ name: 'agent', tty: true }] },
    { workloads: { 'DaemonSet/agent': { containers: [{ name: 'agent', tty: true }] } } },
  ])('find their workload from %j', (props) => {
    expect(changed(props).slice(0, 2)).toEqual([controller, workload('DaemonSet', 'old', 'agent', { tty: true })]);
  });
});

describe('patches', () => {
  test('merge strategically into a built-in object, named as in the files', () => {
    const spec = { replicas: 2, template: { spec: { containers: [{ name: 'manager', livenessProbe: null }] } } };
    const [first] = changed({
      namespace: 'new',
      patches: [{ kind: 'Deployment', metadata: { name: 'controller', namespace: 'old' }, spec }],
    });
    expect([first.metadata.namespace, first.spec.replicas]).toEqual(['new', 2]);
    expect(containersOf(first)).toEqual([containersOf(controller)[0], { name: 'manager', image: 'quay.io/x/y:1' }]);
  });

  test('are JSON merge patches to a custom resource', () => {
    const patches = [{ kind: 'Widget', metadata: { name: 'w' }, spec: { sizes: [3], drop: null } }];
    expect(changed({ patches })[2]).toEqual({ ...widget, spec: { sizes: [3], keep: true } });
  });

  test('can leave an object out', () => {
    const patches = [{ kind: 'Service', metadata: { name: 's', namespace: 'kube-system' }, $patch: 'delete' }];
    expect(changed({ patches })).toEqual(objects.slice(0, -1));
  });
});

describe('a registry mirror', () => {
  const digest = `sha256:${'a'.repeat(64)}`;

  test.each([
    ['quay.io/a/b:1', 'm.example.com/c/a/b:1'],
    ['nginx', 'm.example.com/c/library/nginx'],
    ['docker.io/nginx:1', 'm.example.com/c/library/nginx:1'],
    ['a/b:1', 'm.example.com/c/a/b:1'],
    [`localhost:5000/a@${digest}`, `m.example.com/c/a@${digest}`],
    ['m.example.com/c/a:1', 'm.example.com/c/a:1'],
  ])('turns %s into %s', (image, expected) => {
    const [result] = changed({ registryMirror: 'm.example.com/c/' }, [workload('Job', 'old', 'a', { image })]);
    expect(containersOf(result)[0].image).toBe(expected);
  });

  test('covers the images that an operator is told to run, and no look-alikes', () => {
    const install = (quay, library) => [
      workload('Deployment', 'old', 'a', {
        image: `${quay}/a:1`,
        args: [
          `--reloader=${quay}/b:1`,
          '--init-image',
          `${library}busybox:1`,
          '--taint=example.com/gpu:NoSchedule',
          '--url=https://quay.io/a:b',
        ],
        env: [
          { name: 'IMAGES', value: `1=${quay}/c:1\n2=${quay}/c:2` },
          { name: 'RELATED_IMAGE_D', value: `${quay}/d` },
          { name: 'IMAGE_PULL_POLICY', value: 'Always' },
        ],
      }),
      object('ConfigMap', 'old', 'c', { data: { 'pod.yaml': `image: ${quay}/e@${digest}` } }),
      object('Widget', 'old', 'w', { spec: { image: `${library}nginx:1` } }),
    ];
    expect(changed({ registryMirror: 'm.io' }, install('quay.io', ''))).toEqual(install('m.io', 'm.io/library/'));
    expect(changed({ registryMirror: { 'quay.io': 'm.io/quay' } }, install('quay.io', ''))).toEqual(
      install('m.io/quay', ''),
    );
  });
});

test.each([
  [{ workload: 'agnet' }, "workload is 'agnet'; there is no such workload; did you mean 'agent'?"],
  [
    { containers: [{ name: 'agent' }, { name: 'manager' }] },
    'workload: say which workload to change: Deployment/controller, DaemonSet/agent',
  ],
  [{ containers: [{ name: 'manger' }] }, "containers[0].name is 'manger'; no container has this name"],
  [{ probes: { liveness: { periodSeconds: -1 } } }, 'probes.liveness.periodSeconds is -1'],
  [{ workloads: { agent: { probes: { startup: {} } } } }, 'workloads.agent.probes.startup: there is no handler'],
  [{ workloads: { agent: { replicas: 2 } } }, 'workloads.agent.replicas: there is no such prop'],
  [
    { patches: [{ kind: 'Deployment', metadata: { name: 'controler' } }] },
    "patches[0].metadata.name is 'controler'; the patch matches no object; did you mean 'controller'?",
  ],
  [
    { patches: [{ kind: 'Secret', metadata: { name: 's' } }] },
    "patches[0].kind is 'Secret'; the patch matches no object",
  ],
  [{ patches: [{ apiVersion: 'other.io/v1', kind: 'Widget', metadata: { name: 'w' } }] }, 'patches[0].apiVersion'],
  [{ patches: [{ kind: 'Service', metadata: { name: 's' } }] }, 'matches Service old/s and Service kube-system/s'],
  [{ patches: [{ kind: 'Service' }] }, 'patches[0]: say which object to patch'],
  [{ patches: [{ kind: 'DaemonSet', metadata: { name: 'agent' }, spec: { $patch: 'x' } }] }, 'patches[0].spec.$patch'],
  [{ patches: [{ kind: 'Widget', metadata: { name: 'w' }, spec: { $patch: 'replace' } }] }, 'takes no directives'],
  [{ registryMirror: 'https://m.io' }, 'registryMirror: use a host'],
  [{ registryMirror: { 'quai.io': 'm.io' } }, "did you mean 'quay.io'?"],
  [{ namespace: 'New' }, "namespace is 'New'"],
  [{ path: 'x' }, "did you mean 'paths'?"],
  [{ paths: 'x' }, 'paths: use a list'],
  [{ objects: [] }, 'there are no objects to adopt'],
  [{ objects: [{ apiVersion: 'v1', kind: 'Pod' }] }, 'objects[0]: the metadata of this Pod is missing'],
  [{ objects: [widget], image: 'x' }, 'the manifests have no workload'],
])('%j is one problem', (props, message) => {
  expect(adopted(objects, props).problems).toEqual([expect.stringContaining(message)]);
});

test('repeats and Helm hooks that an install does not run are left out', () => {
  const hook = (name) => object('Job', 'old', name, { metadata: { annotations: { 'helm.sh/hook': name } } });
  const result = adopted([agent, hook('post-install'), hook('pre-delete'), agent]);
  expect(result.objects).toEqual([agent, hook('post-install')]);
  expect(result.warnings).toEqual([expect.stringContaining('Job old/pre-delete is left out')]);
});
