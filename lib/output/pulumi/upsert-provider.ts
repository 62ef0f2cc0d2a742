import * as kubernetes from '@pulumi/kubernetes';
import * as pulumi from '@pulumi/pulumi';

const prefix = /^kubernetes:(config:)?/;

/** The default provider refuses to create an object that a destroy has left. This is the same one, but for that. */
export function upsertProvider(name: string, parent: pulumi.Resource): kubernetes.Provider {
  const settings = Object.entries(pulumi.runtime.allConfig())
    .filter(([key]) => prefix.test(key))
    .map(([key, text]) => {
      const setting = key.replace(prefix, '');
      // The class turns flags and nested settings back into JSON.
      const value: unknown = /^(enable|suppress|skip|delete|strict|upsert|always)|Settings$/.test(setting)
        ? JSON.parse(text)
        : text;
      return [setting, setting === 'kubeconfig' ? pulumi.secret(value) : value];
    });
  return new kubernetes.Provider(
    name,
    { ...(Object.fromEntries(settings) as kubernetes.ProviderArgs), upsertExistingObjects: true },
    { parent },
  );
}
