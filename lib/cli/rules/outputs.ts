import type { RuleGroup } from './entry';

export const outputs: RuleGroup = {
  title: 'GitOps, Pulumi and exports',
  about: 'These findings say where another tool or format will not do all that the app describes.',
  subject: 'construct',
  rules: {
    'runner-only': {
      severity: 'warning',
      meaning: 'A plan has a part that only `opsynth plan run` carries out.',
      details:
        'Under kubectl, Argo CD, Flux or Pulumi, nothing waits for an approval, and an object that is applied and later deleted or replaced is left out. A delete, a pipe, and a dummy task that waits or fails do not happen. The `update`, `upgrade`, `cleanup` and triggered plans do not run, and nothing guards immutable parameters. Argo CD has no time limit for a wave.',
      why: 'The other tool applies the objects in the order of `deploy` and skips that part, so a safeguard or a step of the install is missing.',
      fix: 'Deploy with `opsynth plan run deploy`, or take that part out of the plan. If a Helm chart needs an install hook that is deleted after it has run, set `keepInstallHooks: true`.',
    },
    'application-name-taken': {
      severity: 'warning',
      meaning: 'A neighbouring folder has an Argo CD Application of the same name.',
      why: 'One Argo CD can hold only one of them, so one environment would replace the other.',
      fix: 'Give each App a `name` of its own. If each environment has its own Argo CD, suppress the warning.',
      suppression: "Call `suppressFindings(app, 'application-name-taken')` on the App.",
    },
    'application-prunes-claims': {
      severity: 'warning',
      meaning: "The claims of a StatefulSet have the App's name in their label `app.kubernetes.io/instance`.",
      why: 'An Argo CD that tracks objects by that label takes the claims for its own, and prunes them.',
      fix: 'Give the App another `name`. If your Argo CD tracks by annotation, suppress the warning.',
    },
    'sync-blocks-revert': {
      severity: 'warning',
      meaning:
        'An automated Argo CD sync waits without limit for a StatefulSet, a DaemonSet or a custom resource, because a step follows it or a Job runs beside it.',
      why: 'Argo CD starts no sync while another is running, so it would never apply the revert of a bad commit.',
      fix: 'Set `controller.sync.timeout.seconds` in the ConfigMap `argocd-cmd-params-cm`, and then suppress the warning.',
      suppression: "Call `suppressFindings(app, 'sync-blocks-revert')` on the App.",
    },
    'sync-wave-replaced': {
      severity: 'warning',
      meaning: 'An object has an Argo CD sync wave of its own, and gets the one from the plan instead.',
      why: 'The order that you wrote in the annotation is not the one that Argo CD will follow.',
      fix: 'Remove the annotation, and state the order with `addDependency` or a plan.',
    },
    'job-runs-again': {
      severity: 'warning',
      meaning: 'A Job in the output for Flux has `spec.ttlSecondsAfterFinished`.',
      why: 'Each time that Kubernetes cleans the finished Job away, Flux applies it again, so it runs over and over.',
      fix: 'Remove `spec.ttlSecondsAfterFinished`.',
    },
    'not-substituted': {
      severity: 'warning',
      meaning:
        '`flux.postBuild` is set, and a variable such as `${region}` stands in an object that also holds a script.',
      why: "Flux would blank the script's own variables, so it is told to pass over the whole object. Your variable stays as it is.",
      fix: 'Give the value in your program, with one `App` for each environment.',
    },
    'not-written': {
      severity: 'warning',
      meaning:
        'A construct has a folder to write, such as a build context or an exported package, but it runs under Pulumi.',
      why: 'Pulumi writes no files, so that folder is missing or out of date.',
      fix: 'Run the same constructs under an `App` to get the folder.',
    },
    'kudo-export': {
      severity: 'warning',
      meaning: 'A bundle has something that a KUDO package cannot hold.',
      details: 'Examples are approvals, time limits, the health of custom kinds, and objects in other namespaces.',
      why: 'The package is written, but under KUDO it behaves differently, in the way that the message says.',
      fix: 'Take that part out of the bundle, or accept the difference and suppress the warning.',
    },
    'olm-export': {
      severity: 'warning',
      meaning: "A bundle has something that OLM's format cannot hold.",
      details:
        "Examples are plans, StatefulSets, Jobs, custom resources, objects of other namespaces, and a webhook's `matchConditions`.",
      why: 'The OLM bundle is written without that part, or works differently, in the way that the message says.',
      fix: 'Ship that part by other means, or accept the difference and suppress the warning.',
    },
  },
};
