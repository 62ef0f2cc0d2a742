import { validate } from '../../../lib';

const container = { name: 'main', image: 'a:1', volumeMounts: [{ name: 'data', mountPath: '/data' }] };
const claim = {
  metadata: { name: 'data' },
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
};

const shard = (name: string, pod = {}, volumeClaimTemplates = [claim]) => ({
  apiVersion: 'apps/v1',
  kind: 'StatefulSet',
  metadata: { name },
  spec: {
    selector: { matchLabels: { name } },
    template: { metadata: { labels: { name } }, spec: { containers: [container], ...pod } },
    volumeClaimTemplates,
  },
});

const refused = (...objects) =>
  validate(objects)
    .filter(({ severity }) => severity === 'error')
    .map(({ object }) => object);

test.each([
  ['its contents', shard('b', { dnsPolicy: 'Sometimes' })],
  ['its claims', shard('b', {}, [])],
  ['its placement', shard('b', { topologySpreadConstraints: [{ maxSkew: 1, topologyKey: 'zone' }] })],
])('a pod that is wrong only in %s is refused after a sound one that is otherwise equal', (_, wrong) => {
  expect(refused(shard('a'), wrong, shard('c'))).toEqual(['StatefulSet b']);
});

test('each of two equal wrong pods is refused', () => {
  const wrong = { dnsPolicy: 'Sometimes' };
  expect(refused(shard('a', wrong), shard('b', wrong))).toEqual(['StatefulSet a', 'StatefulSet b']);
});

test('a pod that changes between two runs is checked again', () => {
  const main = { ...container };
  const object = shard('a', { containers: [main] });
  expect(refused(object)).toEqual([]);
  main.name = 'Main';
  expect(refused(object)).toEqual(['StatefulSet a']);
});
