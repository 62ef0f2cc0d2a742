import type { Synthesis } from '../compile/synthesis';
import { append } from '../kubernetes/json';

const rule = 'runner-only';

function listed(roads: readonly string[]): string {
  return roads.join(', ').replace(/, (?!.*, )/, ' and ');
}

/** Says which parts of the deploy plan a road, such as `kubectl` or `Flux`, leaves undone. */
export function warnOfGaps({ gaps, diagnostics }: Synthesis, roads: readonly string[]): void {
  for (const { bundle, description } of gaps) {
    diagnostics.warning(
      bundle,
      rule,
      `${description}; ${listed(roads)} cannot do that, so deploy with \`opsynth plan run deploy\``,
    );
  }
}

/** Says which plans and checks a road that applies each change by itself goes past. One line serves a whole fleet. */
export function warnOfSkippedLifecycle({ bundles, diagnostics }: Synthesis, roads: readonly string[]): void {
  const owners = new Map<string, string[]>();
  for (const { id, plans, parameters } of bundles.values()) {
    if (diagnostics.isSuppressed(id, rule)) continue;
    const triggered = Object.values(parameters).flatMap(({ trigger }) => (trigger === 'deploy' ? [] : (trigger ?? [])));
    for (const name of new Set(['update', 'upgrade', 'cleanup', ...triggered])) {
      if (Object.hasOwn(plans, name)) append(owners, `run the ${name} plan`, id);
    }
    if (Object.values(parameters).some((each) => each.immutable)) append(owners, 'guard the immutable parameters', id);
  }
  for (const [what, [first = '', ...others]] of owners) {
    const more = others.length > 0 ? ` of this and ${others.length} more bundles` : '';
    diagnostics.warning(first, rule, `${listed(roads)} will not ${what}${more}; only \`opsynth plan run\` does`);
  }
}
