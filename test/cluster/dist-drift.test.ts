import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { OperatorBundle } from 'opsynth';
import { parse, stringify } from 'yaml';
import { readSynthesizedFolder } from '../../lib/output/synthesized-folder';
import { apply, describeOnCluster, kubectl, tryKubectl } from '../support/kubectl';
import { setting } from '../support/settings';
import { testApp } from './plan-support';
import { bindingOf, kubeconfigAs } from './releases/rights';
import { deploy, type TestApp } from './releases/support';

// No pod runs here, so the runner is told that all but a CRD is healthy once it exists.
function withoutWaiting({ directory }: TestApp) {
  const objects = readSynthesizedFolder(directory).deployed.map(({ object }) => object);
  const kinds = new Map(objects.map(({ apiVersion, kind }) => [kind, apiVersion]));
  kinds.delete('CustomResourceDefinition');
  const health = [...kinds].map(([kind, apiVersion]) => ({
    apiVersion,
    kind,
    ready: [{ field: 'kind', equals: kind }],
  }));
  const file = join(directory, 'opsynth.plans');
  writeFileSync(file, stringify({ ...parse(readFileSync(file, 'utf8')), health }));
  return objects;
}

/** A user who may do everything but enter pods, so that the runner does not wait for Valkey's slots either. */
function withoutExec(name: string) {
  const names = (...flags: string[]) =>
    kubectl(['api-resources', '-o', 'name', ...flags])
      .trim()
      .split('\n');
  const groups = readSynthesizedFolder(join(__dirname, '../../dist')).deployed.flatMap(
    ({ object }) => /^(.*)\//.exec(object.apiVersion)?.[1] ?? [],
  );
  const rules = [
    { apiGroups: [''], resources: names('--api-group='), verbs: ['*'] },
    { apiGroups: [...new Set(groups), 'coordination.k8s.io'], resources: ['*'], verbs: ['*'] },
  ];
  const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name }, rules };
  apply([role, bindingOf(role, name)]);
  return kubeconfigAs(name);
}

async function expectNoDrift(app: TestApp, kubeconfig?: string) {
  const objects = withoutWaiting(app);
  try {
    await app.opsynth(deploy, 0, kubeconfig);
    expect(await app.opsynth(['drift'])).toContain(`No drift in ${objects.length} objects.`);
    expect(await app.opsynth(deploy, 0, kubeconfig)).not.toContain('Recorded as revision');
    await app.opsynth(['plan', 'run', 'cleanup', '--yes', '--delete', 'all']);
  } finally {
    tryKubectl(['delete', 'clusterrole,clusterrolebinding', app.namespace]);
  }
}

describeOnCluster(
  'just after the runner has deployed dist/',
  () => {
    test('drift finds nothing', async () => {
      const app = testApp('dist');
      cpSync(join(__dirname, '../../dist'), app.directory, { recursive: true });
      await expectNoDrift(app, withoutExec(app.namespace));
    });
  },
  ['OPSYNTH_TEST_EMPTY_SERVER'],
);

describeOnCluster(
  "just after the runner has deployed other projects' operators",
  () => {
    test('drift finds nothing', async () => {
      const app = testApp('operators');
      const folder = join(setting('OPSYNTH_TEST_UPSTREAM'), 'operators');
      const operators = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
      app.synth((chart) => {
        for (const { name } of operators) {
          const install = join(folder, name, 'install.yaml');
          // Nothing answers a webhook, so the server would refuse the samples that one guards.
          const samples = /^kind: \w+WebhookConfiguration/m.test(readFileSync(install, 'utf8'))
            ? []
            : [join(folder, name, 'samples')];
          const namespace = `${app.namespace}-${name}`;
          OperatorBundle.fromManifests(chart, name, { paths: [install, ...samples], namespace, createNamespace: true });
        }
      });
      await expectNoDrift(app);
    }, 900_000);
  },
  ['OPSYNTH_TEST_EMPTY_SERVER', 'OPSYNTH_TEST_UPSTREAM'],
);
