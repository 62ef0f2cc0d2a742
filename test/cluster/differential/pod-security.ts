import { kubernetesApi } from '../../../lib/kubernetes/schema';
import type { Pod } from '../../../lib/kubernetes/types';
import { type PodSecurityLevel, podSecurityViolations } from '../../../lib/validate/kinds';
import { validate } from '../../../lib/validate/validate';
import { samples } from '../../validate/kinds/samples';
import { repeat } from './compare';
import { Mutator } from './mutator';
import type { Server } from './server';

/** Mutates a pod that passes every level, and compares our verdict on the valid mutants with that of admission. */
export async function comparePodSecurity(
  server: Server,
  namespace: string,
  level: PodSecurityLevel,
  count: number,
  seed: number,
) {
  const hardened = samples(server.version).filter(
    ({ kind, metadata }) => kind === 'Pod' && metadata?.name === 'security',
  );
  const mutator = new Mutator(kubernetesApi(server.version), hardened, seed);
  const result = { admitted: 0, turnedAway: 0, differences: [] as string[] };
  const nextValid = () => {
    for (;;) {
      const mutant = mutator.next();
      const findings = validate([mutant.object], { kubernetesVersion: server.version });
      const isPlain = !JSON.stringify(mutant.object).includes('null');
      if (isPlain && findings.every(({ severity, rule }) => severity === 'warning' && rule === 'dropped-field'))
        return mutant;
    }
  };
  await repeat(count, async () => {
    const { object, change } = nextValid();
    const refusal = await server.refusalOf(object, namespace);
    if (refusal && !refusal.includes('violates PodSecurity')) return;
    result[refusal ? 'turnedAway' : 'admitted']++;
    const [violation] = podSecurityViolations(object as Pod, level, server.version);
    if (!violation !== !refusal) result.differences.push(`${change} => ${refusal ?? violation?.message}`);
  });
  return result;
}
