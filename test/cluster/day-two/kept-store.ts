import { execFile } from 'node:child_process';
import { Valkey, ValkeyCluster } from 'opsynth';
import { cliArguments } from '../../support/cli';
import { eventually, testKubeconfig } from '../../support/kubectl';
import { testApp } from '../plan-support';
import { name, ownPods, type RunningStore } from '../running-store';
import { RunningCluster } from '../valkey-cluster/running-cluster';
import { Trial as ClusterTrial } from '../valkey-cluster/trial';
import { RunningValkey } from '../valkey/running-valkey';
import { Trial as ValkeyTrial } from '../valkey/trial';

export type Kind = 'Valkey' | 'ValkeyCluster';

/** Runs `opsynth valkey`. */
export function valkeyCommand({ namespace }: RunningStore, verb: string, ...flags: string[]) {
  const args = [...cliArguments, 'valkey', verb, name, '-n', namespace, '--kubeconfig', testKubeconfig(), ...flags];
  return new Promise<{ code: unknown; output: string }>((resolve) =>
    execFile(process.execPath, args, (error, out, err) => resolve({ code: error?.code ?? 0, output: out + err })),
  );
}

/** The smallest store of either kind that has a replica, deployed by the runner. */
export function keptStore(kind: Kind, title: string, shards = 2) {
  const app = testApp(title);
  const { namespace } = app;
  const store = kind === 'Valkey' ? new RunningValkey(namespace) : new RunningCluster(namespace, { shards });
  const trial = store instanceof RunningValkey ? new ValkeyTrial(store) : new ClusterTrial(store);

  function define(changes: object = {}) {
    store.props = { ...store.props, ...changes };
    app.synth((chart) => new { Valkey, ValkeyCluster }[kind](chart, name, store.props));
  }

  /** A deploy that is meant to fail leaves the props as they were. */
  async function deploy(changes: object = {}, code = 0, flags: string[] = []) {
    const before = store.props;
    define(changes);
    if (code !== 0) store.props = before;
    return app.plan(['run', 'deploy', '--yes', ...flags], code);
  }

  const command = (verb: string, ...flags: string[]) => valkeyCommand(store, verb, ...flags);
  const status = async () => JSON.parse((await command('status', '--format', 'json')).output);
  const servers = async () => (await store.pods()).filter((pod) => /^\w+(-\d+)+$/.test(pod.name));
  const identities = async () => (await store.pods()).map((pod) => `${pod.name} ${pod.uid} ${pod.restarts}`);

  /** Throws if an acknowledged write is lost, and gives the number of failed requests. */
  async function underWrites(run: () => Promise<unknown>) {
    const event = { title: String(expect.getState().currentTestName), keeps: 'acknowledged' as const };
    const outcome = await trial.undergo({ ...event, run: async () => void (await run()) });
    console.info(event.title, JSON.stringify(outcome));
    return 'failed' in outcome ? outcome.failed : outcome.errors;
  }

  /** Also, no request may fail and no container may restart. */
  async function unnoticed(run: () => Promise<unknown>) {
    const before = await identities();
    expect(await underWrites(run)).toBe(0);
    expect(await identities()).toEqual(before);
  }

  /** A change of a pod makes the kubelet renew its files at once, and not within 90 s. */
  async function awaitSecrets() {
    await store.kubectl(['annotate', 'pods', ownPods, '--overwrite', `test/at=${Date.now()}`]);
    await eventually(async () => expect((await status()).problems).toEqual([]), 150);
  }

  async function form(props: object) {
    store.apply = async () => void (await deploy(props));
    await trial.form();
  }

  return { app, store, define, deploy, command, status, servers, underWrites, unnoticed, awaitSecrets, form };
}
