import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { OperatorBundle } from 'opsynth';
import { formatYaml } from '../../../lib/yaml/write';
import { synthesize } from '../../../lib/compile/compile';
import { errorsOf, newChart } from '../../support/objects';
import { temporaryFolder } from '../../support/temporary';

/** Lets a test reach into data whose type is unknown. */
export const loose = (value) => value;

export const task = (name: string, kind: string, spec: object) => ({ name, kind, spec });

export const serialPlan = (...tasks: string[]) => ({
  strategy: 'serial',
  phases: [{ name: 'main', strategy: 'serial', steps: tasks.map((name) => ({ name, tasks: [name] })) }],
});

export const configMapText = (data: string, name = 'settings') =>
  `apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: ${name}\ndata:\n  ${data}\n`;

/** The files of a package that applies `app.yaml`, unless `operator` says otherwise. */
export function packageFiles(templates: Record<string, string>, operator = {}, parameters: object[] = []) {
  return {
    'operator.yaml': formatYaml({
      apiVersion: 'kudo.dev/v1beta1',
      name: 'larder',
      operatorVersion: '1.0.0',
      kubernetesVersion: '1.15.0',
      tasks: [task('app', 'Apply', { resources: ['app.yaml'] })],
      plans: { deploy: serialPlan('app') },
      ...operator,
    }),
    'params.yaml': formatYaml({ apiVersion: 'kudo.dev/v1beta1', parameters }),
    ...Object.fromEntries(Object.entries(templates).map(([name, text]) => [`templates/${name}`, text])),
  };
}

export function load(files: Record<string, string | Buffer>, props = {}) {
  const path = temporaryFolder(files);
  const { app, chart } = newChart();
  const helm = process.env.OPSYNTH_TEST_HELM ?? 'no-helm';
  const bundle = OperatorBundle.fromKudoPackage(chart, 'jam', { path, helm, ...props });
  return {
    app,
    bundle,
    objects: () => loose(app.synthObjects()),
    compiled: () => loose(synthesize(app).bundles.get('shop/jam')),
    errors: () => errorsOf(app).map((line) => line.replaceAll(`${path}/`, '').replace(/^shop\/jam: /, '')),
  };
}

/** The packages in a checkout of kudobuilder/operators. */
export function publicPackages(checkout: string) {
  const repository = join(checkout, 'repository');
  return readdirSync(repository, { recursive: true, encoding: 'utf8' })
    .filter((file) => file.endsWith('/operator.yaml') && existsSync(join(repository, dirname(file), 'templates')))
    .sort()
    .map((file) => ({ title: dirname(file), path: join(repository, dirname(file)) }));
}
