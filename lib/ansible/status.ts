import type { Health } from '../plan/health-check';
import { Field } from '../bundle/crd-field';

/** The playbook ran to its end. `Failure` is no failure for good, since the operator tries again. */
export const ansibleHealth: Health = { ready: [{ condition: 'Successful' }] };

/** The status that the Ansible operator writes. Its conditions are not Kubernetes' own type: a reason may be empty. */
export function ansibleStatus(): Field {
  const condition = Field.object({
    type: Field.string({ description: 'Running, Successful or Failure.' }),
    status: Field.string(),
    reason: Field.string(),
    message: Field.string(),
    lastTransitionTime: Field.string({ nullable: true }),
    ansibleResult: Field.object({}, { description: 'Counts of tasks.', 'x-kubernetes-preserve-unknown-fields': true }),
  });
  return Field.object(
    { conditions: Field.list(condition) },
    { description: "The outcome of the playbook's last run." },
  );
}
