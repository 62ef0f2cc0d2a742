// Puts Valkey clusters without an operator through the events of docs/measurements.md, with and without volumes.
// Arguments: the number of rounds, then optionally a pattern for the events to run.
import assert from 'node:assert/strict';
import * as events from '../cluster/valkey-cluster/events';
import { RunningCluster } from '../cluster/valkey-cluster/running-cluster';
import { type Outcome, Trial } from '../cluster/valkey-cluster/trial';

const rounds = Number(process.argv[2] ?? 3);
const chosen = new RegExp(process.argv[3] ?? '');
const formation = 'formation';
const results = new Map<string, Outcome[][]>();

function describe(title: string, outcomes: Outcome[]) {
  if (outcomes.length === 0) return 'not run';
  const sum = (field: keyof Outcome) => outcomes.reduce((total, outcome) => total + outcome[field], 0);
  const time = `${Math.ceil(Math.max(...outcomes.map(({ seconds }) => seconds)))} s`;
  return title === formation ? time : `${sum('lost')} lost, ${sum('failed')} of ${sum('attempts')} failed, ${time}`;
}

async function runColumn(round: number, hasVolumes: boolean) {
  const column = hasVolumes ? 0 : 1;
  const cluster = new RunningCluster(`soak-${process.pid}-${round}-${hasVolumes ? 'volumes' : 'memory'}`, {
    persistence: hasVolumes && { size: '1Gi' },
    image: process.env.OPSYNTH_TEST_VALKEY_IMAGE,
  });
  const record = (title: string, outcome: Outcome) => {
    const columns = results.get(title) ?? [[], []];
    columns[column]?.push(outcome);
    results.set(title, columns);
    console.log(`${cluster.namespace}: ${title}: ${describe(title, [outcome])}`);
  };
  const table = [
    events.rollingRestart,
    events.configChange,
    events.primaryBackAtOnce,
    events.primaryKilled,
    events.replicaReplaced,
    events.allPodsKilled(hasVolumes),
    events.scaleShards((round + column) % 2 === 0),
    events.scaleReplicas,
    // Last, since it leaves every sync slow.
    events.slowSync,
  ];
  await cluster.createNamespace();
  try {
    const trial = new Trial(cluster);
    const seconds = await trial.form();
    if (seconds > 60) {
      console.error(`${cluster.namespace}: forming took more than 60 s`);
      process.exitCode = 1;
    }
    record(formation, { seconds, attempts: 0, failed: 0, lost: 0 });
    for (const event of table) if (chosen.test(event.title)) record(event.title, await trial.undergo(event));
  } catch (error) {
    console.error(`${cluster.namespace} failed; its pods' logs are in ${await cluster.saveLogs()}\n`, error);
    process.exitCode = 1;
  } finally {
    await cluster.remove();
  }
}

async function main() {
  assert.ok(Number.isInteger(rounds) && rounds > 0, 'usage: valkey-cluster.ts [ROUNDS [PATTERN]]');
  for (let round = 1; round <= rounds && !process.exitCode; round++) {
    await Promise.all([runColumn(round, true), runColumn(round, false)]);
  }
  console.log('\n| Event | With volumes | Without |\n| --- | --- | --- |');
  for (const [title, columns] of results) {
    console.log(`| ${title} | ${columns.map((outcomes) => describe(title, outcomes)).join(' | ')} |`);
  }
  console.log(process.exitCode ? '\nfailed' : `\npassed ${rounds} of ${rounds} rounds`);
}

void main();
