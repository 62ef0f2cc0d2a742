import type { RuleGroup } from './entry';

export const imports: RuleGroup = {
  title: 'Imported manifests, charts and packages',
  about: 'These findings come mostly from `OperatorBundle.fromManifests`, `fromHelmChart` and `fromKudoPackage`.',
  subject: 'construct',
  rules: {
    'old-namespace': {
      severity: 'warning',
      meaning: 'An object that was moved to another namespace still mentions the old one.',
      details:
        'For example, the name stands in `WATCH_NAMESPACE`, a Prometheus query, the host of a Service that the manifests do not hold, the encoded data of a Secret, or a certificate for the old hosts.',
      why: 'opsynth rewrites only the mentions that it can be sure of. If this one means the operator, it now points at the wrong place.',
      fix: 'Change the field with a patch, or have the certificate made for the new namespace. If the mention means something else, suppress the warning.',
    },
    'unplaced-operator': {
      severity: 'warning',
      meaning: 'The manifests leave objects without a namespace, but their bindings expect a particular one.',
      why: 'The objects land wherever they are applied. In any other namespace, the operator has no rights.',
      fix: 'Set the `namespace` prop, to the expected namespace or to any other.',
    },
    'helm-hook': {
      severity: 'warning',
      meaning: 'A Helm hook does not run when Helm would run it.',
      details:
        "`fromManifests` leaves out a hook that an install does not run, such as `test` or `pre-delete`. `fromHelmChart` leaves out one that no plan runs, such as `pre-rollback` or `post-rollback`. From cdk8s's own `Helm` or `Include`, such a hook is applied with the rest.",
      why: 'A hook that is left out does not do its work. One that is applied at the wrong time may do harm, such as deleting data.',
      fix: "Use `fromHelmChart`, which runs install, upgrade, delete and test hooks as steps. With cdk8s's `Helm`, pass `--no-hooks`, or give the construct to `fromManifests`.",
    },
    'helm-unstable': {
      severity: 'error',
      meaning: 'A Helm chart renders differently each time, mostly because it makes up a password or a certificate.',
      details:
        'The chart is rendered more than once to find that. A template that prints the time is caught only if the time has changed between the renderings.',
      why: 'Each synth would change the value, and write it into your repository.',
      fix: "Give the chart the name of a Secret that exists, with a value like `existingSecret`. Otherwise, set the field with a patch, leave the object out with `$patch: 'delete'`, or leave the hooks out with the `hooks` prop.",
    },
    'helm-upgrade': {
      severity: 'warning',
      meaning: 'An ordinary object of a Helm chart depends on `.Release.IsUpgrade`.',
      why: 'The bundle always keeps the form of an install, so whatever the chart does differently in an upgrade does not happen.',
      fix: 'Read what the template does in an upgrade. If you need that, set the field with a value or a patch.',
    },
    'kudo-upgraded-api': {
      severity: 'warning',
      meaning:
        'An object of a KUDO package uses an API that Kubernetes has removed, and opsynth has moved it to the current one.',
      why: 'The object that is deployed differs from its template, and the new API may have other defaults.',
      fix: "Review the object in the output, and update the package's template.",
    },
    'kudo-unknown-field': {
      severity: 'warning',
      meaning: 'A template of a KUDO package has a field that its kind lacks.',
      why: 'The field is left out, as it was under KUDO, so it has no effect.',
      fix: "Correct the field's name or indentation in the template, or remove it.",
    },
    'kudo-duplicate-key': {
      severity: 'warning',
      meaning: 'A file of a KUDO package has one key twice in a mapping.',
      why: 'Only the last value counts, so the first has no effect.',
      fix: 'Merge the two entries in the named file, or remove one.',
    },
    'kudo-strategy': {
      severity: 'warning',
      meaning: 'A plan or a phase of a KUDO package has a strategy other than `serial` or `parallel`.',
      why: 'It acts as `parallel`, so parts that were meant to wait for each other start together.',
      fix: 'Write `serial` or `parallel` in `operator.yaml`.',
    },
    'kudo-unordered': {
      severity: 'warning',
      meaning: 'A template of a KUDO package lists a map with `keys` or `values`, and sorts nothing.',
      why: 'The order changes from one synth to the next. So does the object, which can restart its pods.',
      fix: 'Add `sortAlpha`, or use `range` over the map itself, which goes by the order of its keys.',
    },
    'kudo-child-version': {
      severity: 'warning',
      meaning: 'A task asks for one version of a child package, and the folder that was found has another.',
      why: 'The child is installed from that folder all the same, and may not be what its parent expects.',
      fix: 'Name a folder with the right version in the `packages` prop.',
    },
  },
};
