import { validate } from '../../../lib/validate/validate';
import { thingCrd } from '../engine/support';
import { clusterRole, role, warningsOn } from './support';

const rule = (apiGroups: string[], resources: string[], more = {}) => ({
  apiGroups,
  resources,
  verbs: ['get'],
  ...more,
});

test.each([
  [rule([''], ['deployments']), 'resources[0]', "apiGroups: ['apps']"],
  [rule(['extensions'], ['ingresses']), 'resources[0]', "apiGroups: ['networking.k8s.io']"],
  [rule(['apps/v1'], ['deployments']), 'apiGroups[0]', "use 'apps'"],
  [rule(['v1'], ['pods']), 'apiGroups[0]', "use ''"],
  [rule([''], ['Secret']), 'resources[0]', "'secrets'"],
  [rule([''], ['confgmaps']), 'resources[0]', "'configmaps'"],
  [rule([''], ['pods/logs']), 'resources[0]', "'pods/log'"],
  [rule([''], ['nodes']), 'resources[0]', 'ClusterRole'],
  [rule([''], ['pods'], { verbs: ['read'] }), 'verbs[0]', 'get, list and watch'],
  [rule([''], ['pods'], { verbs: ['GET'] }), 'verbs[0]', 'use get'],
  [rule([''], ['secrets'], { resourceNames: ['app-*'] }), 'resourceNames[0]', 'list the names'],
  [rule([''], ['secrets'], { resourceNames: ['app'], verbs: ['create'] }), 'resourceNames', 'remove resourceNames'],
])('%j grants nothing', (given, field, fix) => {
  expect(validate([role('r', { rules: [given] })])).toMatchObject([
    { severity: 'warning', rule: 'rule-grants-nothing', field: `rules[0].${field}`, fix: expect.stringContaining(fix) },
  ]);
});

test.each([
  ['one of several groups serves each resource', [rule(['', 'apps'], ['pods', 'deployments'])]],
  [
    'an old group stands beside the right one',
    [rule(['extensions'], ['ingresses']), rule(['networking.k8s.io'], ['ingresses'])],
  ],
  ['the group is one that the cluster may add', [rule(['metrics.k8s.io'], ['pods', 'nodes'])]],
  ['the resource exists only for authorization', [rule([''], ['users', 'groups'], { verbs: ['impersonate'] })]],
  ['a wildcard', [rule(['*'], ['deployments']), rule([''], ['*'])]],
  ['a Role reads its own namespace', [rule([''], ['namespaces'])]],
  [
    'a token is created for a named account',
    [rule([''], ['serviceaccounts/token'], { resourceNames: ['a'], verbs: ['create'] })],
  ],
])('no warning where %s', (_, rules) => {
  expect(warningsOn(role('r', { rules }))).toEqual([]);
});

test("a CRD among the objects gives its resource's name", () => {
  const crd = thingCrd({ type: 'integer' });
  const granting = (resource: string) => clusterRole('r', { rules: [rule([crd.spec.group], [resource])] });
  expect(warningsOn(crd, granting('things'))).toEqual([]);
  expect(warningsOn(crd, granting('others'))).toEqual([]);
  expect(warningsOn(crd, granting('Thing'))).toEqual(['rule-grants-nothing rules[0].resources[0]']);
});
