export const driftHelp = `
It exits with 0 if the cluster matches the folder, and with 1 if an object is
changed, missing, to be pruned or could not be compared. It exits with 2 on a
wrong call, or if the folder or the cluster cannot be read. A Secret's values
and annotations are compared but never printed.

What is not drift:
  - Defaults, status, finalizers, and other spellings, such as 1024Mi for 1Gi.
  - Replicas that an autoscaler sets, or that the folder leaves out.
  - An injected caBundle, and the rules of an aggregated ClusterRole.
  - kubectl's own annotations, such as that of a rollout restart.
  - Fields that a controller has added. A manager counts as one if it writes the
    object's status, or has a word such as controller, operator or injector in
    its name.
  - A Job that is gone after its ttlSecondsAfterFinished.
  - Objects that have left the program and that pruning keeps. They are listed.

Limits:
  - Kubernetes records which program set a field, and when it last changed the
    object. It records neither the user nor who has removed a field.
  - Objects that were never in the program are not listed, and objects to prune
    are known only if the plan runner applied them.
  - If the server refuses an object's dry run, as when a webhook is down, that
    counts as drift, and only the fields in the folder are compared.

JSON:
  The output has format ("opsynth-drift 1"), matches, the number of objects
  compared, and the objects that differ. Each has apiVersion, kind, namespace,
  name, notes, fields and a state: changed, missing, unchecked, prunable or
  kept. A field has field, path, change and managers, each with manager and
  time. It also has the folder's value as before and the cluster's as after, or
  else hidden.`;
