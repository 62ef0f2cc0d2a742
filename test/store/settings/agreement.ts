import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { withServer } from '../../../scripts/store-tables/server';

// What the comparisons with real servers share.

const count = Number(process.env.OPSYNTH_TEST_STORE_INPUTS ?? 100);
const seed = Number(process.env.OPSYNTH_TEST_SEED ?? 1);

export const timeLimit = 120_000 + count * 2000;

export const versionOf = (program: string) =>
  / v=(\S+)/.exec(execFileSync(program, ['--version'], { encoding: 'utf8' }))?.[1];

/** As the server itself lists them. */
export async function directivesOf(program: string) {
  const pairs = await withServer(program, (client) => client.call('CONFIG', 'GET', '*') as Promise<string[]>);
  return pairs.filter((_, index) => index % 2 === 0).sort();
}

/** `ours` gives the report of a synth, or the empty text; `theirs`, whether the server takes the input. */
export async function expectAgreement<T>(
  title: string,
  inputs: fc.Arbitrary<T>,
  ours: (input: T) => string,
  theirs: (input: T) => Promise<boolean>,
) {
  const distinct = new Map<string, T>();
  for (const input of fc.sample(fc.noBias(inputs), { seed, numRuns: count * 2 })) {
    if (distinct.size < count) distinct.set(JSON.stringify(input), input);
  }
  const [wronglyRefused, missed]: string[][] = [[], []];
  let failures = 0;
  for (const [text, input] of distinct) {
    const [report, isTaken] = [ours(input), await theirs(input)];
    if (!isTaken) failures++;
    if (isTaken && report) wronglyRefused.push(`${text}: ${report}`);
    if (!isTaken && !report) missed.push(text);
  }
  const summary = `${title}, seed ${seed}: ${distinct.size} inputs, the server refuses ${failures}, ${missed.length} of them missed, ${wronglyRefused.length} wrongly refused`;
  process.stderr.write(`${[summary, ...missed].join('\n')}\n`);
  expect(wronglyRefused).toEqual([]);
  expect(missed.length / count).toBeLessThanOrEqual(0.01);
  // Inputs that nearly all pass, or nearly all fail, would show little.
  expect(Math.abs(failures / count - 0.5)).toBeLessThan(0.3);
}
