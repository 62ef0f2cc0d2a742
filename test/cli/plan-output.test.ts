import { Agent, createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { example } from '../../apps/plans';
import { list } from '../../lib/cli/plan-list';
import { drawFrame } from '../../lib/cli/plan-progress';
import { Api } from '../../lib/cluster/api/api';
import { maxRequestsInFlight, Transport } from '../../lib/cluster/api/transport';
import { diffObjects } from '../../lib/cluster/plans/object-diff';
import { withoutSecrets } from '../../lib/cluster/plans/secrets';
import type { RunNode } from '../../lib/cluster/plans/tree';
import { opsynth } from '../support/cli';
import { synthesized } from './plan-fixture';

test('list draws a plan as Mermaid', () => {
  const log = jest.spyOn(console, 'log').mockImplementation();
  list(synthesized(example.define), { plan: 'upgrade', bundle: 'site', format: 'mermaid' });
  const [text] = log.mock.calls[0] ?? [];
  log.mockRestore();
  expect(text).toBe(`flowchart TB
  subgraph n1["Plan upgrade of shop/site (serial)"]
    direction TB
    subgraph n2["Phase before (serial, approval)"]
      direction TB
      n3["fetch"]
      n2a{{"approval"}}
      n3 --> n2a
    end
    subgraph n4["Phase roll (serial)"]
      direction TB
      n5["pages"]
      n6["server"]
      n7["verify"]
      n5 --> n6 --> n7
    end
    n2 --> n4
  end`);
});

test('an unknown plan is a wrong call, found before any kubeconfig is read', () => {
  const { status, stderr } = opsynth(['plan', 'run', 'chek', synthesized(example.define), '--kubeconfig', 'missing']);
  expect([status, stderr]).toEqual([2, "error: no bundle has a plan 'chek'; did you mean 'check'?\n"]);
});

test('the live tree of a fleet fits the terminal, and shows the step that waits', () => {
  const steps = Array.from({ length: 2000 }, (_, index): RunNode => ({
    type: 'step',
    name: `s${index}`,
    state: 'complete',
  }));
  const children = steps.with(1500, { type: 'step', name: 'slow', state: 'running', message: 'no node' });
  const frame = drawFrame({ type: 'phase', name: 'all', state: 'running', children }, 10, 80, '');
  expect(frame).toEqual(['▸ Phase all', '└── ▸ Step slow', '      no node']);
});

test('a diff goes by field, by name in lists, and by line in texts', () => {
  const pod = (names: string[], script: string, resourceVersion: string) => ({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { resourceVersion },
    spec: { env: names.map((name) => ({ name })), script },
  });
  expect(diffObjects(pod(['B'], 'a\nb\nc', '1'), pod(['A', 'B'], 'a\nx\nc', '2'))).toEqual([
    '+ spec.env[name=A]: {"name":"A"}',
    '  spec.script:',
    '-   b',
    '+   x',
  ]);
});

test("a Secret's values are in no diff and no error", () => {
  const annotations = { 'kubectl.kubernetes.io/last-applied-configuration': 'hunter2' };
  const empty = { apiVersion: 'v1', kind: 'Secret' };
  const secret = { ...empty, metadata: { annotations }, data: { a: 'hunter2' }, stringData: { b: 'hunter2\nmore' } };
  const changed = { ...secret, data: { a: 'hunter3' }, stringData: { b: 'hunter3\nmore' } };
  for (const lines of [diffObjects(undefined, secret), diffObjects(empty, secret), diffObjects(secret, changed)]) {
    expect(lines.join()).toContain('***');
    expect(lines.join()).not.toContain('hunter');
  }
  expect(withoutSecrets('Invalid value: "hunter2\\nmore"', secret)).toBe('Invalid value: "***"');
});

test('requests are bounded, passing errors are retried, and others are not', async () => {
  const seen = new Map<string, number>();
  let [open, mostOpen] = [0, 0];
  const server = createServer(({ url = '' }, response) => {
    seen.set(url, (seen.get(url) ?? 0) + 1);
    mostOpen = Math.max(mostOpen, ++open);
    const code = url === '/bad' ? 422 : seen.get(url) === 1 ? 503 : 200;
    setTimeout(() => (open--, response.writeHead(code).end('{"message":"no"}')), 5);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const config = {
    getCurrentCluster: () => ({ server: `http://127.0.0.1:${(server.address() as AddressInfo).port}` }),
    applyToHTTPSOptions: (options: object) => Object.assign(options, { agent: new Agent() }),
  };
  const api = new Api(new Transport({ config } as never), { retrySeconds: 100 });
  try {
    await Promise.all(Array.from({ length: 60 }, (_, index) => api.json({ method: 'GET', path: `/${index}` })));
    expect([...new Set(seen.values())]).toEqual([2]);
    expect(mostOpen).toBeLessThanOrEqual(maxRequestsInFlight);
    await expect(api.json({ method: 'GET', path: '/bad' })).rejects.toMatchObject({ code: 422 });
    expect(seen.get('/bad')).toBe(1);
  } finally {
    server.close().closeAllConnections();
  }
});
