import { own } from '../../kubernetes/json';
import type { KubernetesObject } from '../../kubernetes/object';
import type { Problem } from '../../kubernetes/problem';
import { suggestName } from '../../kubernetes/suggest';
import { asSetting, isLabel, mapTexts, type TextField, textsOf } from './texts';

const publicRegistries = [
  'docker.io',
  'quay.io',
  'ghcr.io',
  'gcr.io',
  'registry.k8s.io',
  'public.ecr.aws',
  'mcr.microsoft.com',
];

const wholeReference = /^(?:[\w.-]+(?::\d+)?\/)?[a-z0-9][a-z0-9._/-]*(?::\w[\w.-]*)?(?:@\w+:[0-9a-f]+)?$/;
// A host, a path, and a tag or digest, but not within a URL.
const referenceInText = /(?<![\w./:@-])[\w-]+(?:\.[\w-]+)+(?::\d+)?\/[a-z0-9][a-z0-9._/-]*[:@]\w/g;

/** As a container runtime reads a name: with no host, it is on Docker Hub. */
function splitRegistry(image: string): { registry: string; rest: string } {
  const host = /^(localhost|[^/]*[.:][^/]*)\//.exec(image)?.[1];
  const rest = host === undefined ? image : image.slice(host.length + 1);
  if (host !== undefined && host !== 'docker.io' && host !== 'index.docker.io') return { registry: host, rest };
  return { registry: 'docker.io', rest: rest.includes('/') ? rest : `library/${rest}` };
}

function isContainerImage({ key, path }: TextField): boolean {
  return (
    (key === 'image' && /containers$/i.test(String(path.at(-3)))) || (key === 'reference' && path.at(-2) === 'image')
  );
}

/** Operators take the images of what they run from flags, variables, ConfigMaps and custom resources. */
function isImageSetting(name: string, value: string): boolean {
  if (!/image/i.test(name) || /secret|policy|tag$|version$/i.test(name) || !wholeReference.test(value)) return false;
  const isQualified = /^[^/]+\.[^/]+\/./.test(value);
  return /[:@][^/]*$/.test(value)
    ? /^[^:]*[a-z]/.test(value)
    : isQualified && /image([-_]?name)?$|^related_image/i.test(name);
}

/** The objects with every image pulled from the mirror instead. */
export function mirrorImages(
  objects: readonly KubernetesObject[],
  mirror: string | Readonly<Record<string, string>>,
  problems: Problem[],
): KubernetesObject[] {
  const known = new Set([...publicRegistries, ...(typeof mirror === 'string' ? [] : Object.keys(mirror))]);
  for (const { text } of objects.flatMap(textsOf).filter(isContainerImage)) known.add(splitRegistry(text).registry);
  const used = new Set<string>();
  function mirrored(image: string): string {
    const { registry, rest } = splitRegistry(image);
    used.add(registry);
    const target = (typeof mirror === 'string' ? mirror : own(mirror, registry))?.replace(/\/$/, '');
    return target === undefined || image.startsWith(`${target}/`) ? image : `${target}/${rest}`;
  }

  function mirrorText(field: TextField): string {
    if (isContainerImage(field)) return field.text && mirrored(field.text);
    if (isLabel(field) || field.path.includes('annotations')) return field.text;
    const { name, prefix, value } = asSetting(field);
    if (isImageSetting(name, value)) return prefix + mirrored(value);
    // Elsewhere only a known registry tells an image from a taint such as `example.com/gpu:NoSchedule`.
    return field.text.replace(referenceInText, (found) =>
      known.has(splitRegistry(found).registry) || /image/i.test(name) ? mirrored(found) : found,
    );
  }

  const result = objects.map((object) => (object.kind === 'Secret' ? object : mapTexts(object, mirrorText)));
  for (const registry of typeof mirror === 'string' ? [] : Object.keys(mirror)) {
    if (used.has(registry)) continue;
    problems.push({
      path: ['registryMirror', registry],
      message: `no image comes from there; ${suggestName(registry, used)}`,
    });
  }
  return result;
}
