import { Field } from '../../lib';
import { buildCrd } from '../../lib/bundle/crd-definition';

/** A kind whose `v1` has `litres` where `v1beta1` has `size`. */
export function twoVersionCrd(kind = 'Jar', group = 'larder.example.com') {
  const [old, now] = Object.entries({ v1beta1: 'size', v1: 'litres' }).map(([version, amount]) =>
    buildCrd({ group, version, kind, spec: Field.object({ [amount]: Field.integer(), label: Field.string() }) }),
  );
  return {
    ...now,
    spec: { ...now.spec, versions: [{ ...old.spec.versions[0], storage: false }, ...now.spec.versions] },
  };
}

export const allWebhooks = {
  validating: [{ path: '/validate' }],
  mutating: [{ path: '/default', kinds: ['Jar'], operations: ['CREATE'], failurePolicy: 'Ignore' }],
  conversion: true,
} as const;
