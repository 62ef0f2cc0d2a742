import { execFileSync } from 'node:child_process';
import { isCelError, run } from '@bufbuild/cel';
import { celHealthCheck } from '../../../lib/output/gitops/cel-health';
import { luaHealthCheck } from '../../../lib/output/gitops/lua-health';

const awkward = 'say "no"\\\n]] é';
const health = {
  ready: [{ condition: 'Ready' }, { condition: 'Degraded', status: 'False' }, { field: 'status.shards.in', equals: 3 }],
  failed: [{ field: 'status.state', equals: awkward }, { condition: 'Broken' }],
};
const good = {
  conditions: [
    { type: 'Ready', status: 'True', observedGeneration: 2 },
    { type: 'Degraded', status: 'False' },
  ],
  shards: { in: 3 },
};
const withReady = (change) => ({ ...good, conditions: [{ ...good.conditions[0], ...change }, good.conditions[1]] });

const cases = [
  ['all tests hold', good, 'Healthy'],
  ['the status is empty', {}, 'Progressing'],
  ['there are no conditions yet', { ...good, conditions: [] }, 'Progressing'],
  ['a condition is false', withReady({ status: 'False' }), 'Progressing'],
  ['a condition is of an earlier generation', withReady({ observedGeneration: 1 }), 'Progressing'],
  ['a field differs', { ...good, shards: { in: 2 } }, 'Progressing'],
  ['a field says that it failed', { ...good, state: awkward }, 'Degraded'],
  ['a condition says that it failed', { conditions: [{ type: 'Broken', status: 'True' }] }, 'Degraded'],
];
const objectWith = (status) => ({ metadata: { generation: 2 }, status });

/** In a process of its own, since the interpreter loads itself in a way that Jest does not allow. */
function runLua(script: string, objects: object[]): { status: string; message?: string }[] {
  const program = `
    const { script, objects } = JSON.parse(require('fs').readFileSync(0, 'utf8'));
    new (require('wasmoon').LuaFactory)().createEngine({ enableProxy: false }).then((lua) => {
      const results = objects.map((object) => (lua.global.set('obj', object), lua.doStringSync('string = nil\\n' + script)));
      console.log(JSON.stringify(results));
    });`;
  return JSON.parse(
    execFileSync(process.execPath, ['-e', program], {
      input: JSON.stringify({ script, objects }),
      encoding: 'utf8',
      cwd: __dirname,
    }),
  );
}

test('the Lua check tells healthy, progressing and failed objects apart', () => {
  const all = [
    ...cases,
    ['there is no status', undefined, 'Progressing'],
    ['the status is stale', { ...good, observedGeneration: 1 }, 'Progressing'],
  ];
  const results = runLua(
    luaHealthCheck(health),
    all.map(([, status]) => objectWith(status)),
  );
  expect(all.map(([title], index) => [title, results[index].status])).toEqual(
    all.map(([title, , verdict]) => [title, verdict]),
  );
  expect(results[6].message).toBe(`status.state is ${awkward}`);
});

test.each(cases)('the CEL expressions, when %s', (_, status, verdict) => {
  const holds = (expression) => {
    const result = run(expression, objectWith(status));
    if (isCelError(result)) throw result;
    return result;
  };
  const { current, failed } = celHealthCheck(health);
  expect(holds(failed) ? 'Degraded' : holds(current) ? 'Healthy' : 'Progressing').toBe(verdict);
});
