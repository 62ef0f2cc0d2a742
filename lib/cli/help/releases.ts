export const historyHelp = `
A revision holds the whole app, also after a deploy with --bundle. Its outcome
is deployed, failed, running or interrupted, and running an interrupted deploy
again completes the same revision. The history keeps the last deployed revision
even if it is older than --keep-revisions allows. It stores a Secret's keys, but
neither its values nor a hash of them.

JSON:
  The output has format ("opsynth-history 1"), app and revisions. Each revision
  has revision, startedAt, outcome and summary, and where they apply bundle and
  rollbackTo.`;

export const rollbackHelp = `
A rollback deploys a stored revision, and is itself a new revision. The folder
only says which app you mean. If a bundle's version or parameters differ, the
stored upgrade or update plan runs. Objects that later revisions have added are
pruned. An unready pod that holds up an ordered StatefulSet is deleted.

It restores no data: volumes, stores and Secrets keep what they hold now.

It changes nothing and exits with 1 if:
  - an immutable field or parameter would change, or a claim would shrink;
  - a CRD would lose a version in which resources have been stored;
  - an older major version of Valkey would run on a newer one's volumes;
  - someone else has since set a field that it would change, unless you pass
    --force-conflicts;
  - the revision has a Secret, or a key of one, that the cluster now lacks.`;
