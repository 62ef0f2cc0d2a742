export const planHelp = `
Each command exits with 0 on success, 2 on a wrong call, and otherwise 1.`;

export const runHelp = `
The plans deploy, update, upgrade and cleanup cover the whole app unless you
give --bundle. Any other name runs the plan of the bundle that has it. Objects
are applied with strict server-side apply. Without a terminal, the command needs
--yes.

It exits with 0 on success, 2 on a wrong call, and otherwise 1.

Resuming:
  The same command, with the same --param values, resumes an interrupted run
  after its finished steps. A plan starts afresh if its last run has completed
  or failed, if its steps or objects have changed, or if another plan has
  touched its bundles since. Unless you pass --resume, it also starts afresh if:
  - it has resume: false, as Valkey's backup and restore have;
  - it runs on demand, and only the outcomes of ended Jobs are left to read;
  - it stopped over an hour ago, runs no Job and awaits no approval;
  - an object is no longer as a finished step left it, or a Job that was to keep
    running has failed or is gone.
  A Job of the earlier run is left to end first, unless you pass --restart. A
  parameter that you leave out gets its default, and carries over only with
  --resume.

Pruning:
  An object is deleted only if the runner has applied it and nobody has made it
  anew or taken it over since. Whatever may hold data stays unless --delete
  names it, as one of a list with commas. A custom resource counts as holding
  data if:
  - it owns a StatefulSet or a claim, or you may not list those;
  - its spec has a field such as storage, persistence or volumeClaimTemplates;
  - its kind ends in a word such as Cluster, Database, Bucket or Topic.
  These stay even if you name them:
  - a removed Valkey shard, until it has handed over all its slots;
  - a ConfigMap, Secret, Service or ServiceAccount that a kept object refers to;
  - a CRD or a Namespace that would take with it an object of the program, a
    kept one, or one of another app in the same state namespace.
  Earlier versions of a Valkey's scripts stay for as long as that Valkey does.
  An app with no objects is refused; run cleanup --prune to remove everything.

Cleanup:
  A bundle's own cleanup plan is all that runs for it. Otherwise the runner
  deletes what on-demand plans have left, and then undoes the deploy in reverse.
  It keeps CRDs, claims, volumes, Namespaces, piped files and objects marked
  keep, unless --delete names them, and never deletes another owner's objects.

Other runners and failures:
  A run is refused while another holds the Lease for one of its bundles. A Lease
  expires 15 seconds after its runner has stopped. Dropped connections and the
  answers 408, 429 and 5xx are retried until the step's time is up, or for 10
  minutes between steps. Apps may share a Namespace, and a CRD if they define it
  alike.`;

export const statusHelp = `
States:
  pending            It has not started. A plan that never ran is "not run".
  running            A runner is at work on it.
  awaiting-approval  The phase can be approved, even while no runner is running.
  interrupted        Its runner has stopped, or another step has failed.
  complete           It has ended well.
  failed             It has ended badly, and the step has the reason.

JSON:
  The output has format ("opsynth-status 1"), app, its last good revision, the
  objects that have left the program (left), the app's plans, and bundles. Each
  bundle has bundle, deployedVersion, deployedParameters and plans. A plan, a
  phase and a step have type, name and state, and where they apply bundle,
  strategy, approval, message, startedAt, endedAt and children. A plan may also
  have runner and values.`;

export const listHelp = `
JSON:
  The output has format ("opsynth-list 1"), app and plans. The plans are those
  of "opsynth plan status", without their states.`;
