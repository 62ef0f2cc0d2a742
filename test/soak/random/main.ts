// Lets random events overlap on a store under writes. A seed always draws the same events, so a failure can be replayed.
import { parseArgs } from 'node:util';
import { sideBySide } from '../side-by-side';
import { ClusterSubject } from './cluster';
import { soak, type Subject } from './engine';
import { ValkeySubject } from './valkey';

const subjects: Record<string, (namespace: string, hasVolumes: boolean) => Subject> = {
  cluster: (namespace, hasVolumes) => new ClusterSubject(namespace, hasVolumes),
  valkey: (namespace, hasVolumes) => new ValkeySubject(namespace, hasVolumes),
};

const { values } = parseArgs({
  options: {
    store: { type: 'string', default: 'cluster' },
    seeds: { type: 'string', default: '1,2,3,4,5,6,7,8,9,10' },
    storage: { type: 'string', default: 'volumes,memory' },
    events: { type: 'string', default: '10' },
    'at-once': { type: 'string', default: '2' },
  },
});

async function main() {
  const { store, seeds, storage, events } = values;
  const subjectIn = subjects[store];
  if (!subjectIn) throw new Error(`--store is ${store}; use ${Object.keys(subjects).join(' or ')}`);
  const runs = seeds.split(',').flatMap((seed) => storage.split(',').map((kind) => ({ seed, kind })));
  const jobs = runs.map(({ seed, kind }) => () => {
    const subject = subjectIn(`random-${process.pid}-${seed}-${kind}`, kind === 'volumes');
    return soak(`seed ${seed}, ${kind}`, subject, Number(seed), Number(events));
  });
  const results = await sideBySide(jobs, Number(values['at-once']));
  const failed = runs.filter((_, index) => !results[index]);
  console.log(`${runs.length - failed.length} of ${runs.length} runs passed`);
  for (const { seed, kind } of failed) {
    console.log(
      `to replay: npm run soak:random -- --store ${store} --seeds ${seed} --storage ${kind} --events ${events}`,
    );
  }
  process.exitCode = failed.length === 0 ? 0 : 1;
}

void main();
