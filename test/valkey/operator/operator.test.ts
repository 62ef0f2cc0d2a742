import { Chart } from 'cdk8s';
import { App } from '../../../lib/output/app';
import { synthesize } from '../../../lib/compile/compile';
import { ValkeyCluster, ValkeyOperator, type ValkeyOperatorProps } from '../../../lib/valkey';

function define(props?: ValkeyOperatorProps, kubernetesVersion?: string) {
  const app = new App({ kubernetesVersion });
  const chart = new Chart(app, 'system', { namespace: 'system' });
  return { app, chart, operator: new ValkeyOperator(chart, 'valkey-operator', props) };
}

const objectsOf = (props?: ValkeyOperatorProps) => define(props).app.synthObjects();
const deploymentOf = (props: ValkeyOperatorProps) =>
  JSON.stringify(objectsOf(props).find(({ kind }) => kind === 'Deployment'));

test('the default install', () => {
  expect(define({ install: 'without-crds' }).app.synthYaml()).toMatchSnapshot();
});

test('the CRDs come with roles for ValkeyCluster alone, and fit a client-side apply', () => {
  const objects = objectsOf({ install: 'only-crds' });
  expect(objects.map(({ kind }) => kind)).toEqual([
    ...Array(2).fill('CustomResourceDefinition'),
    ...Array(3).fill('ClusterRole'),
  ]);
  expect(JSON.stringify(objects.slice(2))).not.toContain('valkeynodes');
  expect(JSON.stringify(objects).length).toBeLessThan(256 * 1024);
});

test('watching some namespaces needs no cluster-wide right, and outlasts a patch of args', () => {
  const props = { watchNamespaces: ['a', 'b', 'a'], containers: [{ name: 'manager', args: ['--zap-log-level=info'] }] };
  const bindings = objectsOf(props).filter(({ kind }) => kind.endsWith('Binding'));
  expect(bindings.map(({ kind, metadata }) => `${kind} ${metadata?.namespace}`).sort()).toEqual([
    'RoleBinding a',
    'RoleBinding b',
    'RoleBinding system',
  ]);
  expect(deploymentOf(props).match(/--watch-namespace=\w+/g)).toEqual(['--watch-namespace=a', '--watch-namespace=b']);
});

test('without metrics there is no port, flag or Service', () => {
  expect(JSON.stringify(objectsOf({ metrics: false, install: 'without-crds' }))).not.toContain('metrics');
});

test('a cluster comes after its operator, with its health declared', () => {
  const app = new App();
  const [early, late] = [new Chart(app, 'early'), new Chart(app, 'late')];
  new ValkeyCluster(early, 'sessions', { operator: new ValkeyOperator(late, 'operator'), shards: 3, auth: 'none' });
  expect(app.synthObjects().at(-1)?.kind).toBe('ValkeyCluster');
  expect(synthesize(app).health).toMatchObject([
    { kind: 'ValkeyCluster', ready: [{ condition: 'Ready' }, { equals: 'Ready' }] },
  ]);
});

test('a cluster in a namespace that is not watched is an error', () => {
  const { app, chart, operator } = define({ watchNamespaces: ['shop'] });
  new ValkeyCluster(chart, 'sessions', { operator, shards: 3, auth: 'none' });
  expect(() => app.synthObjects()).toThrow("namespace is 'system'; the operator watches only shop");
});

test("refuses an old Kubernetes, and an author's props", () => {
  expect(() => define({}, '1.30').app.synthObjects()).toThrow("kubernetesVersion is '>=1.31.0'");
  expect(() => objectsOf({ rules: [] } as object)).toThrow('rules: there is no such prop');
});

describe('warnings', () => {
  function warningsOf(first: ValkeyOperatorProps, second?: ValkeyOperatorProps) {
    const warn = jest.spyOn(console, 'warn').mockImplementation(() => undefined);
    const { app, chart } = define(first);
    if (second) new ValkeyOperator(chart, 'second', { install: 'without-crds', ...second });
    app.synthObjects();
    const printed = warn.mock.calls.join();
    warn.mockRestore();
    return printed;
  }

  test('of an image of another release', () => {
    expect(warningsOf({ image: 'mirror.example.com/valkey-operator:v0.6.0' })).toContain('valkey-operator-release');
    expect(warningsOf({ image: 'mirror.example.com/valkey-operator:v0.5.0' })).toBe('');
  });

  test('of two installs that clash', () => {
    const first = { watchNamespaces: ['a'] };
    expect(warningsOf(first, { watchNamespaces: ['b'] })).toContain('leader lease');
    expect(warningsOf(first, { namespace: 'other' })).toContain('some of the same namespaces');
    expect(warningsOf(first, { namespace: 'other', watchNamespaces: ['b'] })).toBe('');
  });
});
