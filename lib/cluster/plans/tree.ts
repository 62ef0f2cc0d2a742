import type { KubernetesObject } from '../../kubernetes/object';
import type { PipedFile, ResolvedTask, Strategy } from '../../plan/model';

export type NodeState = 'pending' | 'running' | 'awaiting-approval' | 'complete' | 'failed' | 'interrupted';

/** What one step does, with toggles decided. Objects are named by key. */
export interface Work {
  /** The id of the bundle whose plan has the step. */
  readonly bundle: string;
  readonly apply: readonly string[];
  readonly delete: readonly string[];
  readonly pipes: readonly { readonly pod: string; readonly files: readonly PipedFile[] }[];
  readonly dummies: readonly Extract<ResolvedTask, { kind: 'dummy' }>[];
  /** The plan runs on demand, so even deployed Jobs run again. */
  readonly onDemand: boolean;
  /** In a cleanup, the claims that StatefulSets have made go with them. */
  readonly deletesClaims: boolean;
  /** In a cleanup, what pipes have stored. */
  readonly unpipes: Work['pipes'];
  /** Live objects that have left the program, and so have no key. */
  readonly prune?: readonly KubernetesObject[];
}

/** A plan, a phase or a step, as the state holds it and `status` prints it. A step's children are other bundles' plans. */
export interface StatusNode {
  readonly type: 'plan' | 'phase' | 'step';
  readonly name: string;
  /** Of a plan: `namespace/name` of its bundle, unless it is the app's. */
  readonly bundle?: string;
  readonly strategy?: Strategy;
  readonly approval?: boolean;
  /** Of a phase: the runner has added it to the plan, and it runs alone. */
  readonly prunes?: boolean;
  readonly children?: readonly StatusNode[];
  state: NodeState;
  /** Why it waits or has failed, or what its Jobs have left as their termination message. */
  message?: string;
  startedAt?: string;
  endedAt?: string;
  /** The keys of the Jobs that this step has started in this run. */
  started?: string[];
}

export interface RunNode extends StatusNode {
  readonly children?: readonly RunNode[];
  readonly work?: Work;
  readonly timeoutSeconds?: number;
  /** Of a plan: the ids of the bundles that are deployed once it is complete, and of those that are removed. */
  readonly deploys?: readonly string[];
  readonly removes?: readonly string[];
  /** Lines of a log. They are shown and never stored, as those who can read the state may have no right to logs. */
  logLines?: readonly string[];
}

export function nodesOf<Node extends { readonly children?: readonly Node[] }>(root: Node): Node[] {
  return [root, ...(root.children ?? []).flatMap(nodesOf)];
}

/** For each node a name that is unique in the tree, such as `resources/shop-cache/shop/cache:deploy/roll`. */
export function pathsOf<Node extends StatusNode>(root: Node): Map<Node, string> {
  const paths = new Map<Node, string>([[root, '']]);
  const visit = (parent: StatusNode, prefix: string): void => {
    for (const child of parent.children ?? []) {
      const path = prefix + (child.type === 'plan' ? `${child.bundle}:${child.name}` : child.name);
      paths.set(child as Node, path);
      visit(child, `${path}/`);
    }
  };
  visit(root, '');
  return paths;
}

export function toStatus(node: RunNode): StatusNode {
  const { work, timeoutSeconds, deploys, removes, logLines, children, ...status } = node;
  return { ...status, ...(children?.length && { children: children.map(toStatus) }) };
}

export function worksOf(root: RunNode): Work[] {
  return nodesOf(root).flatMap(({ work }) => work ?? []);
}

export function usedKeys(work: Work): string[] {
  return [...work.apply, ...work.pipes.map(({ pod }) => pod), ...work.delete, ...work.unpipes.map(({ pod }) => pod)];
}
