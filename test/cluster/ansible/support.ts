import { spawnSync } from 'node:child_process';
import { dirname, join } from 'node:path';
import { Testing } from 'cdk8s';
import type { AnsibleOperator } from '../../../lib/ansible';
import type { SquashDebugger } from '../../../lib/squash';
import { apply, get, kubectl, tryKubectl } from '../../support/kubectl';
import { setting } from '../../support/settings';
import { temporaryFolder } from '../../support/temporary';
import { kubeconfigOf } from '../debug/support';

/** Applies an operator's bundle without running its pod, and writes its build context. */
export function install(operator: AnsibleOperator | SquashDebugger, chart: ReturnType<typeof Testing.chart>) {
  const objects = Testing.synth(chart);
  const crd = objects.find((each) => each.kind === 'CustomResourceDefinition');
  // An earlier test's CRD may still be on its way out.
  if (tryKubectl(['get', 'crd', crd.metadata.name, '-o', 'jsonpath={.metadata.deletionTimestamp}']).stdout) {
    tryKubectl(['wait', '--for=delete', `crd/${crd.metadata.name}`, '--timeout=120s']);
  }
  const hadCrd = tryKubectl(['get', 'crd', crd.metadata.name]).ok;
  apply(objects.filter((each) => each.kind === 'Namespace' || each === crd));
  kubectl(['wait', '--for=condition=Established', `crd/${crd.metadata.name}`]);
  apply(objects);
  const context = temporaryFolder();
  operator.writeBuildContext(context);
  const bin = dirname(setting('OPSYNTH_TEST_ANSIBLE_PLAYBOOK'));
  const kubeconfig = kubeconfigOf(operator.namespace, operator.name);
  const env = {
    ...process.env,
    PATH: `${bin}:${process.env.PATH}`,
    LC_ALL: 'C.UTF-8',
    ANSIBLE_HOME: temporaryFolder(),
    ANSIBLE_PYTHON_INTERPRETER: join(bin, 'python3'),
    KUBECONFIG: kubeconfig,
    K8S_AUTH_KUBECONFIG: kubeconfig,
  };
  const remove = () => {
    const ours = objects.filter((each) => !each.metadata.namespace && !(hadCrd && each === crd));
    kubectl(
      ['delete', '--wait=false', '--ignore-not-found', '-f', '-'],
      JSON.stringify({ apiVersion: 'v1', kind: 'List', items: ours }),
    );
  };
  return { context, env, remove };
}

function markUnsafe(value: unknown): unknown {
  if (typeof value === 'string') return { __ansible_unsafe: value };
  if (Array.isArray(value)) return value.map(markUnsafe);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, markUnsafe(field)]));
}

/** Runs the playbook with the variables that the operator would pass, and says whether it changed anything. */
export function runPlaybook({ context, env }: ReturnType<typeof install>, resource, extra: object = {}) {
  const { name, namespace } = resource.metadata;
  const specVariable = `_${resource.apiVersion.split('/')[0]}_${resource.kind.toLowerCase()}_spec`.replaceAll('.', '_');
  const variables = {
    ansible_operator_meta: { name, namespace },
    [specVariable]: markUnsafe(resource.spec ?? {}),
    ...extra,
  };
  const file = join(temporaryFolder({ 'variables.json': JSON.stringify(variables) }), 'variables.json');
  const args = ['-i', 'localhost,', '-c', 'local', '-e', `@${file}`, 'playbook.yml'];
  const run = spawnSync(setting('OPSYNTH_TEST_ANSIBLE_PLAYBOOK'), args, { cwd: context, env, encoding: 'utf8' });
  if (run.status !== 0) throw new Error(`the playbook failed: ${run.error ?? run.stdout + run.stderr}`);
  return { changed: Number(/ changed=(\d+)/.exec(run.stdout)?.[1]) };
}

/** What exists for one Squash, as `Kind/name` and the object. */
export function objectsOf(namespace: string, instance: string) {
  const kinds = 'serviceaccounts,roles,rolebindings,clusterroles,clusterrolebindings,services,deployments,daemonsets';
  const { items } = get(kinds, '-n', namespace, '-l', `app.kubernetes.io/instance=${instance}`);
  return Object.fromEntries(items.map((each) => [`${each.kind}/${each.metadata.name}`, each]));
}
