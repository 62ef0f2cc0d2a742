import { Duration } from 'cdk8s';
import { Probe } from 'cdk8s-plus-28/lib/probe';
import { formatProblem } from '../../lib/kubernetes/problem';
import { customizePod } from '../../lib/pod/customize';
import { frozen } from './frozen';

const server = {
  name: 'server',
  image: 'server:1',
  ports: [{ name: 'http', containerPort: 8080 }],
  resources: { limits: { memory: '64Mi' } },
  readinessProbe: { httpGet: { port: 'http' }, periodSeconds: 5 },
  livenessProbe: { exec: { command: ['true'] } },
};
const template = frozen({
  metadata: { labels: { app: 'a' } },
  spec: {
    initContainers: [{ name: 'setup', image: 'setup:1' }],
    containers: [server],
    volumes: [{ name: 'data', emptyDir: {} }],
  },
});

function customized(props) {
  const result = customizePod(template, 'server', props);
  expect(result.problems).toEqual([]);
  return result.template;
}

test('no props change nothing', () => {
  expect(customized({})).toStrictEqual(template);
});

test('containers win over the convenience props, and podTemplate over containers', () => {
  const { spec } = customized(
    frozen({
      image: 'server:2',
      resources: { requests: { memory: '1Gi' } },
      probes: { readiness: { periodSeconds: 1, timeoutSeconds: 1, failureThreshold: 1 }, liveness: false },
      containers: [{ name: 'server', readinessProbe: { periodSeconds: 2, timeoutSeconds: 2 } }],
      podTemplate: { spec: { containers: [{ name: 'server', readinessProbe: { periodSeconds: 3 } }] } },
    }),
  );
  expect(spec.containers).toStrictEqual([
    {
      name: 'server',
      image: 'server:2',
      ports: server.ports,
      resources: { requests: { memory: '1Gi' } },
      readinessProbe: { httpGet: { port: 'http' }, periodSeconds: 3, timeoutSeconds: 2, failureThreshold: 1 },
    },
  ]);
});

test.each([
  ['props', (lists) => lists],
  ['podTemplate', (lists) => ({ podTemplate: { spec: lists } })],
])('lists given in %s keep their order and swap alternatives', (_, wrap) => {
  const { spec } = customized(
    wrap({
      initContainers: [{ name: 'later', image: 'i' }],
      containers: [
        { name: 'proxy', image: 'p' },
        { name: 'server', livenessProbe: { tcpSocket: { port: 1 } } },
      ],
      volumes: [{ name: 'data', secret: { secretName: 's' } }],
    }),
  );
  expect([...spec.initContainers, ...spec.containers].map(({ name }) => name)).toEqual([
    'setup',
    'later',
    'server',
    'proxy',
  ]);
  expect(spec.containers[0].livenessProbe).toEqual({ tcpSocket: { port: 1 } });
  expect(spec.volumes).toEqual([{ name: 'data', secret: { secretName: 's' } }]);
});

test('podTemplate merges and removes labels, and keeps two constraints on one topology key', () => {
  const topologySpreadConstraints = ['DoNotSchedule', 'ScheduleAnyway'].map((whenUnsatisfiable) => ({
    topologyKey: 'zone',
    whenUnsatisfiable,
  }));
  const result = customized({
    podTemplate: { metadata: { labels: { app: null, constructor: 'c' } }, spec: { topologySpreadConstraints } },
  });
  expect(result.metadata.labels).toEqual({ constructor: 'c' });
  expect(result.spec.topologySpreadConstraints).toEqual(topologySpreadConstraints);
});

test("a cdk8s-plus probe is accepted, and defaults to its container's first port", () => {
  const { spec } = customized({
    probes: { liveness: Probe.fromHttpGet('/up', { periodSeconds: Duration.minutes(1) }) },
    containers: [{ name: 'proxy', image: 'p', startupProbe: Probe.fromTcpSocket(), ports: [{ containerPort: 99 }] }],
  });
  expect(spec.containers[0].livenessProbe).toStrictEqual({
    httpGet: { path: '/up', port: 8080, scheme: 'HTTP' },
    periodSeconds: 60,
    failureThreshold: 3,
  });
  expect(spec.containers[1].startupProbe).toStrictEqual({ tcpSocket: { port: 99 }, failureThreshold: 3 });
});

test.each([
  [{ probes: { readiness: { periodSeconds: -1 } } }, 'probes.readiness.periodSeconds is -1; it cannot be negative'],
  [
    {
      probes: { readiness: { periodSeconds: -1 } },
      containers: [{ name: 'server', readinessProbe: { timeoutSeconds: 1 } }],
    },
    'probes.readiness.periodSeconds is -1',
  ],
  [
    { probes: { liveness: { successThreshold: 2 } } },
    'probes.liveness.successThreshold is 2; a liveness probe must use 1',
  ],
  [{ probes: { startup: { periodSeconds: 1 } } }, 'probes.startup: there is no handler'],
  [{ probes: { liveness: { exec: null } } }, 'probes.liveness: there is no handler'],
  [
    { probes: { liveness: { grpc: { port: 1 }, tcpSocket: { port: 1 } } } },
    'probes.liveness: grpc and tcpSocket exclude each other',
  ],
  [
    { probes: { liveness: { tcpSocket: { port: 'htp' } } } },
    "probes.liveness.tcpSocket.port is 'htp'; container 'server' has no port of this name; did you mean 'http'?",
  ],
  [{ probes: { readiness: { period: 1 } } }, 'probes.readiness.period: there is no such field'],
  [{ probes: { readinessProbe: {} } }, "probes.readinessProbe: there is no such probe; did you mean 'readiness'?"],
  [{ probes: { readiness: true } }, 'probes.readiness: use a plain object'],
  [{ probes: false }, 'probes is false; use an object'],
  [{ image: '' }, "image is ''"],
  [{ resources: { limit: {} } }, "resources.limit: there is no such field; did you mean 'limits'?"],
  [
    { containers: [{ name: 'server' }, { name: 'proxy', image: 'p', readinessProbe: { httpGet: { port: 'http' } } }] },
    "containers[1].readinessProbe.httpGet.port is 'http'; container 'proxy'",
  ],
  [{ containers: [{ name: 'server', ports: null }] }, "containers[0].readinessProbe.httpGet.port is 'http'"],
  [{ initContainers: [{ name: 'setup', startupProbe: {} }] }, 'initContainers[0].startupProbe: there is no handler'],
  [
    { podTemplate: { spec: { containers: [{ name: 'server', livenessProbe: { timeoutSeconds: -1 } }] } } },
    'podTemplate.spec.containers[0].livenessProbe.timeoutSeconds is -1',
  ],
  [{ podTemplate: { tolerations: [] } }, 'podTemplate.tolerations: there is no such field; use one of metadata, spec'],
  [{ podTemplate: { spec: null } }, "podTemplate: this removes the main container 'server'"],
  [{ containers: [{ name: 'server', $patch: 'delete' }] }, "containers: this removes the main container 'server'"],
  [
    { volumes: [{ name: 'dta', $patch: 'delete' }] },
    "volumes[0].name is 'dta'; there is no such volume to delete; did you mean 'data'?",
  ],
])('%j is one problem', (props, message) => {
  expect(customizePod(template, 'server', props).problems.map(formatProblem)).toEqual([
    expect.stringContaining(message),
  ]);
});
