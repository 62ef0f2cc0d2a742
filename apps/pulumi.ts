import { Config } from '@pulumi/pulumi';
import { ChartComponent } from 'opsynth/pulumi';
import { examples } from './examples';

// `pulumi config set examples valkey-cluster,plans` deploys only those.
const chosen = new Config().get('examples')?.split(',') ?? examples.map(({ name }) => name);

export const connections = Object.fromEntries(
  chosen.map((name) => {
    const example = examples.find((each) => each.name === name.trim());
    if (!example) throw new Error(`examples has '${name}'; use any of ${examples.map((each) => each.name).join(', ')}`);
    const component = new ChartComponent(example.name, { namespace: example.name, define: example.define });
    return [example.name, component.connections];
  }),
);
