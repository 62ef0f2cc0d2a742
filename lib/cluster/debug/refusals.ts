import { type PodApi, reasonOf, statusOf } from './pod-api';

/** A verb on pods, or on one of their subresources. */
export type Permission = readonly [verb: string, subresource?: string];

// A WebSocket opens with GET. Servers from 1.35 on ask for `create` as well, which our Role also gives.
export const toForward: readonly Permission[] = [['get'], ['get', 'portforward']];
export const toAttach: readonly Permission[] = [...toForward, ['patch', 'ephemeralcontainers'], ['get', 'attach']];

function explainMissingPermissions(api: PodApi, missing: readonly Permission[]): string {
  const list = missing.map(([verb, subresource]) => `${verb} pods${subresource ? `/${subresource}` : ''}`).join(', ');
  const builtInRoles = missing.some(([, subresource]) => subresource === 'ephemeralcontainers')
    ? ' The built-in edit and admin roles do not allow ephemeral containers.'
    : '';
  return (
    `RBAC does not let you debug pod ${api.namespace}/${api.name}: you may not ${list}.${builtInRoles}\n` +
    `Ask to be added to the \`subjects\` of a SquashDebugger in namespace ${api.namespace}; ` +
    'if it lists `pods`, this pod must be among them.'
  );
}

/** Asks first, since an ephemeral container cannot be removed if a later step is refused. */
export async function requirePermissions(api: PodApi, needed: readonly Permission[]): Promise<void> {
  const { namespace, name } = api;
  const reviews = await Promise.all(
    needed.map(([verb, subresource]) =>
      api.authorization.createSelfSubjectAccessReview({
        body: { spec: { resourceAttributes: { namespace, name, verb, resource: 'pods', subresource } } },
      }),
    ),
  );
  const missing = needed.filter((_, index) => !reviews[index]?.status?.allowed);
  if (missing.length > 0) throw new Error(explainMissingPermissions(api, missing));
}

/** Why the server would not add the container, and what can be done. */
export function explainRefusedContainer(namespace: string, reason: string, sameUser: boolean): string {
  const level = /violates PodSecurity "([a-z]+)/.exec(reason)?.[1];
  if (level === undefined) return `the server refused the debug container: ${reason}`;
  const relabel = `have an administrator label the namespace pod-security.kubernetes.io/enforce=privileged for the session`;
  const byPort = 'use a debugger that is reached by port (node, java, debugpy), which adds no container';
  const ways = sameUser
    ? ['recreate the pod so that it meets that level itself, since the whole pod is checked', relabel, byPort]
    : ["pass --same-user, to attach as the program's own user with no capabilities", relabel, byPort];
  return [
    `Pod Security refused the debug container: namespace ${namespace} enforces the ${level} level` +
      `${sameUser ? '' : ', and the debugger runs as root with SYS_PTRACE'}. The pod is unchanged. You can:`,
    ...ways.map((way) => `  - ${way}`),
    `The server said: ${reason}`,
  ].join('\n');
}

/** Any other failure of the client, in one line. */
export function explainFailure(api: PodApi, error: unknown): Error {
  const server = api.config.getCurrentCluster()?.server ?? 'the cluster';
  const status = statusOf(error);
  if (status === 401) return new Error(`${server} does not accept your credentials; log in again`);
  if (status !== undefined) return new Error(`${server} answered ${status}: ${reasonOf(error)}`);
  if ((error as Error).name === 'FetchError') return new Error(`cannot reach ${server}: ${reasonOf(error)}`);
  return error instanceof Error ? error : new Error(reasonOf(error));
}
