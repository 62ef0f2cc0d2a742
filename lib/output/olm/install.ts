import type { JsonRecord } from '../../kubernetes/json';
import type { Deployment, EnvVar } from '../../kubernetes/types';
import type { BundleExport } from '../bundle-export';
import type { Contents } from './contents';

export const installModes = ['OwnNamespace', 'SingleNamespace', 'MultiNamespace', 'AllNamespaces'] as const;

export type InstallMode = (typeof installModes)[number];

const targetNamespaces = { fieldRef: { fieldPath: "metadata.annotations['olm.targetNamespaces']" } };

const watchVariables = ({ spec }: Deployment): EnvVar[] =>
  (spec?.template.spec?.containers ?? [])
    .flatMap(({ env = [] }) => env)
    .filter(({ name }) => /^WATCH_NAMESPACES?$/.test(name));

/** Has the usual variable for the watched namespaces take them from OLM. True if the Deployment has that variable. */
function followOperatorGroup(deployment: Deployment, watched: string): boolean {
  const variables = watchVariables(deployment).filter(({ value = '', valueFrom }) => !valueFrom && value === watched);
  for (const variable of variables) Object.assign(variable, { value: undefined, valueFrom: targetNamespaces });
  return variables.length > 0;
}

/** The CSV's Deployments, and the install modes in which they watch what OLM gives them rights in. */
export function installOf(
  contents: Contents,
  { construct: { watchNamespaces: watched }, warn }: BundleExport,
): { deployments: JsonRecord[]; modes: readonly InstallMode[] } {
  const follows =
    contents.deployments.filter((each) => followOperatorGroup(each, watched === 'all' ? '' : watched.join(',')))
      .length > 0;
  const deployments = contents.deployments.map(({ metadata, spec }) => ({
    name: metadata?.name,
    label: metadata?.labels,
    spec,
  }));
  if (deployments.length === 0) warn('the bundle has no Deployment, so OLM has no operator to run');
  if (follows) return { deployments, modes: installModes };
  const isOwn = ({ valueFrom }: EnvVar): boolean => valueFrom?.fieldRef?.fieldPath === 'metadata.namespace';
  if (contents.deployments.flatMap(watchVariables).some(isOwn)) return { deployments, modes: ['OwnNamespace'] };
  if (watched === 'all') return { deployments, modes: ['AllNamespaces'] };
  warn(
    `the operator watches ${watched.join(', ')} whatever OLM's OperatorGroup says, so that must name the same namespaces`,
  );
  const single = watched[0] === contents.namespace ? 'OwnNamespace' : 'SingleNamespace';
  const own = watched.includes(contents.namespace) ? (['OwnNamespace'] as const) : [];
  return { deployments, modes: new Set(watched).size > 1 ? [...own, 'MultiNamespace'] : [single] };
}
