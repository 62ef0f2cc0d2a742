import type { KubernetesObject } from '../../../lib/kubernetes/object';
import { kubernetesApi } from '../../../lib/kubernetes/schema';
import type { Finding } from '../../../lib/validate/finding';
import { formatFinding } from '../../../lib/validate/format';
import { validate, validateSchemasOnly } from '../../../lib/validate/validate';
import { samples } from '../../validate/kinds/samples';
import { madeFrom } from './controllers';
import { Mutator } from './mutator';
import type { Server } from './server';

const connections = 3;

const isError = ({ severity }: Finding) => severity === 'error';

/** Runs `work` so many times, a few at once. */
export async function repeat(count: number, work: () => Promise<void>) {
  let started = 0;
  const worker = async () => {
    while (started++ < count) await work();
  };
  await Promise.all(Array.from({ length: connections }, worker));
}

async function lateRefusalOf(object: KubernetesObject, server: Server, namespace: string) {
  for (const made of madeFrom(object)) {
    const refusal = await server.refusalOf(made, namespace);
    if (refusal) return refusal;
  }
  return undefined;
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
  await repeat(count, async () => {
    const { object, change } = spread === 'kind' ? mutator.nextOfEachKind() : mutator.next();
    const errors = validate([object], options).filter(isError);
    const immediate = errors.filter(({ rule }) => !rule.startsWith('late-'));
    const refusal = await server.refusalOf(object, namespace);
    if (refusal) {
      tally.refused++;
      if (validateSchemasOnly([object], options).some(isError)) tally.caughtBySchemas++;
      if (errors.length > 0) tally.caught++;
      if (immediate.length === 0)
        differences[errors.length > 0 ? 'calledLate' : 'missed'].push(`${change} => ${refusal}`);
      return;
    }
    const lateRefusal = await lateRefusalOf(object, server, namespace);
    const [unfounded] = lateRefusal ? immediate : errors;
    if (unfounded) differences.wronglyRefused.push(`${change} => ${formatFinding(unfounded)}`);
    if (!lateRefusal) return;
    tally.late++;
    if (errors.length > 0) tally.lateCaught++;
    else differences.lateMissed.push(`${change} => ${lateRefusal}`);
  });
  return { ...tally, ...differences };
}
