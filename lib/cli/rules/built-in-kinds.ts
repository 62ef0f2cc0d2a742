import type { RuleGroup } from './entry';

const refused = 'The server refuses the object, so a deploy would stop part of the way through.';

export const refusedFields: RuleGroup = {
  title: 'Fields that the server refuses',
  about:
    "Most of what Kubernetes refuses is decided in the API server's code, not in its schemas. These rules reproduce that for a new object, with the default feature gates and admission plugins.",
  subject: 'object',
  rules: {
    'required-field': {
      severity: 'error',
      meaning: 'A field that must be set is missing or empty.',
      details:
        'For example, a container has no image, a TLS Secret has no `tls.key`, or a custom resource lacks a field that its CRD lists as `required`.',
      why: refused,
      fix: 'Add the field that the finding names. If it seems to be there, check its indentation.',
    },
    'forbidden-field': {
      severity: 'error',
      meaning: 'A field is set where it is not allowed.',
      details:
        'For example, a ClusterIP Service has a `nodePort`, or an init container that is no sidecar has a probe.',
      why: refused,
      fix: 'Remove the field, or change the setting that rules it out.',
    },
    'conflicting-fields': {
      severity: 'error',
      meaning: 'Two fields are set that exclude each other.',
      details:
        'For example, a variable has both `value` and `valueFrom`, or a budget has both `minAvailable` and `maxUnavailable`.',
      why: refused,
      fix: 'Keep one of the fields. If a patch added the second, have the patch remove the first.',
    },
    'unsupported-value': {
      severity: 'error',
      meaning: 'A value is not one of those that its field allows.',
      details:
        "For example, `imagePullPolicy` is `always` in lower case, a Job's pods restart `Always`, or a value is not in a CRD's `enum`.",
      why: refused,
      fix: 'Use one of the values that the message lists, with the same capitals.',
    },
    'invalid-value': {
      severity: 'error',
      meaning: 'A value has the right type, but breaks a rule of its field.',
      details: "For example, a webhook's URL is not https, or `maxSurge` is `'1'` in quotes.",
      why: refused,
      fix: 'Change the value as the end of the message says.',
    },
    'invalid-name': {
      severity: 'error',
      meaning: 'A name is too long, or has characters that are not allowed there.',
      details: "For example, a port's name has 16 characters, or a CronJob's has 53.",
      why: refused,
      fix: 'Choose a name in the form that the message gives. Most names take lower-case letters, digits and `-`, and start and end with a letter or a digit.',
    },
    'invalid-label': {
      severity: 'error',
      meaning: "A label's key or value is malformed.",
      details: "For example, a label's value holds an image digest.",
      why: refused,
      fix: 'Keep a value to 63 letters, digits, `-`, `_` and `.`, with a letter or a digit at each end. Put other text in an annotation.',
    },
    'invalid-annotation': {
      severity: 'error',
      meaning: "An annotation's key is malformed, or Kubernetes reads the annotation and cannot use its value.",
      details: "For example, a key has a space, or a pod's deletion cost is no number.",
      why: refused,
      fix: 'Write the key as a name with an optional prefix, such as `example.com/owner`, or correct the value as the message says.',
    },
    'invalid-selector': {
      severity: 'error',
      meaning: 'A selector of labels or nodes is malformed.',
      details: "For example, a Deployment's selector is empty, or the operator `Gt` has two values.",
      why: refused,
      fix: 'Give the selector at least one label, and give each operator the number of values that it takes.',
    },
    'invalid-address': {
      severity: 'error',
      meaning: 'An IP address or a range is malformed, or is not allowed there.',
      details: 'For example, an `except` range lies outside its `cidr`.',
      why: refused,
      fix: 'Write an address such as `10.0.0.1` or a range such as `10.0.0.0/8`, within the bounds that the message gives.',
    },
    'invalid-path': {
      severity: 'error',
      meaning: 'A file path or a URL path is not allowed in its field.',
      details: 'For example, a `subPath` steps up with `..`.',
      why: refused,
      fix: 'Make the path relative or absolute as the message says, and leave out any `..`.',
    },
    'invalid-probe': {
      severity: 'error',
      meaning: 'A probe or a lifecycle hook is malformed.',
      details: 'For example, it has two handlers.',
      why: refused,
      fix: 'Give it exactly one handler, such as `exec` or `httpGet`, and correct any field that the message names.',
    },
    'invalid-resources': {
      severity: 'error',
      meaning: 'Requests and limits do not fit together, or ask for an amount that cannot be given.',
      details: 'For example, a request is above its limit, or a container asks for half a GPU.',
      why: refused,
      fix: 'Keep each request at or below its limit. Ask for devices in whole numbers, with the request equal to the limit.',
    },
    'invalid-schedule': {
      severity: 'error',
      meaning: "A CronJob's schedule or time zone cannot be read.",
      details: 'For example, a schedule has six fields, or a time zone is unknown.',
      why: refused,
      fix: 'Write five fields, such as `0 3 * * *`, and name a zone such as `Europe/Berlin` in `timeZone`.',
    },
    'out-of-range': {
      severity: 'error',
      meaning: 'A number or a size is outside the bounds of its field.',
      details:
        "For example, `defaultMode: 644` is read as a decimal number, which is too large for a mode. The bounds in a CRD's schema count too.",
      why: refused,
      fix: "Use a value within the bounds that the message gives. Write a file's mode as `0644` in YAML, and as `0o644` in TypeScript.",
    },
    'duplicate-value': {
      severity: 'error',
      meaning: 'A value that must be unique stands twice.',
      details: 'For example, two containers take one `hostPort`.',
      why: refused,
      fix: 'Change or remove one of the two.',
    },
    'too-large': {
      severity: 'error',
      meaning: 'An object, a text or a list is larger than Kubernetes allows.',
      details: 'For example, a ConfigMap holds over 1 MiB, or a pod lists four name servers.',
      why: refused,
      fix: 'Bring it under the limit in the message. Split large data among several objects, or put it in an image or on a volume.',
    },
    'unknown-reference': {
      severity: 'error',
      meaning: 'One part of an object names another part that the object does not have.',
      details: 'For example, a mount names no volume of its pod.',
      why: refused,
      fix: 'Correct the name, or add the part that it refers to.',
    },
    'selector-mismatch': {
      severity: 'error',
      meaning: "A workload's selector does not pick the pods of its own template.",
      why: refused,
      fix: "Add the selector's labels to `spec.template.metadata.labels`. Prefer that to changing the selector, which is fixed once the workload exists.",
    },
    'disabled-feature': {
      severity: 'error',
      meaning: 'The object uses a feature whose gate is off by default in the target version.',
      details: 'For example, a container has a `sleep` hook on Kubernetes 1.29.',
      why: 'The server refuses the object, unless your cluster has turned the gate on.',
      fix: "Give your cluster's real version with `--kubernetes` or `kubernetesVersion`, or do without the feature. If the gate is on in your cluster, suppress the finding.",
    },
  },
};

