import { X509Certificate } from 'node:crypto';
import { formatPath } from '../../kubernetes/field-path';
import { describeObject, type KubernetesObject } from '../../kubernetes/object';
import { listSome, type Problem } from '../../kubernetes/problem';
import { isSharedNamespace } from './home';
import { asSetting, isLabel, type TextField, textsOf } from './texts';

// Fields that name something else, which may well be called what the namespace is.
const namingField =
  /(name|names|account|group|groups|path|key|port|class|container|label|version|versions|resources)$/i;

/** The host names in a PEM certificate; empty for any other text. */
function certificateHosts(pem: string): string {
  if (!pem.includes('-----BEGIN CERTIFICATE-----')) return '';
  try {
    return new X509Certificate(pem).subjectAltName ?? '';
  } catch {
    return '';
  }
}

/** Tells whether a field still refers to the namespace. Many operators share its name, so the word alone is not enough. */
function mentionTest(namespace: string): (field: TextField, text: string, kind: string) => boolean {
  const word = `(?<![\\w./-])${namespace}(?![\\w-]|\\.\\w)`;
  const certain = new RegExp(
    `\\.${namespace}\\.(svc|pod)\\b|(serviceaccounts?:|/namespaces/)${namespace}(?![\\w-])|namespace.{0,40}${word}`,
    'i',
  );
  // Every cluster has these, and they do not move.
  const clusterHosts = /\b(kubernetes\.default|kube-dns\.kube-system)\b/g;
  const bare = new RegExp(`${word}|\\w\\.${namespace}:\\d`);
  return (field, text, kind) => {
    const { path, key } = field;
    if (certain.test(text.replace(clusterHosts, ''))) return true;
    if (!bare.test(text)) return false;
    if (key === 'namespace' && (path[0] === 'subjects' || (path[0] === 'metadata' && path.length === 2))) return false;
    if (/namespace|inject-ca/i.test(asSetting(field).name) || path.includes('namespaceSelector')) return true;
    if (isSharedNamespace(namespace) || isLabel(field)) return false;
    if (path[0] !== 'metadata' && (kind === 'ConfigMap' || kind === 'Secret')) return true;
    const isProgram = key === 'command' && path.at(-1) === 0;
    return !isProgram && !namingField.test(key) && !/image/i.test(asSetting(field).name) && !path.includes('names');
  };
}

/** One warning for each object that still mentions the namespace it has left. Values are never quoted. */
export function findMentions(objects: readonly KubernetesObject[], namespace: string): Problem[] {
  const mentions = mentionTest(namespace);
  return objects.flatMap((object) => {
    const fields: string[] = [];
    let hasCertificate = false;
    for (const field of textsOf(object)) {
      const isEncoded = object.kind === 'Secret' ? field.path[0] === 'data' : field.key === 'caBundle';
      const text = isEncoded ? Buffer.from(field.text, 'base64').toString() : field.text;
      const isCertificate = certificateHosts(text).includes(`.${namespace}.svc`);
      hasCertificate ||= isCertificate;
      if (isCertificate || (text.includes(namespace) && mentions(field, text, object.kind)))
        fields.push(formatPath(field.path));
    }
    if (fields.length === 0) return [];
    const fix = hasCertificate
      ? 'a certificate is valid only for the hosts that it names, so have it made for the new namespace'
      : 'if that means the operator, change it with a patch';
    const message = `${describeObject(object)} still mentions '${namespace}' in ${listSome(fields)}; ${fix}`;
    return [{ path: ['namespace'], rule: 'old-namespace', message }];
  });
}
