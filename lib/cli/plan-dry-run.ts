import type { Api } from '../cluster/api/api';
import { dryRun, type Verb } from '../cluster/plans/dry-run';
import type { PreparedRun } from '../cluster/plans/prepare';
import type { KubernetesObject } from '../kubernetes/object';
import { counted } from '../kubernetes/problem';

export async function printDryRun(
  api: Api,
  run: PreparedRun,
  forces: (object: KubernetesObject) => boolean,
): Promise<void> {
  const counts = new Map<Verb, number>();
  for await (const { path, effects } of dryRun(api, run, forces)) {
    for (const { verb, object, note, diff = [] } of effects) {
      counts.set(verb, (counts.get(verb) ?? 0) + 1);
      if (verb !== 'unchanged')
        console.log(['', `${path}: ${verb} ${object}${note ? ` (${note})` : ''}`, ...diff].join('\n'));
    }
  }
  const tally = [...counts].map(
    ([verb, count]) => `${count} ${verb === 'unchanged' || verb === 'refused' ? verb : `to ${verb}`}`,
  );
  console.log(`\nDry run: ${tally.join(', ') || 'no objects'}. Nothing was changed.`);
  const refused = counts.get('refused');
  if (refused) throw new Error(`the server would refuse ${counted(refused, 'object')}`);
}
