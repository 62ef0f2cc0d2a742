import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Chart, Testing } from 'cdk8s';
import { suppressFindings } from '../../lib/construct/declare';
import { App } from '../../lib/output/app';
import { SquashDebugger } from '../../lib/squash';
import { temporaryFolder } from '../support/temporary';

const image = 'registry.example.com/squash-operator:1';

function build(props?, id = 'squash') {
  const chart = new Chart(Testing.app(), 'chart', { namespace: 'tools' });
  suppressFindings(chart, 'squash-cri-version');
  const squash = new SquashDebugger(chart, id, props);
  return { squash, synth: () => Testing.synth(chart) };
}

const synth = (props?) => build(props).synth();
const names = (objects) => objects.map((each) => `${each.kind} ${each.metadata.name}`);
const find = (objects, kind: string, name: string) =>
  objects.find((each) => each.kind === kind && each.metadata.name === name);

describe('ephemeral mode', () => {
  test('needs no props, and then grants nothing to anyone', () => {
    expect(synth()).toMatchSnapshot();
  });

  test('binds the named subjects, and keeps to the named pods', () => {
    const subjects = [
      { kind: 'User', name: 'oidc:dev' },
      { kind: 'ServiceAccount', name: 'ci' },
    ];
    const objects = synth({ subjects, pods: ['api-0'] });
    expect(find(objects, 'RoleBinding', 'squash').subjects).toEqual([
      { apiGroup: 'rbac.authorization.k8s.io', kind: 'User', name: 'oidc:dev' },
      { kind: 'ServiceAccount', name: 'ci', namespace: 'tools' },
    ]);
    expect(find(objects, 'Role', 'squash').rules.map((rule) => rule.resourceNames.join())).toEqual([
      'api-0',
      'api-0',
      'api-0',
      'squash-debug-profiles',
    ]);
  });
});

describe('direct mode', () => {
  test('has a server, its Service and a client, each with its own account', () => {
    expect(synth({ mode: 'direct' })).toMatchSnapshot();
  });

  test('merges containers and probes into each pod', () => {
    const objects = synth({
      mode: 'direct',
      criSocket: 'k3s',
      server: { image: 'mirror/server:1', probes: { readiness: { httpGet: { path: '/', port: 8080 } } } },
      client: { containers: [{ name: 'client', env: [{ name: 'TZ', value: 'UTC' }] }] },
    });
    const [server] = find(objects, 'Deployment', 'squash-server').spec.template.spec.containers;
    const client = find(objects, 'DaemonSet', 'squash-client').spec.template.spec;
    expect(server.image).toBe('mirror/server:1');
    expect(server.readinessProbe).toEqual({ httpGet: { path: '/', port: 8080 }, periodSeconds: 10 });
    expect(client.containers[0].env.map((each) => each.name)).toEqual(expect.arrayContaining(['SERVERURL', 'TZ']));
    expect(client.volumes[0].hostPath.path).toBe('/run/k3s/containerd/containerd.sock');
  });

  test('on OpenShift grants the SCC, fixes no user, and adds a Route only on request', () => {
    const objects = synth({ mode: 'direct', openShift: true });
    expect(find(objects, 'Role', 'squash-client').rules).toMatchObject([
      { resourceNames: ['privileged'], verbs: ['use'] },
    ]);
    expect(find(objects, 'RoleBinding', 'squash-client').subjects).toMatchObject([{ name: 'squash-client' }]);
    expect(find(objects, 'Deployment', 'squash-server').spec.template.spec.securityContext.runAsUser).toBeUndefined();
    expect(names(objects)).not.toContain('Route squash-server');
    expect(names(synth({ mode: 'direct', openShift: { route: true } }))).toContain('Route squash-server');
  });

  test('a Namespace that it makes admits the client', () => {
    const namespace = find(synth({ mode: 'direct', createNamespace: { labels: { team: 'a' } } }), 'Namespace', 'tools');
    expect(namespace.metadata.labels).toMatchObject({ team: 'a', 'pod-security.kubernetes.io/enforce': 'privileged' });
  });
});

