import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ValidationPlugin } from '../../lib/output/cdk8s-plugin';
import { temporaryFolder } from '../support/temporary';
import { thing, thingCrd } from '../validate/engine/support';

const literal = JSON.stringify;

/** Runs the real `cdk8s synth` on an app that knows nothing of opsynth. */
function synthesize(spec: unknown) {
  const plugin = literal(join(__dirname, '../../lib/output/cdk8s-plugin.ts'));
  const cwd = temporaryFolder({
    'cdk8s.yaml': `
      language: typescript
      app: node app.js
      validations:
        - { package: ./plugin.js, version: 0.1.0, class: ValidationPlugin, properties: { kubernetesVersion: 1.30, crds: [crd.json] } }`,
    'plugin.js': `require(${literal(require.resolve('tsx/cjs'))}); module.exports = require(${plugin});`,
    'crd.json': literal(thingCrd({ type: 'integer' })),
    'app.js': `
      const { App, ApiObject, Chart } = require(${literal(require.resolve('cdk8s'))});
      const app = new App();
      new ApiObject(new Chart(app, 'shop'), 'thing', ${literal(thing(spec))});
      app.synth();
      require('fs').writeFileSync('dist/kustomization.yaml', 'resources: [shop.k8s.yaml]');`,
  });
  const args = [
    join(__dirname, '../../node_modules/.bin/cdk8s'),
    'synth',
    '--no-check-upgrade',
    '--validation-reports-output-file',
    'report.json',
  ];
  const { status } = spawnSync(process.execPath, args, { cwd, env: { ...process.env, HOME: cwd } });
  return { status, report: JSON.parse(readFileSync(join(cwd, 'report.json'), 'utf8')).reports[0] };
}

test('an error fails cdk8s synth, and names the construct', () => {
  const { status, report } = synthesize('7');
  expect(report.violations).toMatchObject([
    {
      ruleName: 'error: wrong-type',
      fix: 'remove the quotes',
      violatingConstructs: [{ constructPath: 'shop/thing', locations: ['spec (line 6)'] }],
    },
  ]);
  expect(report.summary.metadata).toEqual({ Kubernetes: '1.30', Objects: '1' });
  expect(status).toBe(2);
});

test('a warning is reported and fails nothing', async () => {
  const report = { addViolation: jest.fn(), submit: jest.fn() };
  const manifests = [join(temporaryFolder({ 'a.yaml': literal(thing(1)) }), 'a.yaml')];
  await new ValidationPlugin().validate({ manifests, report });
  expect(report.addViolation.mock.calls).toMatchObject([[{ ruleName: 'warning: no-schema' }]]);
  expect(report.submit.mock.calls[0][0]).toBe('success');
});

test('an unknown property is refused', () => {
  expect(() => new ValidationPlugin({ crd: [] })).toThrow("did you mean 'crds'?");
});
