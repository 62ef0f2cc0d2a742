import { Manifest } from '../../lib';
import { readSynthesizedPlans } from '../../lib/output/synthesized-folder';
import { captureWarnings, newChart } from '../support/objects';
import { temporaryFolder } from '../support/temporary';

captureWarnings();

test.each([
  { value: 'true', isKept: true },
  { value: 'false', isKept: false },
])('with the annotation opsynth.dev/keep: $value, a cleanup spares the object: $isKept', ({ value, isKept }) => {
  const outdir = temporaryFolder();
  const { app, chart } = newChart({ outdir });
  const data = new Manifest(chart, 'data', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'data' } });
  data.metadata.addAnnotation('opsynth.dev/keep', value);
  app.synth();
  expect(readSynthesizedPlans(outdir).objects.get('/ConfigMap/shop/data').keep).toBe(isKept);
});
