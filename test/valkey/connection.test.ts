import { Deployment } from 'cdk8s-plus-28';
import { Valkey, ValkeyCluster, ValkeyOperator } from '../../lib';
import { captureWarnings, newChart } from '../support/objects';

captureWarnings();

const secured = {
  auth: { secretName: 'logins' },
  tls: { secretName: 'certificate' },
  users: [
    { name: 'worker', permissions: '+@all ~*' },
    { name: 'a@b', nopass: true, permissions: '+ping' },
    { name: 'retired', enabled: false },
  ],
};

function storeWith(props) {
  const { app, chart } = newChart();
  return { app, chart, store: new Valkey(chart, 'queue', { replicas: 1, ...props }) };
}

const valuesOf = (env) => Object.fromEntries(env.map(({ name, value, valueFrom }) => [name, value ?? valueFrom]));

test("a user's client has the variables, a URL and the authority, but not the server's key", () => {
  const { url, env, volumes, volumeMounts } = storeWith(secured).store.connection.forUser('worker');
  expect(url).toBe('rediss://worker@queue.shop.svc:6379');
  expect(Object.entries(valuesOf(env))).toEqual([
    ['VALKEY_HOST', 'queue.shop.svc'],
    ['VALKEY_PORT', '6379'],
    ['VALKEY_TLS', 'true'],
    // Kubernetes expands only the variables that come earlier.
    ['VALKEY_PASSWORD', { secretKeyRef: { name: 'queue-users', key: 'worker' } }],
    ['VALKEY_USERNAME', 'worker'],
    ['VALKEY_URL', 'rediss://worker:$(VALKEY_PASSWORD)@queue.shop.svc:6379'],
    ['VALKEY_CA_FILE', '/etc/valkey-ca/ca.crt'],
  ]);
  const items = [{ key: 'ca.crt', path: 'ca.crt' }];
  expect(volumes).toEqual([{ name: 'valkey-ca', secret: { secretName: 'certificate', items } }]);
  expect(volumeMounts).toEqual([{ name: 'valkey-ca', mountPath: '/etc/valkey-ca', readOnly: true }]);
});

test.each([
  [{ auth: 'none' }, undefined, 'redis://queue.shop.svc:6379'],
  [{ auth: secured.auth }, undefined, 'redis://default:$(VALKEY_PASSWORD)@queue.shop.svc:6379'],
  [secured, 'a@b', 'rediss://a%40b:none@queue.shop.svc:6379'],
])('the URL for %j and the user %s', (props, user, url) => {
  expect(valuesOf(storeWith(props).store.connection.forUser(user).env).VALKEY_URL).toBe(url);
});

test.each([
  ['wroker', undefined, /shop\/queue: connection.forUser.*wroker.*worker/s],
  ['retired', undefined, /retired/],
  ['worker', { prefix: 'my-queue' }, /prefix.*my-queue/],
])('forUser refuses %s with %j', (user, options, message) => {
  expect(() => storeWith(secured).store.connection.forUser(user, options)).toThrow(message);
});

test('cdk8s-plus containers of one pod get the same as a plain one, from two connections', () => {
  const { app, chart, store } = storeWith(secured);
  const deployment = new Deployment(chart, 'worker', {
    containers: ['one', 'two'].map((name) => ({ name, image: 'app:1' })),
  });
  const clients = [store.connection.forUser('worker'), store.readConnection.forUser('default', { prefix: 'READS' })];
  for (const container of deployment.containers) for (const client of clients) client.addTo(container);
  const pod = app.synthObjects().find(({ metadata }) => metadata.name === deployment.name).spec.template.spec;
  expect(pod.volumes).toEqual(clients.flatMap(({ volumes }) => volumes));
  for (const { env, volumeMounts } of pod.containers) {
    expect(env).toEqual(clients.flatMap((client) => client.env));
    expect(volumeMounts).toEqual(clients.flatMap((client) => client.volumeMounts));
  }
  expect(valuesOf(clients[1].env).READS_HOST).toBe('queue-read.shop.svc');
});

test('a ValkeyCluster has it too, with an operator and without', () => {
  const { chart } = newChart();
  const operator = ValkeyOperator.installed();
  const urls = [undefined, operator].map(
    (each, index) =>
      new ValkeyCluster(chart, `c${index}`, { shards: 3, operator: each, ...secured }).connection.forUser('worker').url,
  );
  expect(urls).toEqual(['rediss://worker@c0.shop.svc:6379', 'rediss://worker@valkey-c1.shop.svc.cluster.local:6379']);
});
