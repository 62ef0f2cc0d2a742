import { PatchError } from '../../lib/pod/merge-place';
import { strategicMerge } from '../../lib/pod/strategic-merge';
import { describeWith } from '../support/settings';
import { frozen } from './frozen';
import { patchLocally } from './local-kubectl';
import { randomPair } from './random-pairs';

const pairs = Number(process.env.OPSYNTH_TEST_MERGE_PAIRS ?? 44);

function tryMerge(base, patch) {
  try {
    return strategicMerge(frozen(base), frozen(patch));
  } catch (error) {
    if (error instanceof PatchError) return undefined;
    throw error;
  }
}

test('the random pairs use every directive, and both succeed and fail', () => {
  const sample = Array.from({ length: 300 }, (_, seed) => randomPair(seed));
  const merged = sample.filter(({ base, patch }) => tryMerge(base, patch));
  expect(merged.length).toBeGreaterThan(210);
  expect(merged.length).toBeLessThan(295);
  for (const text of ['"delete"', '"replace"', '$retainKeys', '$setElementOrder', '$deleteFromPrimitiveList', 'null']) {
    expect(merged.filter(({ patch }) => JSON.stringify(patch).includes(text)).length).toBeGreaterThan(10);
  }
});

describeWith(['OPSYNTH_TEST_KUBECTL'], 'strategicMerge against kubectl', () => {
  test.each(Array.from({ length: pairs }, (_, seed) => seed))('seed %i', (seed) => {
    const { base, patch } = randomPair(seed);
    expect(tryMerge(base, patch)).toEqual(patchLocally(JSON.stringify(base), 'strategic', patch).result);
  });
});
