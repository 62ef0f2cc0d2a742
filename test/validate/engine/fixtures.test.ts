import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifests } from '../../../lib/yaml/manifest-files';
import { formatFinding } from '../../../lib/validate/format';
import { validate } from '../../../lib/validate/validate';
import { describeWith, setting } from '../../support/settings';
import { errorsOf, fixtures } from './support';

const objectsIn = (path: string) => readManifests([path]).map(({ object }) => object);

const cases = ['validate', 'rare-kinds'].flatMap((folder) =>
  readFileSync(join(fixtures, folder, 'expected.tsv'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => `${folder}/${line}`.split('\t').slice(0, 2)),
);

test.each(cases)('%s gets the verdict %s', (file, verdict) => {
  const errors = errorsOf(objectsIn(join(fixtures, file))).map(formatFinding);
  if (verdict === 'accept') expect(errors).toEqual([]);
  else expect(errors).not.toEqual([]);
});

describeWith(['OPSYNTH_TEST_UPSTREAM'], "other projects' manifests", () => {
  test('have no errors, and all their CEL rules can be checked', () => {
    const objects = objectsIn(setting('OPSYNTH_TEST_UPSTREAM'));
    const findings = validate(objects).filter(
      ({ severity, rule }) => severity === 'error' || rule === 'cel-not-evaluated',
    );
    expect(objects.length).toBeGreaterThan(100);
    expect(findings.map(formatFinding)).toEqual([]);
  });
});
