import type { KindClass } from '../import/types/classes';
import { inferHealth, podFieldsOf, tryInferData } from '../import/types/infer';
import type { Change } from '../import/types/schema-changes';
import { formatValue, listSome } from '../kubernetes/problem';
import type { HealthTest } from '../plan/health-check';

function describeTests(tests: readonly HealthTest[]): string {
  return tests
    .map((test) =>
      'field' in test ? `${test.field} is ${formatValue(test.equals)}` : `condition ${test.condition} is True`,
    )
    .join(' and ');
}

/** What was inferred for one class, and from what. */
export function describeClass({ crd, version, name }: KindClass): string[] {
  const { health, reason } = inferHealth(version);
  const failure = health?.failed ? `; failed when ${describeTests(health.failed)}` : '';
  const data = tryInferData(crd);
  const pods = podFieldsOf(version);
  return [
    `${name} (${crd.spec.group}/${version.name})`,
    health
      ? `  healthy when ${describeTests(health.ready)}, since ${reason}${failure}`
      : `  not waited for, since ${reason}`,
    ...(data ? [`  kept from pruning, since ${data}`] : []),
    ...(pods.length > 0 ? [`  pod rules for ${listSome(pods)}`] : []),
  ];
}

export function describeChanges(changes: readonly Change[] | undefined): string[] {
  if (!changes) return ['The earlier file was edited, or is from a later opsynth, so the two were not compared.'];
  if (changes.length === 0) return ['Nothing was removed, renamed or narrowed since the last import.'];
  return ['Since the last import:', ...changes.map(({ sort, text }) => `  ${sort.padEnd(8)} ${text}`)];
}
