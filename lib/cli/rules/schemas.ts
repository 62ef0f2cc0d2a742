import type { RuleGroup } from './entry';

export const schemas: RuleGroup = {
  title: 'Schemas',
  about:
    'Every object is decoded against the schema of its kind in the target version of Kubernetes. After a mistake the field is set aside, and the rest of the object is still checked.',
  subject: 'object',
  rules: {
    'unknown-field': {
      severity: 'error',
      meaning: 'The kind has no such field in the target version.',
      details:
        'The finding names the nearest field, the level where the field belongs, or the version that brought it. It is a warning where the server drops the field silently, and for a built-in kind if the target is newer than opsynth knows.',
      why: 'A strict apply refuses the object. A lax one drops the field, so your setting has no effect.',
      fix: "Correct the spelling or the indentation. If the field is new, give your cluster's version with `--kubernetes` or `kubernetesVersion`.",
    },
    'wrong-type': {
      severity: 'error',
      meaning: 'A value is of another type than its field, such as a number where text belongs.',
      details:
        'YAML is read as kubectl reads it, so an unquoted `yes`, `no`, `on` or `off` is a boolean, and `1.10` is a number.',
      why: 'The server cannot decode the object, and refuses it.',
      fix: 'Put text in quotes, and write numbers and booleans without them. Check that each item of a list starts with a dash.',
    },
    'unknown-kind': {
      severity: 'error',
      meaning: 'A built-in API group has no such kind, or a CRD does not serve this version.',
      details: 'For a built-in group it is a warning if the target is newer than opsynth knows.',
      why: 'The server has no address for the object, so it cannot be applied.',
      fix: 'Correct `kind` or `apiVersion` as the message says, or set `served: true` on that version in the CRD.',
    },
    'removed-api': {
      severity: 'error',
      meaning: 'The target version of Kubernetes no longer serves this API.',
      why: 'The server has no address for the object, so it cannot be applied.',
      fix: 'Move the object to the replacement that the message names, and check it again, since its fields may have changed too.',
    },
    'deprecated-api': {
      severity: 'warning',
      meaning: 'The CRD marks this version of the resource as deprecated.',
      why: 'The object applies today, but a later release of the operator may stop serving the version.',
      fix: 'Move the resource to a version that the CRD does not mark as deprecated.',
    },
    'no-schema': {
      severity: 'warning',
      meaning: 'opsynth has no schema for the object, so it checked only the metadata.',
      details:
        "Either no CRD defines the kind, the CRD has no schema for this version, or the API is an alpha or beta one that is off by default. A ServiceMonitor or a PrometheusRule needs no CRD while it keeps to the plain fields, as those of opsynth's constructs do. A mistake in one is then a warning, since the cluster's CRD may be of another version. With any further field, such as `relabelings`, it draws this warning.",
      why: 'A mistake in the object goes unseen until you apply it. The kind itself may be misspelt, or missing from the cluster.',
      fix: "Give the CRD to `opsynth validate` with `--crd`, or to `validate()` in `crds`. In a synth, add the CRD to the app, or if it is installed elsewhere, to an `OperatorBundle` with `install: 'without-crds'`.",
    },
    'newer-kubernetes': {
      severity: 'warning',
      meaning: 'The target version of Kubernetes is newer than any that this opsynth knows.',
      details: 'A run gives this warning once, and checks the objects as for the newest known version.',
      why: 'An unknown field or built-in kind is then only a warning, since the newer version may have it. A misspelt one no longer fails the run.',
      fix: 'Update opsynth, or check against the newest version that it knows.',
      suppression:
        "In a program, call `suppressFindings(app, 'newer-kubernetes')`. It is about no object, so an annotation cannot suppress it.",
    },
    'invalid-quantity': {
      severity: 'error',
      meaning: 'An amount such as a memory limit is not a Kubernetes quantity.',
      why: 'The server cannot decode the object, and refuses it.',
      fix: 'Write a number with a suffix that Kubernetes knows, such as `500m`, `512Mi` or `1Gi`. `1GB` and `1 Gi` are not quantities.',
    },
    'invalid-base64': {
      severity: 'error',
      meaning: "A field that holds bytes, such as a value in a Secret's `data`, is not base64.",
      why: 'The server cannot decode the object, and refuses it.',
      fix: "Encode the value, or put plain text in a Secret's `stringData`.",
    },
    'invalid-format': {
      severity: 'error',
      meaning:
        "A text is not in the form that its field needs, such as a time, or breaks a CRD's `format` or `pattern`.",
      why: 'The server refuses the object.',
      fix: 'Write the value in the form that the message names.',
    },
    'duplicate-list-key': {
      severity: 'error',
      meaning: 'Two items of a list have the same key, such as two `env` entries of one name.',
      why: 'Server-side apply tells items apart by their keys, so it refuses the object.',
      fix: 'Remove one of the items, or give it another key.',
    },
    'missing-list-key': {
      severity: 'error',
      meaning: 'An item of a list lacks the field that identifies it, such as the `name` of a container.',
      why: 'Server-side apply tells items apart by their keys, so it refuses the object.',
      fix: 'Add the field that the message names. In YAML, look for a stray dash that has split one item in two.',
    },
    'null-value': {
      severity: 'warning',
      meaning: 'A map or a list holds a null.',
      details:
        'It is an error in a list with keys. A null field of a built-in kind counts as absent. In a custom resource it is an error, unless the field is `nullable` or has a default.',
      why: 'The server stores `""`, `0` or `{}` in its place, which is seldom what was meant.',
      fix: 'Give a value, or remove the entry. In a template, look for a variable that is not set.',
    },
    'integer-overflow': {
      severity: 'warning',
      meaning: 'A number is too wide for its field.',
      why: 'Server-side apply wraps the number around and stores another one. Where the server refuses it instead, the finding is an error.',
      fix: "Use a number within the field's range, and check its unit.",
    },
    'server-owned-field': {
      severity: 'error',
      meaning: 'The object has `metadata.managedFields`, as one that was exported from a cluster may.',
      why: 'Server-side apply refuses an object that sets this field.',
      fix: 'Remove `metadata.managedFields`.',
    },
  },
};
