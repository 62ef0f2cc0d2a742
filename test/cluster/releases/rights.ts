import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, parseAllDocuments } from 'yaml';
import { apply, testKubeconfig } from '../../support/kubectl';
import { temporaryFolder } from '../../support/temporary';
import { namespaceOf, type TestApp } from './support';

const rbac = 'rbac.authorization.k8s.io';

/** A kubeconfig that acts as a user who has no rights but those bound to that name. */
export function kubeconfigAs(name: string) {
  const config = parse(readFileSync(testKubeconfig(), 'utf8'));
  for (const { user } of config.users) user.as = name;
  return join(temporaryFolder({ config: JSON.stringify(config) }), 'config');
}

export function bindingOf({ kind, metadata }, user: string) {
  const [roleRef, subject] = [
    { apiGroup: rbac, kind, name: metadata.name },
    { apiGroup: rbac, kind: 'User', name: user },
  ];
  return { apiVersion: `${rbac}/v1`, kind: `${kind}Binding`, metadata, roleRef, subjects: [subject] };
}

/** Makes the app's namespaces, and gives the kubeconfig of a user with some of the manual's Roles in them. */
export function withManualsRights(app: TestApp, names: string[]) {
  const page = readFileSync(join(__dirname, '../../../docs/runner-rights.md'), 'utf8');
  const roles = [...page.matchAll(/^```yaml\n(.*?)^```/gms)]
    .flatMap(([, text]) => parseAllDocuments(text).map((document) => document.toJS()))
    .filter(({ kind, metadata }) => kind === 'Role' && names.includes(metadata.name));
  expect(roles).toHaveLength(names.length);
  for (const { metadata } of roles)
    metadata.namespace = metadata.namespace === 'shop' ? app.namespace : app.stateNamespace;
  apply([namespaceOf(app.namespace), namespaceOf(app.stateNamespace)]);
  apply(roles.flatMap((role) => [role, bindingOf(role, app.namespace)]));
  return kubeconfigAs(app.namespace);
}
