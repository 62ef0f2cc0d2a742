import { ansibleHealth, ansibleStatus } from '../ansible/status';
import type { CrdDefinition } from '../bundle/crd-definition';
import { Field } from '../bundle/crd-field';

/** Leaves room for `-server` in a Service's name. */
export const longestName = 56;

export function squashCrd(): CrdDefinition {
  const workload = (description: string): Field =>
    Field.object({ image: Field.string({ description: 'Its image.', pattern: '^\\S+$' }) }, { description });
  return {
    group: 'app.example.com',
    version: 'v1alpha1',
    kind: 'Squash',
    description: "Squash's server, and its client on every node. What is left out takes the operator's default.",
    spec: Field.object({
      server: workload('The server, which takes requests for debuggers.'),
      client: workload('The privileged client, which starts them.'),
      criSocket: Field.string({ description: "The container runtime's socket on each node.", pattern: '^/' }),
    }),
    status: ansibleStatus(),
    health: ansibleHealth,
    rules: [
      {
        rule: `self.metadata.name.matches('^[a-z]([-a-z0-9]{0,${longestName - 2}}[a-z0-9])?$')`,
        message: `the name becomes part of a Service's; use at most ${longestName} lower-case letters, digits and dashes, starting with a letter`,
      },
    ],
    columns: [
      { name: 'Successful', type: 'string', jsonPath: '.status.conditions[?(@.type=="Successful")].status' },
      { name: 'Age', type: 'date', jsonPath: '.metadata.creationTimestamp' },
    ],
  };
}
