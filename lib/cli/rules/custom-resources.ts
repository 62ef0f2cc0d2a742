import type { RuleGroup } from './entry';

export const customResources: RuleGroup = {
  title: 'CRDs and custom resources',
  about:
    'A CRD is checked as the server checks it, and each custom resource is checked against its CRD, after the defaults are filled in.',
  subject: 'object',
  rules: {
    'cel-rule': {
      severity: 'error',
      meaning: "A CEL rule of the resource's CRD is false, or fails as it runs.",
      details: 'Rules that use `oldSelf` do not run, as on create, unless they set `optionalOldSelf`.',
      why: 'The server runs the same rule, and refuses the resource.',
      fix: "Change the resource as the message says. That text comes from the CRD's `x-kubernetes-validations`.",
    },
    'cel-not-evaluated': {
      severity: 'warning',
      meaning: "opsynth cannot evaluate one of the CRD's CEL rules.",
      details: "For example, the rule's `format()` prints a map, or uses `%e`.",
      why: 'The server will run the rule, and may refuse the resource.',
      fix: 'Check the resource with `kubectl apply --server-side --dry-run=server`, and then suppress the warning.',
    },
    'schema-choice': {
      severity: 'error',
      meaning: "A value does not satisfy the `allOf`, `anyOf`, `oneOf` or `not` of its CRD's schema.",
      why: 'The server refuses the resource.',
      fix: 'Make the value fit the alternatives in the CRD. For `oneOf` it must fit exactly one, which mostly means setting just one of several fields.',
    },
    'embedded-pod': {
      severity: 'warning',
      meaning: 'A part of a pod inside a custom resource breaks a rule for pods.',
      details:
        'For example, a container has two probe handlers, or requests more memory than its limit. In a resource of a class that `opsynth import` wrote, it is an error.',
      why: "The server accepts the resource. It then refuses the operator's pods, and the reason shows only in the operator's log.",
      fix: 'Correct the field as you would in a pod. If the operator gives the field another meaning, suppress the finding.',
    },
    'incomplete-pod': {
      severity: 'warning',
      meaning: 'A part of a pod inside a custom resource works only if the operator adds something to it.',
      details: 'For example, a mount names a volume that the resource does not have.',
      why: 'If the operator does not add it, the server refuses the pods.',
      fix: 'Add what is missing. If you know that the operator adds it, suppress the warning.',
    },
    'invalid-crd': {
      severity: 'error',
      meaning: "A CRD breaks one of the server's rules for its names, its versions or its schema.",
      why: 'The server refuses the CRD, so none of its resources can be applied.',
      fix: 'Change the field of the CRD as the end of the message says.',
    },
    'not-structural': {
      severity: 'error',
      meaning: "A CRD's schema is not structural.",
      details:
        'A structural schema gives each field a type, and declares its fields outside `allOf`, `anyOf`, `oneOf` and `not`.',
      why: 'The server needs such a schema to prune and default resources, so it refuses the CRD.',
      fix: 'Give each field a `type`, or mark it with `x-kubernetes-preserve-unknown-fields` or `x-kubernetes-int-or-string`.',
    },
    'invalid-cel': {
      severity: 'error',
      meaning:
        'A CEL rule in a CRD cannot be parsed, has the wrong types, or uses a library that the target version lacks.',
      why: 'The server compiles the rule when the CRD is applied, and refuses the CRD.',
      fix: "Correct the expression as the message says. A CRD's rule must give a boolean, and may use only the fields of its schema.",
    },
    'cel-cost': {
      severity: 'error',
      meaning: "The estimated cost of a CEL rule in a CRD, or of all its rules together, is over the server's limit.",
      details:
        "Where the server's versions differ, or a size is not known, opsynth takes the lower figure. So this error is certain, but a rule can pass here and still be too costly for the server.",
      why: 'The server makes the same estimate from the largest values that the schema allows, and refuses the CRD.',
      fix: 'Set `maxItems`, `maxProperties` and `maxLength` on the lists, maps and texts that the rule reads, and on the lists above it. Avoid a loop inside a loop.',
    },
  },
};
