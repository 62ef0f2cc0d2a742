import { join } from 'node:path';
import { redisCrds } from '../../lib/redis/release';
import { validate } from '../../lib/validate/validate';
import { crdDifferences, readYamlFolder } from '../support/crd-comparison';
import { describeWith, setting } from '../support/settings';

test.each(redisCrds().map((crd) => [crd.spec.names.kind, crd]))('the CRD of %s suits client-side apply', (_, crd) => {
  expect(validate([crd])).toEqual([]);
  expect(JSON.stringify(crd).length).toBeLessThan(262_144);
});

describeWith(['OPSYNTH_TEST_UPSTREAM'], "our Redis CRDs against the operator's own", () => {
  const read = (folder: string) => readYamlFolder(join(setting('OPSYNTH_TEST_UPSTREAM'), 'redis-operator', folder));

  test('have the same fields, types, defaults and constraints', () => {
    const theirs = read('crds').map(({ object }) => object);
    expect(theirs.map((crd) => crd.metadata.name)).toEqual(redisCrds().map((crd) => crd.metadata.name));
    expect(redisCrds().flatMap((crd, index) => crdDifferences(crd, theirs[index]))).toEqual([]);
  });

  test('accept its 68 samples', () => {
    const samples = read('samples').filter(({ object }) => object.apiVersion.startsWith('redis.'));
    expect(new Set(samples.map(({ file }) => file)).size).toBe(68);
    const errors = samples.flatMap(({ file, object }) =>
      validate([object], { crds: redisCrds() })
        .filter(({ severity, rule }) => severity === 'error' || rule === 'no-schema')
        .map(({ field, message }) => `${file}: ${field}: ${message}`),
    );
    expect(errors).toEqual([]);
  });
});
