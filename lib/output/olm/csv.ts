import valid from 'semver/functions/valid';
import { type CustomResourceDefinition, definedGroupKind } from '../../kubernetes/crd';
import type { JsonRecord } from '../../kubernetes/json';
import { dnsSubdomain, labelValue } from '../../kubernetes/names';
import { describeObject, groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { listSome } from '../../kubernetes/problem';
import type { BundleExport } from '../bundle-export';
import { lowestKubernetesVersion } from '../lowest-version';
import type { Contents } from './contents';
import { withoutNamespace } from './extras';
import { installModes, installOf } from './install';
import type { OlmExportOptions } from './options';
import { takePermissions } from './permissions';
import { takeWebhooks } from './webhooks';

function identify({ bundle, version: given, fail }: BundleExport): { name: string; version: string } {
  const version = given?.replace(/^v/, '') ?? '';
  const name = `${bundle.name}.v${version.replace('+', '-').toLowerCase()}`;
  if (valid(version) === null || !/^\d\S*$/.test(version)) {
    fail({
      path: ['version'],
      value: given,
      message: "an OLM bundle needs a version of three numbers, such as '1.0.0'; give one",
    });
  } else if (!labelValue.test(name) || !dnsSubdomain.test(name)) {
    fail({
      path: ['version'],
      value: given,
      message: `OLM uses '${name}' as a label, of at most 63 characters; shorten the name or the version`,
    });
  }
  return { name, version };
}

/** OLM installs no custom resources. It shows them as examples, if they are of the operator's own kinds. */
function takeExamples(
  contents: Contents,
  crds: readonly CustomResourceDefinition[],
  { declaration, warn }: BundleExport,
): KubernetesObject[] {
  const kinds = crds.map(definedGroupKind);
  const deployed = contents.ofKind(...kinds);
  contents.take(...deployed);
  if (deployed.length > 0)
    warn(`OLM installs no custom resources, so ${listSome(deployed.map(describeObject))} will not be created`);
  const foreign = declaration.examples.filter((example) => !kinds.includes(groupKindOf(example)));
  if (foreign.length > 0)
    warn(`alm-examples holds only the operator's own kinds, so not ${listSome(foreign.map(describeObject))}`);
  return (declaration.examples.length > 0 ? declaration.examples : deployed)
    .filter((example) => !foreign.includes(example))
    .map(withoutNamespace);
}

/** OLM's validator wants every version of a CRD listed. */
function ownedOf({ metadata, spec: { names, versions } }: CustomResourceDefinition): JsonRecord[] {
  return versions.map(({ name: version, schema }) => ({
    name: metadata.name,
    version,
    kind: names.kind,
    displayName: names.kind,
    description: (schema?.openAPIV3Schema as JsonRecord | undefined)?.description,
  }));
}

function maintainersOf({ bundle, warn }: BundleExport): JsonRecord[] | undefined {
  const { maintainers = [] } = bundle.metadata;
  const unreachable = maintainers.filter(({ name, email }) => !name || !email).map(({ name }) => name);
  if (unreachable.length > 0)
    warn(`OLM's catalogues list only maintainers with an email, so not ${listSome(unreachable)}`);
  const listed = maintainers.filter(({ name, email }) => name && email).map(({ name, email }) => ({ name, email }));
  return listed.length > 0 ? listed : undefined;
}

/** The ClusterServiceVersion, which takes the Deployments, their rights, the webhooks and the samples. */
export function csvOf(
  contents: Contents,
  crds: readonly CustomResourceDefinition[],
  job: BundleExport,
  options: OlmExportOptions,
): KubernetesObject {
  const { description, maintainers, url } = job.bundle.metadata;
  const { name, version } = identify(job);
  if (options.replaces === name)
    job.fail({ path: ['replaces'], value: name, message: 'this is its own name; name the version before this one' });
  const { deployments, modes: possible } = installOf(contents, job);
  const webhooks = takeWebhooks(contents, crds, job);
  const converts = webhooks.some(({ type }) => type === 'ConversionWebhook');
  const modes = options.installModes ?? (converts ? ['AllNamespaces'] : possible);
  if (converts && modes.some((mode) => mode !== 'AllNamespaces')) {
    job.fail({
      path: ['installModes'],
      message: "OLM allows a conversion webhook only with ['AllNamespaces']; use that",
    });
  }
  const examples = JSON.stringify(takeExamples(contents, crds, job), undefined, 2);
  return {
    apiVersion: 'operators.coreos.com/v1alpha1',
    kind: 'ClusterServiceVersion',
    metadata: { name, annotations: { 'alm-examples': examples, capabilities: 'Basic Install' } },
    spec: {
      displayName: options.displayName ?? job.bundle.name,
      description,
      version,
      replaces: options.replaces,
      minKubeVersion: lowestKubernetesVersion(job),
      provider: { name: options.provider ?? (maintainers?.[0]?.name || job.bundle.name) },
      maintainers: maintainersOf(job),
      links: url === undefined ? undefined : [{ name: 'Home page', url }],
      installModes: installModes.map((type) => ({ type, supported: modes.includes(type) })),
      customresourcedefinitions: { owned: crds.flatMap(ownedOf) },
      install: { strategy: 'deployment', spec: { deployments, ...takePermissions(contents, job) } },
      webhookdefinitions: webhooks.length > 0 ? webhooks : undefined,
    },
  };
}
