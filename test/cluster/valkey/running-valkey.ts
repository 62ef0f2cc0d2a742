import assert from 'node:assert/strict';
import { Chart } from 'cdk8s';
import Client, { type RedisOptions } from 'iovalkey';
import { App, Valkey, type ValkeyProps } from '../../../lib';
import { eventually } from '../../support/kubectl';
import { name, ownPods, type Pod, RunningStore } from '../running-store';

export const isServer = (pod: Pod) => new RegExp(`^${name}-\\d+$`).test(pod.name);
export const isSentinel = (pod: Pod) => pod.name.startsWith(`${name}-sentinel-`);
export const isProxy = (pod: Pod) => pod.name.startsWith(`${name}-proxy-`);

export interface Roles {
  primary: Pod;
  replicas: Pod[];
  pods: Pod[];
}

const prunedKinds = ['core/v1/Service', 'apps/v1/StatefulSet', 'apps/v1/Deployment', 'policy/v1/PodDisruptionBudget'];

/** A Valkey in a namespace of its own. */
export class RunningValkey extends RunningStore {
  props: ValkeyProps;
  /** Whether an apply deletes what has left the manifests, as Argo CD, Flux and Pulumi do. */
  prunes = true;
  private readonly addresses = new Map<string, string>();

  constructor(namespace: string, props: Partial<ValkeyProps> = {}) {
    super(namespace);
    this.props = { replicas: 1, auth: 'none', exporter: false, ...props };
  }

  async apply(changes: Partial<ValkeyProps> = {}) {
    this.props = { ...this.props, ...changes };
    const app = new App();
    new Valkey(new Chart(app, 'test', { namespace: this.namespace }), name, this.props);
    const pruning = ['--prune', ownPods, ...prunedKinds.map((kind) => `--prune-allowlist=${kind}`)];
    // Reading the server's schemas would take kubectl longer than the pods need to start.
    const quick = ['--validate=false', '--openapi-patch=false'];
    await this.applyObjects(app.synthObjects(), [...quick, ...(this.prunes ? pruning : [])]);
  }

  /** Asked once, so that a test fails if the Service does not keep its address. */
  async addressOf(service = name) {
    if (!this.addresses.has(service)) {
      this.addresses.set(service, await this.kubectl(['get', 'service', service, '-o', 'jsonpath={.spec.clusterIP}']));
    }
    return this.addresses.get(service) as string;
  }

  /** For a client that knows only a host, a port and its login. */
  optionsFor(host: string, port = 6379): RedisOptions {
    const tls = this.login.tls && { servername: `${name}.${this.namespace}.svc`, ...this.login.tls };
    return { host, port, ...this.login, tls };
  }

  /** A connection that neither reconnects nor repeats a command. */
  connect(host: string, port = 6379, options: RedisOptions = {}) {
    const once = { retryStrategy: null, enableReadyCheck: false, disableClientInfo: true };
    const limits = { connectTimeout: 5000, commandTimeout: 20_000 };
    return new Client({ ...this.optionsFor(host, port), ...once, ...limits, ...options }).on('error', () => {});
  }

  async using<T>(host: string, port: number, work: (client: Client) => Promise<T>) {
    const client = this.connect(host, port);
    try {
      return await work(client);
    } finally {
      client.disconnect();
    }
  }

  askSentinel({ ip }: Pod, ...args: string[]) {
    return this.using(ip, 26379, (client) => client.call('SENTINEL', ...args));
  }

  /** Throws unless there is one primary, which the Service reaches and all Sentinels name, and all replicas are in sync. */
  async checkSettled(): Promise<Roles> {
    const count = this.props.replicas ?? 0;
    const pods = await this.pods();
    const wanted = count > 0 || this.prunes ? pods : pods.filter(isServer);
    const unready = wanted.filter(({ ready }) => !ready).map((pod) => pod.name);
    assert.deepEqual(unready, [], `unready: ${unready}`);
    const servers = pods.filter(isServer);
    assert.equal(servers.length, count + 1, 'number of servers');
    assert.equal(wanted.length - servers.length, count > 0 ? 5 : 0, 'number of Sentinels and proxies');
    const infos = await Promise.all(servers.map(({ ip }) => this.call(ip, 'INFO', 'server', 'replication')));
    const primaries = servers.filter((_, index) => /^role:master/m.test(infos[index] ?? ''));
    assert.equal(primaries.length, 1, 'number of primaries');
    const primary = primaries[0] as Pod;
    for (const [index, server] of servers.entries()) {
      const follows = new RegExp(`^master_host:${primary.name}\\.[^]*^master_link_status:up`, 'm');
      if (server !== primary) assert.match(infos[index] ?? '', follows, `${server.name} is not in sync`);
    }
    for (const sentinel of wanted.filter(isSentinel)) {
      const named = String(await this.askSentinel(sentinel, 'GET-PRIMARY-ADDR-BY-NAME', name));
      assert.ok(named.startsWith(`${primary.name}.`), `${sentinel.name} names ${named}`);
    }
    const reached = await this.info(await this.addressOf(), 'run_id');
    assert.ok(reached && infos[servers.indexOf(primary)]?.includes(reached), 'the Service leads to another server');
    return { primary, replicas: servers.filter((server) => server !== primary), pods };
  }

  settled(seconds = 240) {
    return eventually(() => this.checkSettled(), seconds);
  }

  /** Waits as a deploy tool does, on what Kubernetes reports alone. */
  async rolledOut() {
    const workloads = this.props.replicas ? ['statefulset,deployment', ownPods] : [`statefulset/${name}`];
    await this.kubectl(['rollout', 'status', ...workloads, '--timeout=400s']);
  }

  /** Moves the primary's role to that server, through the Sentinels. */
  async promote(podName: string) {
    await eventually(async () => {
      const { primary, replicas, pods } = await this.settled();
      if (primary.name === podName) return;
      for (const { name: each, ip } of replicas) {
        await this.call(ip, 'CONFIG', 'SET', 'replica-priority', each === podName ? 1 : 100);
      }
      await this.askSentinel(pods.find(isSentinel) as Pod, 'FAILOVER', name, 'COORDINATED');
      await eventually(async () => assert.equal(await this.info(primary.ip, 'role'), 'slave'), 10);
      assert.equal((await this.settled()).primary.name, podName);
    }, 120);
  }
}
