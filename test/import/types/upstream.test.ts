import { validate } from '../../../lib';
import { captureWarnings, newChart } from '../../support/objects';
import { describeWith } from '../../support/settings';
import { load, typeErrors } from './support';
import { importOperator, pasted, upstreamOperators } from './upstream';

describeWith(['OPSYNTH_TEST_UPSTREAM'], "other projects' samples", () => {
  captureWarnings();

  test('each valid one compiles as pasted and comes out unchanged, and with a misspelt field it does not compile', async () => {
    const files = {};
    const expected = [];
    for (const [index, { folder }] of upstreamOperators().entries()) {
      const { text, samples } = await importOperator(folder);
      const valid = samples.filter(({ object, crd }) =>
        validate([object], { crds: [crd] }).every(({ severity }) => severity !== 'error'),
      );
      const classes = load(text);
      for (const { object, className } of valid) {
        const { app, chart } = newChart();
        new classes[className](chart, 'a', object);
        const metadata = Object.fromEntries(
          Object.entries(object.metadata ?? {}).filter(([, value]) => value !== null),
        );
        expect(app.synthObjects()).toMatchObject([{ ...object, metadata }]);
      }
      const [{ object, className }] = valid;
      const misspelt = { className, object: { ...object, spec: { ...(object.spec as object), replicaz: 1 } } };
      files[`kinds${index}.ts`] = text;
      files[`samples${index}.ts`] = pasted([misspelt, ...valid], `kinds${index}`);
      expected.push(expect.stringMatching(new RegExp(`^samples${index}.ts:1: .*replicaz`)));
    }
    expect(typeErrors(files)).toEqual(expected);
  }, 600_000);
});
