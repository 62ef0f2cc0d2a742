import { setTimeout as sleep } from 'node:timers/promises';
import { name, type Pod } from '../../cluster/running-store';
import { badChanges } from '../../cluster/valkey-cluster/mistakes';
import { partition } from '../../cluster/valkey-cluster/network';
import { crash, deleteAtOnce, freeze, restartAll } from '../../cluster/valkey/blows';
import { isServer, RunningValkey } from '../../cluster/valkey/running-valkey';
import { fill, missing, Writer } from '../../cluster/valkey/writer';
import { eventually } from '../../support/kubectl';
import type { Dice, Happening, Subject } from './engine';
import { ValkeyLosses } from './valkey-losses';

const healingSeconds = 600;

/** A Valkey with 1 or 2 replicas, or with volumes also with none. */
export class ValkeySubject implements Subject {
  private readonly store: RunningValkey;
  private readonly losses: ValkeyLosses;
  private readonly partitions: Promise<unknown>[] = [];
  private filled: string[] = [];
  private writer?: Writer;
  /** The props from before the bad rollout, while the manifests have one. */
  private lastGood?: RunningValkey['props'];
  private hasRolled = false;

  constructor(namespace: string, hasVolumes: boolean) {
    const image = process.env.OPSYNTH_TEST_VALKEY_IMAGE;
    this.store = new RunningValkey(namespace, { persistence: hasVolumes && { size: '1Gi' }, image });
    this.losses = new ValkeyLosses(this.store);
  }

  get allowances() {
    return this.losses.allowances;
  }

  async start() {
    await this.store.createNamespace();
    await this.store.apply();
    await this.store.settled();
    this.filled = await fill(this.store, 5000);
    await sleep(2000);
    this.writer = new Writer(this.store, await this.store.addressOf(), 'written');
  }

  happenings(): Happening[] {
    const back = this.lastGood ? [this.revert, this.undo] : [this.badRollout];
    const undoing = this.hasRolled ? [this.undo] : [];
    return [
      this.goodRollout,
      ...back,
      ...undoing,
      this.lostPod,
      this.lostPod,
      this.lostPod,
      this.scaling,
      this.partition,
    ];
  }

  private goodRollout: Happening = async (dice) => {
    this.hasRolled = true;
    const backlog = dice.between(1000, 9000);
    if (backlog % 2 === 0 && !this.lastGood) return restartAll(this.store).then(() => 'a restart');
    const { image } = this.lastGood ?? this.store.props;
    this.lastGood = undefined;
    await this.store.apply({ image, config: { 'tcp-backlog': backlog, maxclients: backlog } });
    return 'a good rollout';
  };

  private badRollout: Happening = async (dice) => {
    const kind = dice.pick(['setting', 'image'] as const);
    this.hasRolled = true;
    this.lastGood = this.store.props;
    await this.store.apply(badChanges[kind]);
    return `a bad ${kind}`;
  };

  private undo: Happening = () => this.store.kubectl(['rollout', 'undo', `statefulset/${name}`]).then(() => 'an undo');

  private revert = async () => {
    this.store.props = this.lastGood ?? this.store.props;
    this.lastGood = undefined;
    await this.store.apply();
    return 'a revert';
  };

  private scaling: Happening = async (dice) => {
    const sizes = this.store.props.persistence ? [0, 1, 2] : [1, 2];
    const replicas = dice.pick(sizes.filter((size) => size !== this.store.props.replicas));
    this.store.prunes = dice.pick([true, false]);
    await this.store.apply({ replicas });
    return `scaling to ${replicas} replicas${this.store.prunes ? ', with pruning' : ''}`;
  };

  /** Half of them are servers. The same numbers are drawn whichever pods exist. */
  private choose(dice: Dice, pods: Pod[]) {
    const [wantsServer, position] = [dice.pick([true, false]), dice.between(0, 59)];
    const kind = pods.filter((pod) => pod.ip && isServer(pod) === wantsServer);
    return kind[position % kind.length];
  }

  private lostPod: Happening = async (dice) => {
    const pod = this.choose(dice, await this.store.pods());
    const way = dice.pick(['deleted', 'crashed', 'lost with its machine']);
    if (!pod) return 'no pod to lose';
    const strike = async () => {
      if (way === 'deleted') return this.store.kubectl(['delete', 'pod', pod.name, '--wait=false']);
      if (isServer(pod) && way === 'crashed') return crash(this.store, pod);
      if (isServer(pod)) await freeze(this.store, pod);
      return deleteAtOnce(this.store, [pod]);
    };
    let outcome = way;
    const attempt = () => strike().catch(() => (outcome = 'was not running'));
    await (way === 'deleted' ? attempt() : this.losses.crash(pod, attempt));
    return `${pod.name} ${outcome}`;
  };

  private partition: Happening = async (dice) => {
    const pods = (await this.store.pods()).filter(({ ip }) => ip);
    const chosen = Array.from({ length: dice.between(1, 3) }, () => this.choose(dice, pods));
    const seconds = dice.between(8, 30);
    const [side = [], rest = []] = [true, false].map((isIn) => pods.filter((pod) => chosen.includes(pod) === isIn));
    if (side.length === 0 || rest.length === 0) return 'nothing to cut off';
    await this.losses.cut(side, seconds);
    const end = await partition(
      side.map(({ ip }) => ip),
      rest.map(({ ip }) => ip),
    );
    this.partitions.push(sleep(seconds * 1000).then(end));
    return `${side.map((pod) => pod.name)} cut off for ${seconds} s`;
  };

  async finish() {
    await Promise.all(this.partitions);
    // An undo may have brought a bad revision back, so the last good manifests are applied in any case.
    await this.revert();
    await eventually(async () => {
      await this.store.checkSettled();
      await this.store.rolledOut();
      await this.store.checkSettled();
    }, healingSeconds);
  }

  async count() {
    await this.writer?.stop();
    const acknowledged = new Map([
      ...this.filled.map((key) => [key, 0] as const),
      ...(this.writer?.acknowledged ?? []),
    ]);
    const host = await this.store.addressOf();
    return { acknowledged, lost: await eventually(() => missing(this.store, host, [...acknowledged.keys()]), 30) };
  }

  saveLogs() {
    return this.store.saveLogs();
  }

  async remove() {
    await Promise.all([this.writer?.stop(), ...this.partitions]);
    await this.store.remove();
  }
}
