import type { CrdVersion, CustomResourceDefinition, PrinterColumn, ScaleSubresource } from '../../kubernetes/crd';
import { dnsSubdomain, serviceName } from '../../kubernetes/names';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Schema } from '../../kubernetes/schema';
import { minorOf } from '../../kubernetes/versions';
import { tryFollowFieldPath } from '../custom/rules';
import { tryParseUrl } from '../custom/url';
import type { ObjectReporter } from '../object-reporter';
import { checkConversion, type Conversion } from './conversion';
import { Site } from './site';
import { checkSchema } from './structure';

// A CRD as it was written: of the right types, but any field may be missing.
type Names = Partial<CustomResourceDefinition['spec']['names']>;

interface Version extends Partial<CrdVersion> {
  readonly deprecationWarning?: string;
  readonly selectableFields?: readonly { readonly jsonPath?: string }[];
}

interface Spec {
  readonly group?: string;
  readonly scope?: string;
  readonly names?: Names;
  readonly versions?: readonly Version[];
  readonly conversion?: Conversion;
  readonly preserveUnknownFields?: boolean;
}

const approval = 'api-approved.kubernetes.io';
const maxSelectableFields = 8;
const firstMinorWithSelectableFields = 31;

function checkLabel(name: string | undefined, site: Site): void {
  if (!serviceName.test(name ?? '')) site.refuse('is no valid name', `use ${serviceName.description}`, 'invalid-name');
}

function checkNames(names: Names, site: Site): void {
  site.at('plural').require(names.plural);
  for (const field of ['plural', 'singular'] as const) if (names[field]) checkLabel(names[field], site.at(field));
  for (const field of ['shortNames', 'categories'] as const) {
    names[field]?.forEach((name, index) => checkLabel(name, site.at(field, index)));
  }
  const { kind, listKind } = names;
  if (!site.at('kind').require(kind)) return;
  // The name of the list is made from the kind, and must fit as well.
  for (const [field, name] of [
    ['kind', listKind ? kind : `${kind}List`],
    ['listKind', listKind],
  ] as const) {
    if (name && (!serviceName.test(name.toLowerCase()) || (field === 'kind' && kind.endsWith('-')))) {
      site
        .at(field)
        .refuse('is no valid kind', 'use at most 59 letters and digits, starting with a letter', 'invalid-name');
    }
  }
  if (kind === listKind) site.at('listKind').refuse('is the same as the kind', `use ${kind}List`);
}

function checkGroup({ metadata }: KubernetesObject, group: string, site: Site): void {
  if (!dnsSubdomain.test(group) || !group.includes('.')) {
    site
      .at('spec', 'group')
      .refuse('is no domain', "use a lower-case name with a dot, such as 'example.com'", 'invalid-name');
  }
  const approved = metadata?.annotations?.[approval] ?? '';
  if (/(^|\.)(k8s|kubernetes)\.io$/.test(group) && !approved.startsWith('unapproved') && !tryParseUrl(approved)?.host) {
    const fix = "use a group of your own, or set it to the approval's URL or to a reason that starts with 'unapproved'";
    site.at('metadata', 'annotations', approval).refuse(`the group ${group} belongs to Kubernetes`, fix);
  }
}

function checkColumn({ name, type, format, jsonPath }: Partial<PrinterColumn>, site: Site): void {
  site.at('name').require(name);
  if (site.at('type').require(type))
    site.at('type').requireOneOf(type, ['string', 'integer', 'number', 'boolean', 'date']);
  site
    .at('format')
    .requireOneOf(format || undefined, ['int32', 'int64', 'float', 'double', 'byte', 'date', 'date-time', 'password']);
  if (!jsonPath?.startsWith('.'))
    site.at('jsonPath').refuse('must be a path that starts with a dot', 'write it like .spec.size');
}

function checkScale(scale: Partial<ScaleSubresource>, site: Site): void {
  const check = (field: keyof ScaleSubresource, ...starts: string[]): void => {
    if (starts.some((start) => scale[field]?.startsWith(start))) return;
    site.at(field).refuse(`must be a path under ${starts.join(' or ')}`, `write it like ${starts[0]}replicas`);
  };
  check('specReplicasPath', '.spec.');
  check('statusReplicasPath', '.status.');
  if (scale.labelSelectorPath) check('labelSelectorPath', '.status.', '.spec.');
}

