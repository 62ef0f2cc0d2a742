import type { Container, ISecret, Volume } from 'cdk8s-plus-28';
import { Construct } from 'constructs';
import type { Container as PlainContainer, PodSpec } from '../kubernetes/types';

type PodParts = Required<Pick<PlainContainer, 'env' | 'volumeMounts'> & Pick<PodSpec, 'volumes'>>;

/** cdk8s-plus wants a construct for each reference, and refuses two volumes of one name in a pod. */
function child<T>(scope: Construct, id: string, make: (scope: Construct, id: string) => T): T {
  const references = scope.node.tryFindChild('References') ?? new Construct(scope, 'References');
  return (references.node.tryFindChild(id) as T | undefined) ?? make(references, id);
}

export function addToPlusContainer(store: Construct, client: PodParts, container: Container): void {
  // It is slow to load, and only a program that has loaded it gets here.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const plus = require('cdk8s-plus-28') as typeof import('cdk8s-plus-28');
  const secretOf = (name = ''): ISecret =>
    child(store, `Secret.${name}`, (scope, id) => plus.Secret.fromSecretName(scope, id, name));
  for (const { name, value = '', valueFrom } of client.env) {
    const source = valueFrom?.secretKeyRef;
    const variable = source
      ? plus.EnvValue.fromSecretValue({ secret: secretOf(source.name), key: source.key })
      : plus.EnvValue.fromValue(value);
    container.env.addVariable(name, variable);
  }
  for (const { name, mountPath } of client.volumeMounts) {
    const { secretName, items = [] } = client.volumes.find((each) => each.name === name)?.secret ?? {};
    const options = { name, items: Object.fromEntries(items.map(({ key, path }) => [key, { path }])) };
    const volume = child<Volume>(store, `Volume.${name}`, (scope, id) =>
      plus.Volume.fromSecret(scope, id, secretOf(secretName), options),
    );
    container.mount(mountPath, volume, { readOnly: true });
  }
}
