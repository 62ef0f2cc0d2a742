import { join } from 'node:path';
import { valkeyCrds } from '../../../lib/valkey/operator/release';
import { validate } from '../../../lib/validate/validate';
import { crdDifferences, readYamlFolder } from '../../support/crd-comparison';
import { describeWith, setting } from '../../support/settings';
import { defineCluster } from './support';

describeWith(['OPSYNTH_TEST_UPSTREAM'], "valkey-operator's own files", () => {
  const read = (folder: string) => readYamlFolder(join(setting('OPSYNTH_TEST_UPSTREAM'), 'valkey-operator', folder));
  const crds = read('crds').map(({ object }) => object);
  const samples = read('samples').filter(({ object }) => object.kind === 'ValkeyCluster');

  test('our CRDs differ in nothing but prose', () => {
    expect(crds).toHaveLength(2);
    expect(valkeyCrds().flatMap((ours, index) => crdDifferences(ours, crds[index]))).toEqual([]);
  });

  test('there are 9 samples', () => expect(samples).toHaveLength(9));

  test.each(samples)('$file can be written with our props', ({ object: { metadata, spec } }) => {
    const login = spec.users?.find((user: { name: string }) => user.name === 'default')?.passwordSecret;
    const auth = login ? { secretName: login.name, key: login.keys[0] } : 'none';
    const objects = defineCluster({ ...metadata, ...spec, auth }).app.synthObjects();
    expect(objects).toMatchObject([{ metadata, spec }]);
    expect(validate(objects, { crds })).toEqual([]);
    // All that is added is a documented default.
    const defaults = [
      'exporter',
      'containers',
      'podSecurityContext',
      'scheduling',
      ...(spec.persistence ? ['config'] : []),
    ];
    expect(Object.keys(objects[0]?.spec ?? {}).sort()).toEqual(
      [...new Set([...Object.keys(spec), ...defaults])].sort(),
    );
  });
});

describe('the comparison of CRDs', () => {
  const [crd] = valkeyCrds();
  const differencesAfter = (from: string, to: string) => {
    expect(JSON.stringify(crd)).toContain(from);
    return crdDifferences(JSON.parse(JSON.stringify(crd).replace(from, to)), JSON.parse(JSON.stringify(crd)));
  };

  test.each([
    ['a default', '"default":"Retain"', '"default":"Delete"'],
    ['a bound', '"maxItems":32', '"maxItems":33'],
    ['a field', '"resetpass":', '"description":'],
    ['a required field', '"required":["shards"]', '"required":[]'],
    ['a rule', 'self == oldSelf', 'self != oldSelf'],
    ['a column', '"priority":1', '"priority":0'],
  ])('sees %s', (_, from, to) => expect(differencesAfter(from, to)).not.toEqual([]));

  test('passes over prose', () => {
    expect(differencesAfter('A sharded Valkey.', 'Other words.')).toEqual([]);
    expect(differencesAfter('a volume cannot shrink', 'other words')).toEqual([]);
  });
});