function checkSelectableFields(paths: readonly string[], schema: Schema, site: Site): void {
  if (paths.length > maxSelectableFields)
    site.refuse('has too many fields', `give at most ${maxSelectableFields}`, 'out-of-range');
  paths.forEach((text, index) => {
    const found = text.includes('[') ? undefined : tryFollowFieldPath(text, schema);
    if (paths.indexOf(text) < index) site.at(index, 'jsonPath').refuse('is listed twice', 'remove one');
    else if (!found || found.path[0] === 'metadata' || !/^(string|boolean|integer)$/.test(found.schema.type ?? '')) {
      site
        .at(index, 'jsonPath')
        .refuse('leads to no string, boolean or integer outside metadata', 'write it like .spec.color');
    }
  });
}

function checkVersion(version: Version, site: Site, reporter: ObjectReporter): void {
  const { deprecationWarning: warning, subresources, selectableFields } = version;
  checkLabel(version.name, site.at('name'));
  if (warning !== undefined && !version.deprecated) {
    site.at('deprecationWarning').refuse('is only for a deprecated version', 'set deprecated: true');
  } else if (warning !== undefined && (!/^(?:[^\p{C}\p{Z}]| )+$/u.test(warning) || Buffer.byteLength(warning) > 256)) {
    site.at('deprecationWarning').refuse('is no short line of text', 'use 1 to 256 printable characters');
  }
  version.additionalPrinterColumns?.forEach((column, index) =>
    checkColumn(column, site.at('additionalPrinterColumns', index)),
  );
  if (subresources?.scale) checkScale(subresources.scale, site.at('subresources', 'scale'));
  const [schema, schemaSite] = [version.schema?.openAPIV3Schema, site.at('schema', 'openAPIV3Schema')];
  if (!schemaSite.require(schema, 'add at least type: object and x-kubernetes-preserve-unknown-fields: true')) return;
  checkSchema(schema, subresources?.status !== undefined, schemaSite, reporter);
  if (selectableFields && minorOf(reporter.kubernetesVersion) >= firstMinorWithSelectableFields) {
    checkSelectableFields(
      selectableFields.map((field) => field.jsonPath ?? ''),
      schema,
      site.at('selectableFields'),
    );
  }
}

/** The server's rules for a CustomResourceDefinition that has been decoded. */
export function checkCrd(crd: KubernetesObject, reporter: ObjectReporter): void {
  const top = new Site(reporter);
  const site = top.at('spec');
  if (!site.require(crd.spec)) return;
  const { group, scope, names = {}, versions = [], conversion, preserveUnknownFields } = crd.spec as Spec;
  if (site.at('group').require(group)) checkGroup(crd, group, top);
  if (site.at('scope').require(scope, 'use Namespaced or Cluster'))
    site.at('scope').requireOneOf(scope, ['Namespaced', 'Cluster']);
  checkNames(names, site.at('names'));
  if (group && names.plural && crd.metadata?.name && crd.metadata.name !== `${names.plural}.${group}`) {
    top
      .at('metadata', 'name')
      .refuse("must be the CRD's plural and group", `use '${names.plural}.${group}'`, 'invalid-name');
  }
  if (preserveUnknownFields) {
    site
      .at('preserveUnknownFields')
      .refuse('may only be false', 'put x-kubernetes-preserve-unknown-fields in the schema');
  }
  const stored = versions.filter((version) => version.storage).length;
  if (stored !== 1) site.at('versions').refuse(`has ${stored} storage versions`, 'set storage: true on exactly one');
  const seen = new Set<string | undefined>();
  versions.forEach((version, index) => {
    if (seen.has(version.name)) site.at('versions', index, 'name').refuse('is listed twice', 'remove or rename one');
    seen.add(version.name);
    checkVersion(version, site.at('versions', index), reporter);
  });
  if (conversion) checkConversion(conversion, site.at('conversion'));
}
