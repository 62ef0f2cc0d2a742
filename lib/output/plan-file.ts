import type { Synthesis } from '../compile/synthesis';
import { toPlanFile } from '../plan/plan-file';
import { formatYaml, formatYamlList } from '../yaml/write';

/** The text is YAML, but the name has no ending that kubectl, Argo CD, Flux or cdk8s would take for a manifest. */
export const planFileName = 'opsynth.plans';

function* planFileText(synthesis: Synthesis): Generator<string> {
  const { bundles, ...rest } = toPlanFile(synthesis, synthesis.health);
  yield `# Generated for \`opsynth plan\`. This is not a manifest.\n${formatYaml(rest)}`;
  yield* formatYamlList('bundles', bundles);
}

/** The file from which `opsynth plan` works: its path in the output folder, and its text. */
export function planFile(synthesis: Synthesis): [path: string, text: Iterable<string>] {
  return [planFileName, planFileText(synthesis)];
}