describe('operator mode', () => {
  test('installs the CRD, an operator with rights in its own namespace only, and a sample', () => {
    expect(synth({ mode: 'operator', image })).toMatchSnapshot();
  });

  test('puts the sample where the operator looks', () => {
    const objects = synth({ mode: 'operator', image, watchNamespaces: ['apps'], criSocket: 'crio' });
    expect(find(objects, 'Squash', 'squash')).toMatchObject({
      metadata: { namespace: 'apps' },
      spec: { criSocket: '/var/run/crio/crio.sock' },
    });
    expect(names(synth({ mode: 'operator', image, sample: false }))).not.toContain('Squash squash');
  });

  test("the role has one template for each of direct mode's objects", () => {
    const shared = { openShift: { route: true }, podAccess: 'cluster' };
    const paths = [
      ...build({ ...shared, mode: 'operator', image })
        .squash.buildContextFiles()
        .keys(),
    ];
    expect(paths.flatMap((path) => /\d-(\w+)\.yaml\.j2$/.exec(path)?.[1] ?? [])).toEqual(
      synth({ ...shared, mode: 'direct' }).map((each) => each.kind.toLowerCase()),
    );
  });

  test('our App writes the build context beside the manifests, and warns of the CRI version', () => {
    const folder = temporaryFolder();
    const app = new App({ outdir: join(folder, 'dist') });
    new SquashDebugger(new Chart(app, 'chart'), 'squash', { mode: 'operator', image });
    const printed: string[] = [];
    const spies = (['warn', 'error'] as const).map((method) =>
      jest.spyOn(console, method).mockImplementation((line) => printed.push(line)),
    );
    app.synth();
    spies.forEach((spy) => spy.mockRestore());
    expect(printed).toEqual([
      expect.stringMatching(/^warning: chart\/squash: mode is 'operator'.*\[squash-cri-version\]\nTo look up/),
    ]);
    expect(readFileSync(join(folder, 'generated/squash/Dockerfile'), 'utf8')).toContain('ansible-operator:v1.42.3');
    expect(existsSync(join(folder, 'dist/generated'))).toBe(false);
  });

  test('the other modes have no build context', () => {
    expect(() => build().squash.buildContextFiles()).toThrow("chart/squash: only mode 'operator' has a build context");
  });
});

test.each([
  [{ mode: 'dircet' }, "mode is 'dircet'; did you mean 'direct'?"],
  [{ image }, "image: mode 'ephemeral' has no such prop; remove it, or set mode to 'operator'"],
  [{ subject: [] }, "did you mean 'subjects'?"],
  [{ subjects: ['dev'] }, "subjects[0] is 'dev'; use a kind and a name"],
  [{ subjects: [{ kind: 'Group', name: 'system:authenticated' }] }, 'nearly anyone'],
  [{ pods: [] }, 'list one or more pods'],
  [{ profiles: { go: {} } }, 'profiles.go.debugger: name the debugger'],
  [{ profiles: { dlv: null } }, 'profiles.dlv: use an object'],
  [{ profiles: { node: { image } } }, 'reached by port'],
  [{ profiles: { dlv: { port: 70000 } } }, 'from 1 to 65535'],
  [{ mode: 'direct', name: '1st' }, "part of a Service's name"],
  [{ mode: 'direct', criSocket: '/var/run/dockershim.sock' }, 'Kubernetes 1.24 removed'],
  [{ mode: 'direct', criSocket: 7 }, 'use an absolute path'],
  [{ mode: 'direct', openShift: null, server: null }, 'openShift: use an object'],
  [{ mode: 'direct', server: { probes: { liveness: { tcpSocket: { port: 'web' } } } } }, 'server.probes.liveness'],
  [{ mode: 'operator' }, 'image: this is required; name the image'],
  [{ mode: 'operator', image: 'REPLACE_IMAGE' }, 'placeholder'],
  [{ mode: 'operator', image, client: { containers: [{ name: 'clinet' }] } }, 'client.containers[0]'],
  [
    {
      mode: 'operator',
      image,
      client: { containers: [{ name: 'client', volumeMounts: [{ name: 'x', mountPath: '/x' }] }] },
    },
    'client.containers[0].volumeMounts[0].name is',
  ],
])('refuses %j', (props, message) => {
  const { synth } = build(props);
  expect(synth).toThrow(message);
});

test.each([
  [{ mode: 'direct', probes: {} }, 'probes: there are two pods; put it under server or client'],
  [{ mode: 'operator', image, client: { containers: [{ name: 'client', image }] } }, 'use client.image'],
])('%j would have no effect, and is refused', (props, message) => {
  expect(() => synth(props)).toThrow(message);
});
