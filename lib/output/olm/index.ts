import { gzipSync } from 'node:zlib';
import type { Files } from '../../construct/owned-files';
import type { OperatorBundle } from '../../import/operator-bundle';
import { isCrd } from '../../kubernetes/crd';
import { copyJson } from '../../kubernetes/json';
import { uniqueNames } from '../../plan/derive';
import { isWithin } from '../../plan/program';
import { formatYaml } from '../../yaml/write';
import { addExport, type BundleExport } from '../bundle-export';
import { withoutInjection } from './certificates';
import { Contents } from './contents';
import { csvOf } from './csv';
import { reportPlans, takeExtras } from './extras';
import { type OlmExportOptions, olmFields } from './options';

export type { OlmExportOptions };

// OLM unpacks a bundle into one ConfigMap.
const maxCompressedBytes = 1024 * 1024;

function annotationsOf(name: string, { channels = ['stable'] }: OlmExportOptions): [string, string][] {
  const values = {
    mediatype: 'registry+v1',
    manifests: 'manifests/',
    metadata: 'metadata/',
    package: name,
    channels: channels.join(','),
    'channel.default': channels[0] ?? '',
  };
  return Object.entries(values).map(([key, value]) => [`operators.operatorframework.io.bundle.${key}.v1`, value]);
}

function bundleFiles(job: BundleExport, options: OlmExportOptions): Files {
  const { synthesis, bundle, declaration } = job;
  const deployed = synthesis.steps
    .flatMap((step) => step.resources)
    .filter(({ id }) => isWithin(id, bundle.id))
    .map(({ object }) => (isCrd(object) ? object : copyJson(object)));
  // A CSV brings the CRDs that it owns, even where this app leaves them to another install.
  const byName = new Map([...declaration.crds, ...deployed.filter(isCrd)].map((crd) => [crd.metadata.name, crd]));
  const crds = [...byName.values()];
  const contents = new Contents(deployed, bundle.namespace);
  contents.take(...deployed.filter(isCrd));
  const objects = [csvOf(contents, crds, job, options), ...crds.map(withoutInjection), ...takeExtras(contents, job)];
  reportPlans(job);

  const fileName = uniqueNames();
  const manifests = objects.map((object, index) => {
    const name = (index === 0 ? bundle.name : (object.metadata?.name ?? '')).slice(0, 150).replace(/[^\w.-]+/g, '-');
    return [
      `manifests/${fileName(`${name}.${object.kind}`.toLowerCase())}.yaml`,
      formatYaml(copyJson(object)),
    ] as const;
  });
  if (manifests.reduce((sum, [, text]) => sum + gzipSync(text).length, 0) > maxCompressedBytes) {
    job.warn(
      'the manifests take more than 1 MiB when compressed, which OLM refuses; shorten the descriptions in the CRDs',
    );
  }
  const annotations = annotationsOf(bundle.name, options);
  const dockerfile = [
    'FROM scratch',
    ...annotations.map(([key, value]) => `LABEL ${key}=${value}`),
    'COPY manifests /manifests/',
    'COPY metadata /metadata/',
  ];
  return new Map([
    ...manifests,
    ['metadata/annotations.yaml', formatYaml({ annotations: Object.fromEntries(annotations) })],
    ['bundle.Dockerfile', `${dockerfile.join('\n')}\n`],
  ]);
}

/**
 * Has the App write the bundle in OLM's registry+v1 format too, and warn of what that format cannot hold.
 *
 * The folder gets `manifests/`, `metadata/annotations.yaml` and `bundle.Dockerfile`. Deployments, their accounts and
 * roles, webhooks and examples go into the ClusterServiceVersion. CRDs and the other kinds that OLM allows become
 * files. Rules keep their scope, so export a bundle with a list in `watchNamespaces` to get rights that OLM confines to
 * the OperatorGroup. A conversion webhook allows only the mode `AllNamespaces`.
 *
 * - Namespaces, StatefulSets, DaemonSets, Jobs, APIServices, custom resources and objects of other namespaces are left
 *   out.
 * - Plans are left out, and parameters keep the values that they have.
 * - A webhook loses its `matchConditions`, and a `namespaceSelector` other than that for the watched namespaces.
 * - OLM makes the webhooks' certificate, and always mounts it at `/tmp/k8s-webhook-server/serving-certs`.
 * - An account that OLM makes loses its annotations and pull secrets.
 * - A binding to a role from outside the bundle, or a text that names the namespace, works only in that namespace.
 * - A webhook's name that is repeated gets a number, since OLM wants each to be unique.
 * - OLM refuses a webhook whose rules cover all groups, `operators.coreos.com` or all of
 *   `admissionregistration.k8s.io`.
 * - OLM refuses manifests of more than 1 MiB when compressed.
 */
export function exportOlmBundle(bundle: OperatorBundle, options: OlmExportOptions): void {
  addExport(bundle, options, {
    caller: 'exportOlmBundle',
    rule: 'olm-export',
    fields: olmFields,
    files: bundleFiles,
  });
}
