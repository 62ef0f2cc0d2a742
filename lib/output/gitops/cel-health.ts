import type { Health, HealthTest } from '../../plan/health-check';

/** Tests a field, with a guard at each key, because CEL fails on a missing one. The first is a variable, and has none. */
function having(path: string, test: (value: string) => string): string {
  const [first = '', ...keys] = path.split('.');
  const upTo = (depth: number): string => keys.slice(0, depth).reduce((value, key) => `${value}["${key}"]`, first);
  const guards = keys.map((key, depth) => `type(${upTo(depth)}) == map && "${key}" in ${upTo(depth)}`);
  return [...guards, test(upTo(keys.length))].join(' && ');
}

const is = (path: string, wanted: unknown): string => having(path, (value) => `${value} == ${JSON.stringify(wanted)}`);

function expressionOf(test: HealthTest): string {
  if ('field' in test) return is(test.field, test.equals);
  const isStale = having(
    'c.observedGeneration',
    (seen) => `${seen} != null && string(${seen}).matches("^[0-9]+$") && double(${seen}) < double(metadata.generation)`,
  );
  // Only the first condition of a type counts.
  return having('status.conditions', (all) => {
    const first = `[${all}.filter(c, ${is('c.type', test.condition)})].exists(found, size(found) > 0 && [found[0]]`;
    return `type(${all}) == list && ${first}.exists(c, ${is('c.status', test.status ?? 'True')} && !(${isStale})))`;
  });
}

/** A health check as Flux's `healthCheckExprs` take it. Flux compares `status.observedGeneration` by itself. */
export function celHealthCheck({ ready, failed = [] }: Health): { current: string; failed?: string } {
  return {
    current: ready.map(expressionOf).join(' && '),
    ...(failed.length > 0 && { failed: failed.map((test) => `(${expressionOf(test)})`).join(' || ') }),
  };
}
