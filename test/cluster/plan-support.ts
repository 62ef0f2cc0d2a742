import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { Chart } from 'cdk8s';
import { App, type AppProps } from 'opsynth';
import { cliArguments } from '../support/cli';
import { testKubeconfig, tryKubectl } from '../support/kubectl';
import { temporaryFolder } from '../support/temporary';

jest.setTimeout(400_000);

const namespaces: string[] = [];
const running = new Set<() => void>();

afterAll(() => {
  running.forEach((kill) => kill());
  if (namespaces.length > 0) tryKubectl(['delete', 'namespace', '--wait=false', '--ignore-not-found', ...namespaces]);
});

/** An app in a namespace of its own, with its state in another, unless it shares those of `beside`. Both are deleted when the test file ends. */
export function testApp(title: string, beside?: { namespace: string; stateNamespace?: string }) {
  const own = `plan-${title}-${randomBytes(3).toString('hex')}`;
  const { namespace = own, stateNamespace = `${own}-state` } = beside ?? {};
  const directory = temporaryFolder();
  namespaces.push(namespace, stateNamespace);

  function synth(define: (chart: Chart) => void, name?: string, props?: AppProps) {
    const quiet = [jest.spyOn(console, 'warn').mockImplementation(), jest.spyOn(console, 'error').mockImplementation()];
    const app = new App({ outdir: directory, name, ...props });
    define(new Chart(app, 'test', { namespace }));
    app.synth();
    quiet.forEach((spy) => spy.mockRestore());
  }

  /** Starts `opsynth ARGS` on the app. `output` has both streams. */
  function launch(args: string[], { kubeconfig = testKubeconfig(), killAtWrite = 0 } = {}) {
    const flags = [directory, '--kubeconfig', kubeconfig, '--state-namespace', stateNamespace];
    const killer = killAtWrite ? ['--require', join(__dirname, 'releases/kill-at-write.js')] : [];
    const env = { ...process.env, KILL_AT_WRITE: String(killAtWrite) };
    const child = spawn(process.execPath, [...killer, ...cliArguments, ...args, ...flags], { env });
    const kill = (signal: NodeJS.Signals = 'SIGKILL') => void child.kill(signal);
    running.add(kill);
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
    const ended = new Promise<{ code: number | null; output: string }>((resolve) =>
      child.on('close', (code) => {
        running.delete(kill);
        resolve({ code, output });
      }),
    );
    const prints = (text: string) =>
      new Promise<void>((resolve, reject) => {
        const look = () => output.includes(text) && resolve();
        for (const stream of [child.stdout, child.stderr]) stream.on('data', look);
        look();
        void ended.then(() => reject(new Error(`it ended without printing '${text}':\n${output}`)));
      });
    return { ended, prints, kill, type: (text: string) => void child.stdin.end(text), output: () => output };
  }

  /** Runs `opsynth ARGS` to its end, and gives its output if it exits as expected. */
  async function opsynth(args: string[], expectedCode = 0, kubeconfig?: string) {
    const { code, output } = await launch(args, { kubeconfig }).ended;
    if (code !== expectedCode) throw new Error(`${args.join(' ')} exited with ${code}:\n${output}`);
    return output;
  }

  const start = (args: string[], kubeconfig?: string) => launch(['plan', ...args], { kubeconfig });
  const plan = (args: string[], expectedCode = 0) => opsynth(['plan', ...args], expectedCode);
  const status = async () => JSON.parse(await plan(['status', '--format', 'json']));
  const names = (kinds: string) =>
    tryKubectl(['get', kinds, '-n', namespace, '-o', 'name']).stdout.split('\n').filter(Boolean);
  return { namespace, stateNamespace, directory, synth, launch, opsynth, start, plan, status, names };
}

export function configMap(name: string, data: Record<string, string> = {}) {
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data };
}

export function shell(script: string, more: object = {}) {
  return { name: 'main', image: 'busybox:1.35', command: ['sh', '-c', script], ...more };
}

export function job(name: string, script: string, container: object = {}) {
  const spec = { restartPolicy: 'Never', terminationGracePeriodSeconds: 1, containers: [shell(script, container)] };
  return { apiVersion: 'batch/v1', kind: 'Job', metadata: { name }, spec: { backoffLimit: 0, template: { spec } } };
}

/** A phase with one step for each task, named after it. */
export function phase(name: string, tasks: string[], more: object = {}) {
  return { name, steps: tasks.map((task) => ({ name: task, tasks: [task] })), ...more };
}
