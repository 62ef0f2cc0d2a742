import type { RuleGroup } from './entry';

export const products: RuleGroup = {
  title: 'Valkey, Redis and Squash',
  about: 'These props work, but at a risk that you should choose knowingly.',
  subject: 'construct',
  rules: {
    'valkey-single-copy': {
      severity: 'warning',
      meaning: 'A Valkey has neither replicas nor persistence.',
      why: 'Each key is only in the memory of one pod, so a rollout or a crash loses the keys.',
      fix: 'Set `replicas` to 1 or more, or add `persistence`. For a cache that may start empty, suppress the warning.',
    },
    'valkey-no-quorum': {
      severity: 'warning',
      meaning: 'A cluster has replicas, but fewer than three shards.',
      why: 'With one or two shards there is no majority for an election. Rollouts are safe, but a crashed primary is replaced only when its pod is back.',
      fix: 'Set `shards` to 3 or more. If one shard is enough, use `Valkey` with `replicas`, which fails over by itself.',
    },
    'valkey-short-grace': {
      severity: 'warning',
      meaning: 'A Valkey without an operator has a `terminationGracePeriodSeconds` below 60.',
      why: 'A primary hands over to a replica as it stops. Kubernetes may kill it before that is done, which can lose writes.',
      fix: 'Remove the prop, or set it to 60 or more.',
    },
    'istio-operated-pods': {
      severity: 'warning',
      meaning: 'The app has `istio`, and a cluster runs under valkey-operator, which cannot annotate its pods.',
      why: "A classic sidecar may stop before a primary has handed over, and a mesh with strict mutual TLS refuses the cluster's bus.",
      fix: 'Have the whole mesh use native sidecars, as Istio does from 1.27 on Kubernetes 1.33 or later, and exclude port 16379 in both directions; then suppress the warning. Or use a namespace without sidecars, or no operator.',
    },
    'valkey-grace-period': {
      severity: 'warning',
      meaning:
        'A cluster under valkey-operator has a `terminationGracePeriodSeconds` that is too short for a handover.',
      details:
        'A handover gets the time of `cluster-manual-failover-timeout`, which is 5 seconds by default, and 10 seconds more.',
      why: 'Kubernetes may kill a primary before it has handed over, which can lose writes.',
      fix: 'Raise the prop to the number in the message, or remove it.',
    },
    'valkey-failover-crash': {
      severity: 'warning',
      meaning: 'A replicated Valkey runs a Sentinel older than 9.1.1.',
      why: 'The Sentinel of Valkey 9.1.0 can crash during a handover.',
      fix: 'Use an image of Valkey 9.1.1 or later in `image` or `sentinel.image`.',
    },
    'valkey-password-optional': {
      severity: 'warning',
      meaning: '`passwordOptional` is set, so the servers still let in clients without the password.',
      why: 'Anyone who reaches the pods has every right. The prop is meant only for the time in which you add a password to a running store.',
      fix: 'Remove `passwordOptional` once all clients log in.',
    },
    'valkey-open-user': {
      severity: 'warning',
      meaning: 'A store has a password, but one of its enabled users has `nopass`.',
      why: 'Anyone can log in as that user, whatever `auth` says.',
      fix: 'Give the user a `passwordSecret` instead of `nopass`.',
    },
    'valkey-open-to-outside': {
      severity: 'warning',
      meaning: 'A Valkey is exposed by a LoadBalancer or a NodePort, with neither a password nor source ranges.',
      why: 'Anyone who reaches that address has every right to the data.',
      fix: 'Name a Secret in `auth`. For a LoadBalancer, also consider `service.loadBalancerSourceRanges`.',
    },
    'valkey-closed-to-outside': {
      severity: 'warning',
      meaning: 'A Valkey is exposed by a LoadBalancer or a NodePort, but its `networkPolicy` lets only pods in.',
      why: 'The policy drops the traffic of the outside clients for which the Service is exposed.',
      fix: "Add an `ipBlock` with those clients' addresses to `networkPolicy.clients`.",
    },
    'valkey-backup-user': {
      severity: 'warning',
      meaning: 'The backup Jobs log in as the user `default`, whose rights you have narrowed.',
      why: 'A backup or a restore fails if that user may not run its commands.',
      fix: 'Add a user with `+@all ~*` to `users`, and name it in `backup.user`.',
    },
    'valkey-backup-provider': {
      severity: 'warning',
      meaning: '`backup.s3.provider` is not a name that the default rclone knows. Capitals count.',
      why: 'It then sends what it sends to any unknown store, which some refuse, such as Google Cloud Storage.',
      fix: 'Use the name in the message. For a store that only a later rclone knows, also set `backup.s3.image`.',
    },
    'valkey-sidecar-name': {
      severity: 'warning',
      meaning:
        "An entry in `containers` has a name that is very close to that of one of valkey-operator's own containers.",
      why: 'Containers are merged by name, so this entry adds a new container instead of patching the one that you may have meant.',
      fix: 'Use the name in the message. If you do want a sidecar, give it a name that is clearly different.',
    },
    'valkey-operator-release': {
      severity: 'warning',
      meaning: 'The `image` of a `ValkeyOperator` is of another minor version than its `release`.',
      why: "The CRDs, the rights and the checks are those of `release`, and the operator's releases differ in their API.",
      fix: 'Set `release` to match the image, or remove `image`.',
    },
    'valkey-operator-clash': {
      severity: 'warning',
      meaning: 'Two `ValkeyOperator`s in one app share a namespace, or watch some of the same namespaces.',
      details: 'It is only a warning, since one program may describe several Kubernetes clusters.',
      why: 'In one namespace they share a leader lease, so only one of them runs. If they watch the same namespaces, they work against each other.',
      fix: 'Give each its own `namespace` and `watchNamespaces`, or install one and refer to it with `ValkeyOperator.installed()`.',
    },
    'unknown-operator-release': {
      severity: 'warning',
      meaning: "An operator's `release` is read from files, because opsynth does not know that version.",
      why: 'Resources are checked against the CRDs in those files, but the pods that the operator will make are not predicted, and so not checked. If the files have no role for the operator, it gets the rights of the closest known release.',
      fix: 'Use a release that opsynth knows, or update opsynth. Otherwise, try the resources on a test cluster first, and suppress the warning.',
    },
    'redis-cluster-version': {
      severity: 'warning',
      meaning: 'A `RedisCluster` has a `clusterVersion` other than `v6` or `v7`.',
      why: 'The operator and its images use host names properly only for exactly `v7`. Release 0.26 takes any other value for Redis 6.',
      fix: 'Keep `v7`, also for later versions of Redis.',
    },
    'squash-cri-version': {
      severity: 'warning',
      meaning: 'A `SquashDebugger` is in the mode `direct` or `operator`.',
      why: "Squash's client speaks only CRI v1alpha1, which Kubernetes 1.10 and containerd 1.1 replaced. On a current runtime its objects apply and it runs privileged, but it never attaches.",
      fix: 'Use the mode `ephemeral`, which is the default.',
    },
  },
};
