import type { DangerKind } from '../../diff/model';
import type { RuleEntry, RuleGroup } from './entry';

const rules: Readonly<Record<DangerKind, RuleEntry>> = {
  impossible: {
    severity: 'error',
    meaning: 'The server refuses the update, or takes it and the rollout cannot end.',
    details:
      "For example, an immutable field changes, a claim shrinks, or a store's image goes back to a version that cannot read its data.",
    why: 'The deploy would stop part of the way through. `opsynth plan run` asks the same question of the live cluster, and refuses such a change before it touches anything.',
    fix: 'Take the change back, make it in the steps that the message names, or make a new object under another name and move to it.',
  },
  removal: {
    severity: 'error',
    meaning: 'The change takes data or pods away.',
    details:
      'For example, a CRD, a Namespace, a claim, a StatefulSet or a shard goes. A new name or namespace removes the old object too.',
    why: 'A tool that prunes will delete the object, and reverting the change may not bring its data back.',
    fix: 'If you did not mean it, restore the object or its old name. If you did, take a backup first.',
  },
  ignored: {
    severity: 'error',
    meaning: 'The update goes through, but does not do what it says.',
    why: 'The deploy reports success, while the cluster goes on differently from what the manifests describe.',
    fix: 'Take the change back, or carry it out in the way that the message says.',
  },
  restart: {
    severity: 'error',
    meaning: 'A pod template changes, so the pods are replaced.',
    why: 'Clients lose their connections, and a pod loses whatever it holds only in memory.',
    fix: 'Read which fields of the template change. If you meant them, allow the danger and deploy at a suitable time.',
  },
  rbac: {
    severity: 'error',
    meaning: 'A role allows more than before, or a binding has a new subject.',
    details: 'Wildcards and `resourceNames` count.',
    why: 'Someone gains rights in the cluster, which is easy to miss in a long change.',
    fix: 'Check that each new right is needed, and narrow the role if it is not.',
  },
};

export const dangers: RuleGroup = {
  title: 'Dangers of a change',
  about:
    '`opsynth diff` starts a line with one of these names for each change that deserves a look, and then exits with 1. `opsynth diff --help` lists the changes of each sort.',
  subject: 'change',
  rules,
};
