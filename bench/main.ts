// Usage: main.ts [ROW...]. Times whole programs side by side, and fails if a ratio misses its target.
// Needs `npm run build`. Helm and kubeconform are taken from PATH, or from HELM and KUBECONFORM.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { oneStore, tenThousandClusters, thousandClusters } from './fleet';
import { mixedObjects, refusals } from './reading';

const rows = new Map([
  ['one', oneStore],
  ['1000', thousandClusters],
  ['10000', tenThousandClusters],
  ['validate', mixedObjects],
  ['refusal', refusals],
]);

const names = process.argv.length > 2 ? process.argv.slice(2) : [...rows.keys()];
const unknown = names.find((name) => !rows.has(name));
if (unknown !== undefined) {
  console.error(`There is no row '${unknown}'; use any of ${[...rows.keys()].join(', ')}.`);
  process.exit(2);
}
for (const name of names) {
  const work = mkdtempSync(join(tmpdir(), 'opsynth-bench-'));
  try {
    console.log(`\n${name}`);
    rows.get(name)?.(work);
  } finally {
    rmSync(work, { recursive: true, force: true });
  }
}
