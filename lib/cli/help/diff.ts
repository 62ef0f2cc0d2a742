export const diffHelp = `
It needs no cluster. It exits with 0 if there is no danger, 1 if there is one
that --allow does not name, and 2 on a wrong call or unreadable input. Text and
Markdown show at most 20 fields of an object and 40 lines of a field. A Secret's
values and opsynth's own scripts are never printed.

The danger "restart":
  A pod template changes.

The danger "removal":
  - A CRD, Namespace, claim, volume, StatefulSet, shard or custom resource with
    storage goes.
  - A custom resource drops its storage or has fewer shards, or scaling deletes
    claims.
  - spec.replicas is left out, so that a workload falls to one pod.
  - A Valkey server restarts that has neither a replica nor a volume, or a
    Valkey loses its Sentinels.
  - TLS, or Redis's password, is turned on or off for an operator's store
    without volumes, so that its new pods cannot copy from its old ones.

The danger "impossible", which "opsynth plan run" refuses too:
  - An immutable field changes, or a claim shrinks.
  - A CRD drops its stored version, or a field or version that is still used.
  - A custom resource breaks a transition rule of its CRD.
  - A Valkey without an operator has persistence turned off, turned on without
    replicas, made smaller or given another class.
  - Such a Valkey's pods talk to each other, and tls is turned on or off, or
    auth is without a step between.
  - A Valkey and a ValkeyCluster replace each other under one name.
  - With volumes, Valkey goes back to an earlier major version, or Redis goes
    back past 7.0, 7.2 or 7.4. Versions are read from the tags of images named
    valkey, valkey-bundle or redis.
  - Under server-side apply, the change conflicts with a default that the server
    has filled in: a volume that named no source gets one, a
    ReplicationController's pods leave its default selector, or a strategy
    becomes Recreate or OnDelete. For the last, spell out rollingUpdate in one
    apply, and switch in the next.

The danger "ignored":
  - A ConfigMap or Secret changes that pods read only at their start, through
    variables or a subPath, and neither Reloader nor Wave restarts them.
  - The server keeps a field that it has filled in: serviceAccount when
    serviceAccountName is removed, a NetworkPolicy's policyTypes when egress
    rules come or go, or the pull policy when the tag becomes latest.
  - A Valkey's persistence is added or grows. The plan runner does that, but
    other tools need a step before.
  - The Redis operator passes over the change: a claim's class or access modes,
    a smaller claim, a volume turned on or off, or podManagementPolicy.

The danger "rbac":
  A role allows more, or a binding has a new subject.

Limits:
  - It assumes that the old folder is what runs, so it also calls the revert of
    an impossible change impossible. The plan runner sees that such a rollout
    has not ended, and lets you go back.
  - It assumes that a claim can grow. It calls naming a claim's class or a
    Service's address impossible, even if that is the one in use.
  - For custom resources, restart and removal go by common field names, such as
    image, resources and shards.
  - It neither validates the new objects nor compares plans.

JSON:
  The output has format ("opsynth-diff 1"), objects, and a summary with the
  counts added, removed, changed and dangerous. Each object has apiVersion,
  kind, namespace, name, change, dangers and fields. A danger has kind, message
  and allowed. A field has field, path and change, and either before and after
  or hidden. Nothing is cut short.`;
