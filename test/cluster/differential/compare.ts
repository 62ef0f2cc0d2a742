import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { KubernetesObject } from '../../../lib/kubernetes/object';
import { kubernetesApi } from '../../../lib/kubernetes/schema';
import type { Finding } from '../../../lib/validate/finding';
import { formatFinding } from '../../../lib/validate/format';
import { validate, validateSchemasOnly } from '../../../lib/validate/validate';
import { formatYamlDocuments } from '../../../lib/yaml/write';
import { samples } from '../../validate/kinds/samples';
import { madeFrom } from './controllers';
import { Mutator } from './mutator';
import type { Server } from './server';

const connections = 3;

const isError = ({ severity }: Finding) => severity === 'error';

/** Runs `work` so many times, a few at once. */
export async function repeat(count: number, work: (number: number) => Promise<void>) {
  let started = 0;
  const worker = async () => {
    while (started++ < count) await work(started);
  };
  // After a failure, the other workers stop too.
  await Promise.all(Array.from({ length: connections }, worker)).finally(() => (started = count));
}

async function lateRefusalOf(object: KubernetesObject, server: Server, namespace: string) {
  for (const made of madeFrom(object)) {
    const refusal = await server.refusalOf(made, namespace);
    if (refusal) return refusal;
  }
  return undefined;
}

/** Files a mutant under the server's verdict, so that other validators can be given the same input. */
function keep(object: KubernetesObject, spread: string, verdict: string, number: number) {
  if (!process.env.OPSYNTH_TEST_KEEP_MUTANTS) return;
  const folder = join(process.env.OPSYNTH_TEST_KEEP_MUTANTS, spread, verdict);
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${number}.yaml`), formatYamlDocuments([object]));
}

/** Our verdicts on mutated samples beside the server's. The lists describe each case where the two differ. */
export async function compare(
  server: Server,
  namespace: string,
  count: number,
  seed: number,
  spread: 'kind' | 'field',
) {
  const options = { kubernetesVersion: server.version };
  const mutator = new Mutator(kubernetesApi(server.version), samples(server.version), seed);
  const tally = { refused: 0, caught: 0, caughtBySchemas: 0, late: 0, lateCaught: 0 };
  const differences = {
    wronglyRefused: [] as string[],
    missed: [] as string[],
    lateMissed: [] as string[],
    calledLate: [] as string[],
  };
  await repeat(count, async (number) => {
    const { object, change } = spread === 'kind' ? mutator.nextOfEachKind() : mutator.next();
    const errors = validate([object], options).filter(isError);
    const immediate = errors.filter(({ rule }) => !rule.startsWith('late-'));
    const refusal = await server.refusalOf(object, namespace);
    const lateRefusal = refusal ? undefined : await lateRefusalOf(object, server, namespace);
    keep(object, spread, refusal ? 'refused' : lateRefusal ? 'late' : 'accepted', number);
    if (refusal) {
      tally.refused++;
      if (validateSchemasOnly([object], options).some(isError)) tally.caughtBySchemas++;
      if (errors.length > 0) tally.caught++;
      if (immediate.length === 0)
        differences[errors.length > 0 ? 'calledLate' : 'missed'].push(`${change} => ${refusal}`);
      return;
    }
    const [unfounded] = lateRefusal ? immediate : errors;
    if (unfounded) differences.wronglyRefused.push(`${change} => ${formatFinding(unfounded)}`);
    if (!lateRefusal) return;
    tally.late++;
    if (errors.length > 0) tally.lateCaught++;
    else differences.lateMissed.push(`${change} => ${lateRefusal}`);
  });
  return { ...tally, ...differences };
}
