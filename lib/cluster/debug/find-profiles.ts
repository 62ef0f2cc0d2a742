import { throwProblems } from '../../compile/report';
import { isRecord, own } from '../../kubernetes/json';
import { checkProfiles, profileStore, type ResolvedProfiles, resolveProfiles } from '../../squash/profiles';
import { type PodApi, reasonOf, statusOf } from './pod-api';

/** Reads what a SquashDebugger stored. `where` names the ConfigMap in errors. */
export function parseProfiles(text: string | undefined, where: string): ResolvedProfiles {
  let stored: unknown;
  try {
    stored = JSON.parse(text ?? '');
  } catch {
    throw new Error(`${where}: ${profileStore.key} is missing or is not JSON; apply the SquashDebugger again`);
  }
  if (!isRecord(stored) || stored.version !== profileStore.version) {
    throw new Error(`${where}: the format is not version ${profileStore.version}; upgrade opsynth`);
  }
  throwProblems(where, checkProfiles(['profiles'], stored.profiles));
  return resolveProfiles(stored.profiles as ResolvedProfiles | undefined);
}

async function findStores({ core, authorization, namespace }: PodApi): Promise<string[]> {
  try {
    const labelSelector = `app.kubernetes.io/component=${profileStore.component}`;
    const { items } = await core.listNamespacedConfigMap({ namespace, labelSelector });
    return items.map((item) => item.metadata?.name ?? '');
  } catch (error) {
    if (statusOf(error) !== 403) throw error;
  }
  // Our Role may not list ConfigMaps, but it names the one that it may read, and anyone may see their own rules.
  const { status } = await authorization.createSelfSubjectRulesReview({ body: { spec: { namespace } } });
  const rules = status?.resourceRules.filter((rule) => rule.resources?.includes('configmaps')) ?? [];
  return rules.flatMap((rule) => rule.resourceNames ?? []);
}

/** The profiles of the namespace's SquashDebugger, or the built-in ones where there is none. */
export async function findProfiles(api: PodApi, debuggerName?: string): Promise<ResolvedProfiles> {
  const { nameEnding, key } = profileStore;
  const stores = debuggerName === undefined ? await findStores(api) : [debuggerName + nameEnding];
  const [name, ...others] = new Set(stores.filter((each) => each.endsWith(nameEnding)).sort());
  if (name === undefined) return resolveProfiles();
  if (others.length > 0) {
    const choices = [name, ...others].map((each) => each.slice(0, -nameEnding.length)).join(', ');
    throw new Error(`namespace ${api.namespace} has several SquashDebuggers; pass --from with one of: ${choices}`);
  }
  const where = `ConfigMap ${api.namespace}/${name}`;
  const configMap = await api.core.readNamespacedConfigMap({ namespace: api.namespace, name }).catch((error) => {
    throw new Error(`cannot read the profiles in ${where}: ${reasonOf(error)}`);
  });
  return parseProfiles(own(configMap.data, key), where);
}
