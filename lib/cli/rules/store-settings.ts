import type { RuleGroup } from './entry';

export const storeSettings: RuleGroup = {
  title: 'Store settings',
  about:
    "A synth compares a store's settings with the server in the image that its pods will run, after all patches. For Valkey, with or without an operator, it checks `config`, `users` and `tls`. For `Redis`, `RedisReplication` and `RedisCluster` it checks `redisConfig.dynamicConfig` and `tls`, and also the ConfigMap of `additionalRedisConfig` and the Secret of `acl` if they are in the app. For `RedisSentinel` it checks `tls`.",
  subject: 'construct',
  rules: {
    'store-config': {
      severity: 'error',
      meaning: 'The server has no such directive, or refuses its value.',
      details:
        "In Redis' `dynamicConfig` it also finds a directive that cannot change while the server runs, and quotes, which the operator sends as part of the value. It is only a warning if opsynth does not know the image or its exact release, or if a module may add the directive. The finding never shows the value of an unknown directive, of `user`, `rename-command` or `loadmodule`, or any value from a file, since that may be a password.",
      why: 'Kubernetes applies such a setting without complaint, and then the server refuses it. If it is in the configuration file, every pod crashes.',
      fix: 'Correct the name or the value as the message says, or use an image whose server has the directive.',
      suppression:
        "If you swap the image after the synth, as with Kustomize, call `suppressFindings(store, 'store-config')`.",
    },
    'store-acl': {
      severity: 'error',
      meaning: "A user's ACL has an unknown command or category, a malformed rule, or a pattern after `*`.",
      details:
        'It is only a warning if opsynth does not know the image or its exact release, or if a module may add the command.',
      why: 'Kubernetes applies such a rule without complaint, and then every pod crashes as it loads its users.',
      fix: 'Correct the rule as the message says. `ACL CAT` on a running server lists the categories.',
    },
    'store-path': {
      severity: 'error',
      meaning: 'A directive names a path that the server cannot write to.',
      details:
        'It is an error for a `logfile` or a `unixsocket` on a read-only file system. It is a warning for `pidfile`, `dir` and `cluster-config-file`, and where the folder may only be missing.',
      why: 'A server that cannot open its log or its socket does not start.',
      fix: "Name a path on a writable volume, or mount a volume at that path. Remove `logfile` to log to the pod's output.",
    },
    'store-maxmemory': {
      severity: 'warning',
      meaning: "`maxmemory` is at or above the container's memory limit.",
      why: 'Kubernetes kills the pod for its memory before the server evicts a single key.',
      fix: 'Lower `maxmemory`, or raise the limit. Leave room for buffers, and for the copy that a save or a full sync makes.',
    },
    'store-certificate': {
      severity: 'warning',
      meaning:
        'The cert-manager Certificate for the Secret of `tls` lacks a host name, or the usage `server auth` or `client auth`.',
      details: 'Only a Certificate in the same app is checked.',
      why: 'Clients and other members refuse a certificate that does not name the host or does not allow its use.',
      fix: "Add what the message names to the Certificate's `dnsNames` or `usages`.",
    },
    'valkey-no-slot-map': {
      severity: 'warning',
      meaning: "A cluster's user has keys or channels, but may not ask which server holds them.",
      details:
        'The user has none of `cluster|slots`, `cluster|shards` and `cluster|nodes`. `+@read +@write` includes none of them.',
      why: 'A cluster client asks for that map first, so it cannot connect as this user.',
      fix: "Add `cluster|slots` and `cluster|shards` to the user's allowed commands.",
    },
    'valkey-slots-cannot-move': {
      severity: 'warning',
      meaning: 'A cluster runs Valkey 9.0.0, and its user `default` may not run `cluster|syncslots`.',
      details:
        "That release is valkey-operator's default. Rules such as `-@dangerous` or `-@admin` take the right away.",
      why: 'Valkey 9.0.0 runs a part of each move of slots as that user, so a change of shards never finishes.',
      fix: 'Set `image` to Valkey 9.0.1 or later.',
    },
  },
};
