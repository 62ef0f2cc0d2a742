import { isCelError, run } from '@bufbuild/cel';
import { celHealthCheck } from '../../lib/output/gitops/cel-health';
import { luaHealthCheck } from '../../lib/output/gitops/lua-health';
import { waitAnnotations } from '../../lib/output/pulumi/waiting';
import { healthOf } from '../../lib/plan/health';
import { runLua } from '../support/lua';

// One table for every tool that a declared health check is translated for.

const awkward = 'say "no"\\\n]] é';
const type = { apiVersion: 'example.com/v1', kind: 'Store' };
const health = {
  ...type,
  ready: [{ condition: 'Ready' }, { condition: 'Degraded', status: 'False' }, { field: 'status.shards.in', equals: 3 }],
  failed: [{ field: 'status.error.text', equals: awkward }, { condition: 'Broken' }],
};
const [ready, notDegraded] = [
  { type: 'Ready', status: 'True', observedGeneration: 5 },
  { type: 'Degraded', status: 'False' },
];
const good = { conditions: [ready, notDegraded], shards: { in: 3 } };
const withReady = (change) => ({ ...good, conditions: [{ ...ready, ...change }, notDegraded] });
const withFirst = (condition) => ({ ...good, conditions: [condition, ...good.conditions] });
const broken = { type: 'Broken', status: 'True' };

// The last column has the tools that cannot give the verdict, whatever we write for them. The manual lists each.
const cases = [
  ['all tests hold', good, 'healthy'],
  ['there is no status', undefined, 'waiting'],
  ['the status is empty', {}, 'waiting'],
  ['there are no conditions yet', { ...good, conditions: [] }, 'waiting'],
  ['the conditions are no list', { ...good, conditions: 'none' }, 'waiting'],
  ['a condition is false', withReady({ status: 'False' }), 'waiting'],
  ['a condition is unknown', withReady({ status: 'Unknown' }), 'waiting'],
  ['a condition has no status', withReady({ status: undefined }), 'waiting'],
  ['another condition has no type', withFirst({ status: 'True' }), 'healthy'],
  ['the first of two conditions of a type is false', withFirst({ ...ready, status: 'False' }), 'waiting'],
  ['a condition is of an earlier generation', withReady({ observedGeneration: 4 }), 'waiting'],
  ['a condition says that in text', withReady({ observedGeneration: '4' }), 'waiting', { Pulumi: 'healthy' }],
  ['a condition has caught up, in text', withReady({ observedGeneration: '5' }), 'healthy'],
  ['a condition has null for its generation', withReady({ observedGeneration: null }), 'healthy'],
  ['a condition has a digest for its generation', withReady({ observedGeneration: '0e5' }), 'healthy'],
  ['a condition has empty text for its generation', withReady({ observedGeneration: '' }), 'healthy'],
  ['the status has caught up', { ...good, observedGeneration: 5 }, 'healthy'],
  ['the status is of an earlier generation', { ...good, observedGeneration: 4 }, 'waiting'],
  ['the status says that in text', { ...good, observedGeneration: '4' }, 'waiting', { Pulumi: 'healthy' }],
  ['the status has caught up, in text', { ...good, observedGeneration: '5' }, 'healthy', { Flux: 'waiting' }],
  ['a field differs', { ...good, shards: { in: 2 } }, 'waiting'],
  ['a field is text, not a number', { ...good, shards: { in: '3' } }, 'waiting', { Pulumi: 'healthy' }],
  ['the path to a field ends early', { ...good, shards: 3 }, 'waiting'],
  ['the path to a failure ends early', { ...good, error: 'none' }, 'healthy'],
  ['a field says that it failed', { error: { text: awkward } }, 'failed', { Pulumi: 'waiting' }],
  ['a condition says that it failed', { conditions: [broken] }, 'failed', { Pulumi: 'waiting' }],
  ['it is ready and has failed', withFirst(broken), 'failed', { Pulumi: 'healthy' }],
  ['a failure is of an earlier generation', withFirst({ ...broken, observedGeneration: 4 }), 'healthy'],
  ['a failed status is of an earlier generation', { conditions: [broken], observedGeneration: 4 }, 'waiting'],
];
const objects = cases.map(([, status]) => JSON.parse(JSON.stringify({ ...type, metadata: { generation: 5 }, status })));

/** Flux compares the status's generation by itself, takes only a number there, and waits on after any error. */
function asFlux(object) {
  const { observedGeneration = object.metadata.generation } = object.status ?? {};
  if (observedGeneration !== object.metadata.generation) return 'waiting';
  const withIntegers = JSON.parse(JSON.stringify(object), (_, each) => (Number.isInteger(each) ? BigInt(each) : each));
  const { current, failed } = celHealthCheck(health);
  const [hasFailed, isCurrent] = [failed, current].map((expression) => run(expression, withIntegers));
  // No expression can test for a missing status. Any other error is ours.
  for (const result of [hasFailed, isCurrent]) if (isCelError(result) && object.status) throw result;
  return hasFailed === true ? 'failed' : isCurrent === true ? 'healthy' : 'waiting';
}

/** A model of the provider: it waits for a condition as kubectl does, and compares a field as text. */
function asPulumi(object) {
  const holds = (expression) => {
    const [how, subject, wanted] = expression.split('=');
    if (how === 'jsonpath')
      return String(subject.match(/\w+/g).reduce((value, key) => value?.[key], object)) === wanted;
    const { conditions, observedGeneration } = object.status ?? {};
    const condition = conditions?.find?.((each) => each.type === subject);
    const seen = [condition?.observedGeneration, observedGeneration].find(Number.isInteger);
    return condition?.status === wanted && !(seen < object.metadata.generation);
  };
  return JSON.parse(waitAnnotations(object, [health], 600)['pulumi.com/waitFor']).every(holds) ? 'healthy' : 'waiting';
}

const argoVerdicts = { Healthy: 'healthy', Progressing: 'waiting', Degraded: 'failed' };

test.each([
  ['the plan runner', () => objects.map((object) => healthOf(object, [health]).state)],
  ['Argo CD', () => runLua(luaHealthCheck(health), objects).map(({ status }) => argoVerdicts[status])],
  ['Flux', () => objects.map(asFlux)],
  ['Pulumi', () => objects.map(asPulumi)],
])('%s gives the verdicts of the table', (tool, judge) => {
  expect(judge().map((verdict, index) => `${cases[index][0]}: ${verdict}`)).toEqual(
    cases.map(([title, , verdict, limits]) => `${title}: ${limits?.[tool] ?? verdict}`),
  );
});

test("the user's text stays text in Lua", () => {
  expect(runLua(luaHealthCheck(health), [{ status: { error: { text: awkward } } }])[0].message).toBe(
    `status.error.text is ${awkward}`,
  );
});
