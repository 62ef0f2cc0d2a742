import type { Health, HealthTest } from '../../plan/health-check';

/** Guards each key, because CEL fails on a missing one. The first is a variable, which Flux cannot test for. */
function guardedField(path: string): { guards: string[]; value: string } {
  const [first = '', ...keys] = path.split('.');
  const guards = [];
  let value = first;
  for (const key of keys) {
    guards.push(`${JSON.stringify(key)} in ${value}`);
    value += `[${JSON.stringify(key)}]`;
  }
  return { guards, value };
}

function expressionOf(test: HealthTest): string {
  if ('field' in test) {
    const { guards, value } = guardedField(test.field);
    return [...guards, `${value} == ${JSON.stringify(test.equals)}`].join(' && ');
  }
  const matches = `c.type == ${JSON.stringify(test.condition)} && c.status == ${JSON.stringify(test.status ?? 'True')}`;
  const isFresh = '(!has(c.observedGeneration) || c.observedGeneration >= metadata.generation)';
  // `exists`, since `all` is true of an empty list.
  return `has(status.conditions) && status.conditions.exists(c, ${matches} && ${isFresh})`;
}

/** A health check as Flux's `healthCheckExprs` take it. Flux compares `status.observedGeneration` by itself. */
export function celHealthCheck({ ready, failed = [] }: Health): { current: string; failed?: string } {
  return {
    current: ready.map(expressionOf).join(' && '),
    ...(failed.length > 0 && { failed: failed.map((test) => `(${expressionOf(test)})`).join(' || ') }),
  };
}
