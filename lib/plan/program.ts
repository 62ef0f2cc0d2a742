import { append } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import type { Problem } from '../kubernetes/problem';
import type { Plan, ResolvedTask } from './model';
import type { ResolvedParameter } from './parameters';

// A construct tree as plain data. An id is a construct's path, and the app's is empty.

export const appId = '';

/** One object of the app. */
export interface Resource {
  readonly id: string;
  readonly object: KubernetesObject;
  /** It holds data, so a prune, a destroy or a cleanup leaves it. */
  readonly keep: boolean;
  /** Whether it may be deleted when it leaves the app. Never true of one that is kept. */
  readonly prune: boolean;
  /** It only says what a task deletes, so it is never applied and needs no more than a name. */
  readonly isReference?: boolean;
  /** The id of the closest chart. */
  readonly chart: string;
  /** The id of the closest bundle, which may be the app. */
  readonly bundle: string;
}

export interface Maintainer {
  readonly name: string;
  readonly email?: string;
}

export interface BundleMetadata {
  /** @default - none */
  readonly description?: string;
  /**
   * The bundle's own version. A change of it calls for the `upgrade` plan.
   * @default - none
   */
  readonly version?: string;
  /**
   * The version of the software that it installs.
   * @default - none
   */
  readonly appVersion?: string;
  /** @default - none */
  readonly maintainers?: readonly Maintainer[];
  /** @default - none */
  readonly url?: string;
  /**
   * The versions of Kubernetes that it runs on, as a range such as `>=1.31`.
   * @default - any
   */
  readonly kubernetesVersion?: string;
}

/** A bundle, or the app as the bundle that holds all others. */
export interface Bundle {
  readonly id: string;
  readonly name: string;
  readonly namespace: string;
  readonly metadata: BundleMetadata;
  /** Its workloads are an operator, so they come before the resources of the app. */
  readonly runsOperator: boolean;
  /** The custom kinds that its operator admits or converts, as `group/Kind`. Their CRDs may be elsewhere. */
  readonly webhookKinds?: readonly string[];
  readonly parameters: Readonly<Record<string, ResolvedParameter>>;
  readonly tasks: Readonly<Record<string, ResolvedTask>>;
  readonly plans: Readonly<Record<string, Plan>>;
}

/** An app as its constructs declare it. A task here may name any construct, and stands for the objects in it. */
export interface Program {
  readonly resources: readonly Resource[];
  /** Outer ones before those inside them, and so the app first. */
  readonly bundles: readonly Bundle[];
  /** What `addDependency` said: for a construct, those that come before it. */
  readonly dependencies: ReadonlyMap<string, readonly string[]>;
}

/** A problem, and the id of the construct that has it. */
export interface OwnedProblem extends Problem {
  readonly owner: string;
}

/** The ids of a construct and of all that hold it, innermost first and the app last. */
export function scopesOf(id: string): string[] {
  const scopes = [];
  for (let end = id.length; end > 0; end = id.lastIndexOf('/', end - 1)) scopes.push(id.slice(0, end));
  return [...scopes, appId];
}

export function isWithin(id: string, scope: string): boolean {
  return scope === appId || id === scope || (id.startsWith(scope) && id[scope.length] === '/');
}

/** For each construct, the items at or under it, in their own order. */
export function indexByScope<T extends { readonly id: string }>(items: Iterable<T>): Map<string, T[]> {
  const index = new Map<string, T[]>();
  for (const item of items) for (const scope of scopesOf(item.id)) append(index, scope, item);
  return index;
}