export const lateFailures: RuleGroup = {
  title: 'Late failures',
  about: 'The server accepts these objects, and then refuses what a controller makes from them.',
  subject: 'object',
  rules: {
    'late-pod': {
      severity: 'error',
      meaning: 'A workload applies, but the server will refuse the pods that are made from it.',
      details:
        "For example, a StatefulSet's name has over 52 characters, a template's image ends in a space, a template sets `priority`, or two containers on the host's network declare one port. A StatefulSet's name must leave room for a hash of up to 10 characters. A name of 53 works whenever the hash happens to be shorter, and then fails at a later change of the template, so it is an error.",
      why: 'The apply reports success, but no new pod starts, and the reason shows only in events.',
      fix: "Correct the pod template, or shorten the workload's name, as the message says.",
    },
    'late-job': {
      severity: 'error',
      meaning: 'A CronJob applies, but the server will refuse the Jobs that are made from it.',
      details: 'For example, its `jobTemplate` has an invalid label, or an indexed CronJob has a dot in its name.',
      why: 'Nothing seems wrong until the schedule is due, and then no Job runs.',
      fix: "Correct `jobTemplate` or the CronJob's name as the message says.",
    },
    'late-claim': {
      severity: 'error',
      meaning: 'An object applies, but the server will refuse the claims that are made from its template.',
      details: 'For example, a claim template has an invalid label.',
      why: 'The pods never get their volumes, so they never start.',
      fix: "Correct the claim template as the message says, before the first deploy: a StatefulSet's claim templates cannot change later.",
    },
  },
};

export const doubtfulFields: RuleGroup = {
  title: 'Fields that may not work',
  about: 'These objects may apply, but are unlikely to do what they say.',
  subject: 'object',
  rules: {
    'dropped-field': {
      severity: 'warning',
      meaning: 'The server silently drops this field, mostly because its feature gate is off in the target version.',
      why: 'The object applies, but the setting has no effect.',
      fix: "Give your cluster's real version with `--kubernetes` or `kubernetesVersion`, or remove the field. If the gate is on in your cluster, suppress the warning.",
    },
    'server-field': {
      severity: 'warning',
      meaning: '`metadata.uid` or `metadata.resourceVersion` is set, as in an object that was exported from a cluster.',
      why: 'The object then applies only over the very object that it was exported from.',
      fix: 'Remove both fields.',
    },
    'never-stored': {
      severity: 'warning',
      meaning: 'The object is of a kind that the server does not store.',
      details: 'These are the reviews, such as TokenReview, and Binding and ComponentStatus.',
      why: 'Such an object cannot be applied.',
      fix: 'Take it out of the manifests. If you need its answer, send it with `kubectl create`.',
    },
    'node-port-range': {
      severity: 'warning',
      meaning: 'A node port is outside the default range of 30000 to 32767.',
      why: 'The server refuses the Service, unless your cluster has another range.',
      fix: 'Choose a port in that range, or remove `nodePort` to have one chosen. If your cluster has another range, suppress the warning.',
    },
    'undeclared-port': {
      severity: 'warning',
      meaning: 'A probe names a port that its container does not declare.',
      why: 'The probe never passes, so the pod never becomes ready, or is restarted again and again.',
      fix: "Add a port of that name to the container's `ports`, or give the probe the port's number.",
    },
    'too-large-for-client-side-apply': {
      severity: 'warning',
      meaning: 'The object does not fit in the 256 KiB annotation in which client-side apply keeps a copy of it.',
      details: 'The rule is silent if the object asks Argo CD for server-side apply.',
      why: 'A plain `kubectl apply` fails on this object.',
      fix: 'Apply it with `kubectl apply --server-side` or `opsynth plan run`. For Argo CD, add the sync option `ServerSideApply=true`.',
    },
  },
};
