import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as opsynth from '../../../lib';
import { validateFiles } from '../../../lib/validate/files';
import { formatFinding } from '../../../lib/validate/format';
import { tryReadManifests } from '../../../lib/yaml/manifest-files';
import { captureWarnings, errorsOf, newChart } from '../../support/objects';

// Mistakes of the kinds that users report in public. The table says how each outcome is known.

const folder = join(__dirname, '../../fixtures/mistakes');
const [, ...cases] = readFileSync(join(folder, 'expected.tsv'), 'utf8')
  .trim()
  .split('\n')
  .map((line) => line.split('\t'));
const warnings = captureWarnings();

function verdictOn(file: string) {
  if (file.endsWith('.js')) {
    const { app, chart } = newChart();
    jest.requireActual(join(folder, file))(opsynth, chart);
    return { refuse: errorsOf(app), warn: warnings };
  }
  const findings = validateFiles(tryReadManifests([join(folder, file)]), {});
  const of = (severity: string) => findings.filter((each) => each.severity === severity).map(formatFinding);
  return { refuse: of('error'), warn: of('warning') };
}

test.each(cases.map((row) => row.slice(0, 3)))('%s: %s, naming %s', (file, verdict, word) => {
  const found = verdictOn(file);
  expect(found[verdict]).toContainEqual(expect.stringContaining(word));
  if (verdict === 'warn') expect(found.refuse).toEqual([]);
});
