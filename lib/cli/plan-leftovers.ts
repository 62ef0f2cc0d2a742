import type { Leftover } from '../cluster/releases/leftovers';
import type { Release } from '../cluster/releases/release';
import { byOwner } from '../cluster/releases/take-over';
import { describeOwner } from '../cluster/releases/owner';
import { describeObject } from '../kubernetes/object';

// What a run does about objects that have left the program, or that have another owner.

function section(title: string, leftovers: readonly Pick<Leftover, 'object' | 'reason'>[]): string[] {
  const lines = leftovers.map(({ object, reason }) => `  ${describeObject(object)}${reason ? `: ${reason}` : ''}`);
  return lines.length > 0 ? [title, ...lines] : [];
}

/** Two programs that give their apps no names can end up with the same one. */
function mayBeAnotherApp({ survey: { rules, leftovers } }: Release): boolean {
  return leftovers.some(({ entry, fate }) => fate === 'keep' && rules.strangers.has(entry));
}

export function describeLeftovers(release: Release, plan: string): string[] {
  const withFate = (wanted: Leftover['fate']): Leftover[] =>
    release.survey.leftovers.filter(({ fate }) => fate === wanted).toReversed();
  const until = `stay until a ${plan === 'cleanup' ? plan : 'deploy'} with --prune`;
  const caution = `warning: the app ${release.survey.record.id} has objects from a folder that has nothing in common with this one, so they are not pruned; if that is another program, give each App a \`name\` of its own, and if it is this one, pass --take-ownership`;
  return [
    ...section(
      `These have left the program, and ${release.doomed.length > 0 ? 'are pruned' : until}:`,
      withFate('prune'),
    ),
    ...section('These have left the program, and are kept unless --prune --delete names them:', withFate('keep')),
    ...section("These have left the program, and are no longer the app's:", withFate('disowned')),
    ...section(
      'These are annotated to be kept, and stay unless you pass --delete all:',
      release.kept.map((object) => ({ object })),
    ),
    ...(mayBeAnotherApp(release) ? [caution] : []),
  ];
}

export function describeForeign({ foreign }: Release, plan: string): string[] {
  return byOwner(foreign).flatMap(({ owner, objects }) => {
    if (plan === 'cleanup') return [`Leaves what belongs to ${describeOwner(owner)}: ${objects}.`];
    const [namespace, name] = owner.id.split('/');
    const helm = `Afterwards, make Helm forget the release, since an uninstall may delete them: kubectl delete secret -n ${namespace} -l owner=helm,name=${name}`;
    return [`Takes over from ${describeOwner(owner)}: ${objects}.`, ...(owner.tool === 'helm' ? [helm] : [])];
  });
}
