// Puts a Valkey through the events of docs/measurements.md, in each shape, and prints the table.
import { parseArgs } from 'node:util';
import { secure } from '../cluster/valkey-cluster/secured';
import * as events from '../cluster/valkey/events';
import { RunningValkey } from '../cluster/valkey/running-valkey';
import { type Event, type Outcome, Trial } from '../cluster/valkey/trial';
import { sideBySide } from './side-by-side';

const { values } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    // Storage and replicas. `tls` has volumes, a password and TLS, and only rolls.
    shapes: { type: 'string', default: 'volumes-1,memory-2,volumes-2,memory-1,tls-1' },
    events: { type: 'string', default: '' },
    'at-once': { type: 'string', default: '2' },
  },
});
const results = new Map<string, Outcome[]>();

function eventsFor(storage: string, replicas: number): Event[] {
  if (storage === 'tls') return [{ ...events.rollingRestart, title: 'the same restart with a password and TLS' }];
  // Both ways pass through 0, 2, 1 and 0.
  const sizes = replicas === 1 ? [1, 0, 2, 1] : [2, 1, 0, 2];
  return [
    events.rollingRestart,
    events.configChange,
    events.evictions,
    events.primaryKilled,
    events.primaryBackEmpty,
    events.primaryBackOld,
    events.primaryCutOff,
    ...(storage === 'volumes' && replicas === 1 ? [events.successorKilled] : []),
    events.allPodsKilled(storage === 'volumes'),
    events.badRollout('undo'),
    events.badRollout('revert'),
    ...sizes.slice(1).map((size, step) => events.scaleTo(size, sizes[step] as number)),
    ...(storage === 'volumes' ? [events.scaleDownInRollout] : []),
  ];
}

function describe(outcomes: Outcome[]) {
  const sum = (field: 'lost' | 'acknowledged' | 'errors' | 'handovers') =>
    outcomes.reduce((total, outcome) => total + outcome[field], 0);
  const range = (numbers: number[]) =>
    [...new Set([Math.min(...numbers), Math.max(...numbers)].map((each) => each.toFixed(1)))].join(' to ');
  const timings = outcomes.flatMap((outcome) => outcome.timings);
  const times = [...new Set(timings.map(({ what }) => what))].map(
    (what) => `${what} ${range(timings.filter((each) => each.what === what).map(({ seconds }) => seconds))} s`,
  );
  const load = `load ${range(outcomes.map((outcome) => outcome.load))}`;
  const counts = [
    `${sum('acknowledged')} written, ${sum('lost')} keys lost`,
    `${sum('errors')} errors in ${sum('handovers')} handovers`,
  ];
  return [...counts, times.join(', '), load].join(' | ');
}

async function run(shape: string, round: number): Promise<'passed' | 'missed a bound' | 'failed'> {
  const [storage = '', replicas] = shape.split('-');
  const store = new RunningValkey(`soak-${process.pid}-${round}-${shape}`, {
    replicas: Number(replicas),
    persistence: storage !== 'memory' && { size: '1Gi' },
    image: process.env.OPSYNTH_TEST_VALKEY_IMAGE,
  });
  // Plain `kubectl apply` leaves the Sentinels and proxies behind, and other tools delete them at once.
  store.prunes = (round + Number(replicas)) % 2 === 0;
  const say = (text: string) => console.log(`${new Date().toISOString().slice(11, 19)} ${store.namespace}: ${text}`);
  let hasMissed = false;
  const record = async (title: string, outcome: Outcome) => {
    results.set(title, [...(results.get(title) ?? []), outcome]);
    say(`${title} | ${describe([outcome])}`);
    if (outcome.missed.length > 0) say(`MISSED ${outcome.missed.join('; ')}; logs are in ${await store.saveLogs()}`);
    hasMissed ||= outcome.missed.length > 0;
  };
  await store.createNamespace();
  try {
    if (storage === 'tls') await secure(store);
    const trial = new Trial(store);
    await record('one apply', await trial.form());
    for (const event of eventsFor(storage, Number(replicas))) {
      if (new RegExp(values.events).test(event.title)) await record(event.title, await trial.undergo(event));
    }
    return hasMissed ? 'missed a bound' : 'passed';
  } catch (error) {
    say(`FAILED: ${error.stack}\nIts logs are in ${await store.saveLogs()}`);
    return 'failed';
  } finally {
    await store.remove().catch((error) => say(`not removed: ${error}`));
  }
}

async function main() {
  const runs = Array.from({ length: Number(values.rounds) }, (_, index) =>
    values.shapes.split(',').map((shape) => ({ shape, round: index + 1 })),
  ).flat();
  const jobs = runs.map(
    ({ shape, round }) =>
      () =>
        run(shape, round),
  );
  const verdicts = await sideBySide(jobs, Number(values['at-once']));
  console.log('\n| Event | Runs | Writes | Errors | Times | Machine |\n| --- | --- | --- | --- | --- | --- |');
  for (const [title, outcomes] of results) console.log(`| ${title} | ${outcomes.length} | ${describe(outcomes)} |`);
  for (const [index, { shape, round }] of runs.entries()) console.log(`round ${round}, ${shape}: ${verdicts[index]}`);
  process.exitCode = runs.length > 0 && verdicts.every((verdict) => verdict === 'passed') ? 0 : 1;
}

void main();
