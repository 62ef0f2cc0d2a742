import { readFileSync } from 'node:fs';
import { JsonPatch, Testing } from 'cdk8s';
import { Website } from '../../apps/own-construct/website';
import { checkProps, suppressFindings } from '../../lib';
import { readSynthesizedPlans } from '../../lib/output/synthesized-folder';
import { captureWarnings, findingsOf, newChart } from '../support/objects';
import { temporaryFolder } from '../support/temporary';

const warnings = captureWarnings();
const image = 'site:1';
const tooMuch = { requests: { memory: '2Gi' }, limits: { memory: '1Gi' } };

test('the example imports only opsynth', () => {
  const source = readFileSync(require.resolve('../../apps/own-construct/website'), 'utf8');
  expect(source.match(/from '.*'/g)).toEqual(["from 'opsynth'"]);
});

test.each([
  ['our App', () => newChart().chart, (chart) => chart.node.root.synthObjects()],
  ["cdk8s's App", () => Testing.chart(), Testing.synth],
])('under %s, each wrong prop is reported once, also one that only the prediction shows', (_, newScope, synth) => {
  const chart = newScope();
  new Website(chart, 'docs', { replicas: 0, imgae: image, resources: tooMuch } as never);
  expect(findingsOf(() => synth(chart)).map(({ prop }) => prop)).toEqual([
    'imgae',
    'replicas',
    'image',
    'resources.requests.memory',
  ]);
});

test('its prediction follows a JSON patch', () => {
  const { app, chart } = newChart();
  new Website(chart, 'docs', { image }).node.defaultChild.addJsonPatch(JsonPatch.add('/spec/resources', tooMuch));
  expect(findingsOf(() => app.synthObjects())).toEqual([expect.objectContaining({ predicted: true, value: '2Gi' })]);
});

test('its warning can be suppressed', () => {
  const { app, chart } = newChart();
  new Website(chart, 'docs', { image, replicas: 1 });
  suppressFindings(new Website(chart, 'quiet', { image, replicas: 1 }), 'website-one-pod');
  app.synthObjects();
  expect(warnings).toEqual([expect.stringMatching(/^warning: shop\/docs: replicas is 1; .*\[website-one-pod\]$/)]);
});

test('its health and its plan reach the plan file', () => {
  const outdir = temporaryFolder();
  const { app, chart } = newChart({ outdir });
  new Website(chart, 'docs', { image });
  app.synth();
  const { health, bundles } = readSynthesizedPlans(outdir);
  expect(health).toEqual([expect.objectContaining({ kind: 'Website', ready: [{ condition: 'Serving' }] })]);
  expect(Object.keys(bundles.get('shop/docs').plans)).toEqual(['deploy', 'check']);
});

test('a check that only warns leaves the prop in place', () => {
  const size = (path, value) => [{ rule: 'small', path, value, message: 'use more' }];
  expect(checkProps({ size: 1 }, { size })).toMatchObject({ props: { size: 1 }, problems: [{ rule: 'small' }] });
});
