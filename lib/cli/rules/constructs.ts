import type { RuleGroup } from './entry';

export const constructs: RuleGroup = {
  title: 'Props and plans',
  about:
    "A synth checks each construct's props and plans, and reports all mistakes together under the path of the construct.",
  subject: 'construct',
  rules: {
    'invalid-prop': {
      severity: 'error',
      meaning:
        'A construct has a prop that it does not know, lacks one that it needs, or has a value that it cannot use.',
      details: 'The finding names the construct, the prop and, unless it may be a secret, the value.',
      why: 'The construct cannot make working objects from these props, so the synth writes nothing.',
      fix: 'Change the prop as the end of the message says. Your editor shows the type and the default of each prop, and so does the API reference.',
      suppression: 'You cannot suppress it, because there are no sound objects to write until the prop is corrected.',
    },
    'invalid-construct': {
      severity: 'error',
      meaning: 'A construct or a call is wrong as a whole, and no single prop is to blame.',
      details: 'The messages of validations that you add with `node.addValidation` fall under this rule too.',
      why: 'opsynth cannot build, order or write the app as it stands, so the synth writes nothing.',
      fix: 'Find the construct or the function that starts the message, and change it as the message says.',
      suppression: 'You cannot suppress it, because there is no sound output until the mistake is corrected.',
    },
    'chart-to-json': {
      severity: 'warning',
      meaning: "A chart overrides `toJson`, which opsynth's App never calls.",
      why: 'opsynth reads each object by itself, so whatever your method changes or leaves out has no effect on the output.',
      fix: 'Make the change with `addJsonPatch` on the objects, or with a cdk8s resolver.',
    },
    'openshift-fixed-id': {
      severity: 'warning',
      meaning: "The app has `openShift`, and a pod's `runAsUser` or `fsGroup` is below 1000000000.",
      details:
        "The ranges of ids that OpenShift gives to namespaces start there, unless the cluster's administrator has changed them.",
      why: "The default constraint, `restricted-v2`, refuses a pod with an id outside its namespace's range. The workload applies, and then gets no pods.",
      fix: "Remove the id. If the image needs it, let the pod's account use the constraint `nonroot-v2` or `anyuid`, and suppress the warning.",
    },
    'unused-task': {
      severity: 'warning',
      meaning: 'A bundle or an imported KUDO package has a task that no plan runs.',
      why: 'The objects of that task are never applied.',
      fix: 'Add the task to a step of a plan, or remove it.',
    },
    'not-deployed': {
      severity: 'warning',
      meaning: 'A long-lived object is applied only on demand, because a task outside the `deploy` plan names it.',
      why: 'A deploy does not create or update that object.',
      fix: 'To apply deployed objects again from another plan, use a built-in task such as `resources` instead of naming them. Otherwise, add the task to the `deploy` plan.',
    },
    'dependency-ignored': {
      severity: 'warning',
      meaning: "A construct depends on another, but the bundle's own `deploy` plan does not wait for that one first.",
      why: 'Inside a bundle with its own `deploy` plan, that plan alone decides the order, so `addDependency` has no effect there.',
      fix: 'Apply the dependency in an earlier step of the plan, or remove the dependency.',
    },
  },
};
