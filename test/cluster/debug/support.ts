import { execFileSync, spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Testing } from 'cdk8s';
import { parse } from 'yaml';
import { SquashDebugger } from '../../../lib/squash';
import { cliArguments } from '../../support/cli';
import { apply, eventually, kubectl, testKubeconfig } from '../../support/kubectl';
import { temporaryFolder } from '../../support/temporary';

export const fixtures = join(__dirname, '../../fixtures/debug');

/** Gives the local cluster an image of busybox and these programs. */
export function loadImage(name: string, ...programs: string[]) {
  execFileSync(join(__dirname, '../local-cluster/cluster'), ['image', name, ...programs]);
  return name;
}

/** A kubeconfig for the test cluster that holds only a ServiceAccount's token. */
export function kubeconfigOf(namespace: string, account: string) {
  const admin = parse(readFileSync(testKubeconfig(), 'utf8'));
  const token = kubectl(['create', 'token', account, '-n', namespace]).trim();
  const context = admin.contexts.find((each) => each.name === admin['current-context']).context;
  const config = {
    ...admin,
    users: [{ name: account, user: { token } }],
    contexts: [{ name: account, context: { cluster: context.cluster, user: account, namespace } }],
    'current-context': account,
  };
  return join(temporaryFolder({ kubeconfig: JSON.stringify(config) }), 'kubeconfig');
}

/** A namespace with a SquashDebugger, and the kubeconfig of a user who has its Role and nothing else. */
export function setUpNamespace(namespace: string, props: object, level = 'privileged') {
  const chart = Testing.chart();
  const subjects = [{ kind: 'ServiceAccount', name: 'developer' }] as const;
  new SquashDebugger(chart, 'debuggers', { namespace, subjects, ...props });
  const labels = { 'pod-security.kubernetes.io/enforce': level };
  apply([
    { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels } },
    ...['developer', 'stranger', 'program'].map((name) => ({
      apiVersion: 'v1',
      kind: 'ServiceAccount',
      metadata: { name, namespace },
    })),
    ...Testing.synth(chart),
  ]);
  return kubeconfigOf(namespace, 'developer');
}

/** Starts a pod that meets the restricted level. */
export function startPod(namespace: string, name: string, container: object) {
  const securityContext = { allowPrivilegeEscalation: false, capabilities: { drop: ['ALL'] } };
  const spec = {
    serviceAccountName: 'program',
    terminationGracePeriodSeconds: 1,
    securityContext: {
      runAsNonRoot: true,
      runAsUser: 1000,
      runAsGroup: 1000,
      seccompProfile: { type: 'RuntimeDefault' },
    },
    containers: [{ name: 'app', securityContext, ...container }],
  };
  apply([{ apiVersion: 'v1', kind: 'Pod', metadata: { name, namespace }, spec }]);
  kubectl(['wait', '-n', namespace, `pod/${name}`, '--for=condition=Ready', '--timeout=90s']);
}

export function removeNamespace(namespace: string) {
  kubectl(['delete', 'namespace', namespace, '--wait=false', '--ignore-not-found']);
}

/** The program still counts, and is the one that was started first. */
export async function expectRunning(namespace: string, pod: string) {
  // Node also logs each debugger that comes and goes.
  const count = () =>
    Number(kubectl(['logs', '-n', namespace, pod, '-c', 'app', '--tail=20']).match(/^\d+$/gm)?.at(-1) ?? 0);
  const before = count();
  await eventually(() => expect(count()).toBeGreaterThan(before + 3), 20);
  const restarts = ['get', 'pod', '-n', namespace, pod, '-o', 'jsonpath={.status.containerStatuses[0].restartCount}'];
  expect(kubectl(restarts)).toBe('0');
}

// A busy kubelet can take over a minute to start a container.
jest.setTimeout(300_000);

const started: ReturnType<typeof spawn>[] = [];
afterEach(() => started.splice(0).forEach((child) => child.kill('SIGKILL')));

/** A program whose output can be awaited. It is killed when the test ends. */
export function start(program: string, args: string[], options: Parameters<typeof spawn>[2] = {}) {
  const child = spawn(program, args, { ...options, stdio: 'pipe' });
  started.push(child);
  const run = {
    child,
    stdout: '',
    output: '',
    exited: new Promise((resolve) => child.on('close', resolve)),
    type: (line: string) => child.stdin.write(`${line}\n`),
    prints: (pattern: RegExp) => eventually(() => expect(run.output).toMatch(pattern), 150),
  };
  child.stdout.on('data', (chunk) => (run.stdout += chunk));
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (run.output += chunk));
  return run;
}

export function startDebug(kubeconfig: string, ...args: string[]) {
  return start(process.execPath, [...cliArguments, 'debug', '--kubeconfig', kubeconfig, '--port', '0', ...args]);
}

/** `127.0.0.1:PORT`, once the session is ready. */
export async function addressOf(session: ReturnType<typeof start>) {
  await session.prints(/Listening on|error:/);
  expect(session.output).not.toContain('error:');
  return /Listening on (\S+)\. /.exec(session.output)?.[1] ?? '';
}
