import type { RuleGroup } from './entry';

export const betweenObjects: RuleGroup = {
  title: 'Between objects',
  about:
    'These objects apply one by one, and then fail together. The checks see only the objects of one run, and stay silent when the other object may be in the cluster already. In a synth they also see the pods that a known operator will make.',
  subject: 'object',
  rules: {
    'duplicate-object': {
      severity: 'warning',
      meaning: 'Two objects have the same kind, namespace and name.',
      details:
        'In a synth, this rule reports an object that an operator would make although something else makes it too, and it is an error.',
      why: 'The one that is applied last overwrites the other.',
      fix: 'Rename one of them, move it to another namespace, or remove it.',
    },
    'reference-matches-nothing': {
      severity: 'warning',
      meaning: 'An object names another that is missing, while a near miss stands unused.',
      details:
        "A near miss is an object that nothing refers to, and that differs only by a prefix, an ending, a generator's hash, one typing mistake, its kind or its namespace.",
      why: 'Unless the cluster already has the named object, a pod does not start, a binding grants nothing, or traffic goes nowhere.',
      fix: 'Correct the reference, or the name or namespace of the object that the message suggests.',
    },
    'key-matches-nothing': {
      severity: 'warning',
      meaning: 'An object needs a key that its Secret or ConfigMap lacks.',
      details:
        "The key may be that of a variable, a volume's item, a `subPath` or an Ingress's TLS. The ConfigMap of a Redis' `additionalRedisConfig` needs the key `redis-additional.conf`. The rule is silent if the key is optional, or if the object has no keys at all, since something may fill it.",
      why: 'The pod does not start, or runs without the file or the certificate that it expects.',
      fix: "Correct the key's name, add the key, or mark the reference as `optional`.",
    },
    'secret-of-wrong-type': {
      severity: 'warning',
      meaning: "A pod's `imagePullSecrets` name a Secret that is not of a type for registries.",
      why: 'The kubelet ignores the Secret, so it cannot pull a private image.',
      fix: 'Give the Secret the type `kubernetes.io/dockerconfigjson` and the key `.dockerconfigjson`.',
    },
    'selector-matches-nothing': {
      severity: 'warning',
      meaning: 'A Service, a disruption budget or a NetworkPolicy picks none of the workloads in its namespace.',
      details:
        "The rule is silent if there are no workloads at all, or if a label's value is the name of a custom resource there, whose operator may make the pods. A selector whose rarest label is on over 200 workloads of its namespace is not checked, which keeps the time linear.",
      why: 'The Service has no endpoints, or the budget or the policy protects nothing.',
      fix: 'Make the selector agree with the labels of the pod template, and check that both objects are in one namespace.',
    },
    'target-port-matches-nothing': {
      severity: 'warning',
      meaning: 'A Service or a NetworkPolicy names a port that its pods do not have.',
      details:
        "A Service's target is a name that its pods lack, or a number other than those that they declare. A NetworkPolicy lets traffic in by a name that its pods lack.",
      why: 'Connections to that port fail, although the pods are ready.',
      fix: "Use the name or the number of a port in the containers' `ports`, or declare the port there.",
    },
    'backend-port-matches-nothing': {
      severity: 'warning',
      meaning: 'An object names a port that its Service lacks.',
      details:
        "The object is an Ingress, a Gateway API route, a webhook, a CRD's conversion, an APIService or a ServiceMonitor.",
      why: 'Its requests never reach the pods. A webhook that cannot be reached may block every write that it guards.',
      fix: "Use the name or the `port` of one of the Service's ports, not its `targetPort`.",
    },
    'node-port-taken': {
      severity: 'warning',
      meaning: 'Two Services ask for one node port.',
      why: 'The server refuses whichever Service comes second.',
      fix: 'Change one of the ports, or remove `nodePort` to have one chosen.',
    },
    'account-in-other-namespace': {
      severity: 'warning',
      meaning: 'A binding names a ServiceAccount that the objects make only in another namespace.',
      why: "The real account gets no rights, so its pods' requests are forbidden.",
      fix: "Set the subject's `namespace` to that of the ServiceAccount.",
    },
    'rule-grants-nothing': {
      severity: 'warning',
      meaning: 'A role has a rule that matches no request.',
      details:
        'The rule has a resource in the wrong group, a kind in place of a plural, a version in place of a group, a verb such as `read`, a wildcard in a name, `create` with names, or in a Role a resource that has no namespace. The check is silent if the role also has the right form.',
      why: 'The server stores such a rule without complaint, and then forbids the requests that it was meant to allow.',
      fix: 'Write the rule as the message says. `kubectl api-resources -o wide` lists the groups, plurals and verbs.',
    },
    'autoscaler-cannot-scale': {
      severity: 'warning',
      meaning: 'An autoscaler cannot work on its target.',
      details:
        'The target has no replicas, has a wrong group, or has a second autoscaler. Or a metric is a share of a request that a container does not make, or names no container.',
      why: "The workload does not follow its load, or two autoscalers keep undoing each other's work.",
      fix: 'Point one autoscaler at a workload that has replicas, and give each container a request for the resource that is measured.',
    },
    'budget-blocks-drain': {
      severity: 'warning',
      meaning: "A disruption budget lets no pod go, at the workloads' replicas or at their autoscaler's minimum.",
      why: 'A drain of a node with such a pod never finishes, which holds up upgrades of the cluster.',
      fix: 'Use `maxUnavailable: 1`, lower `minAvailable`, or add a replica.',
    },
    'budget-overlap': {
      severity: 'warning',
      meaning: 'Two disruption budgets pick one pod.',
      why: 'The server refuses to evict that pod, so a drain of its node never finishes.',
      fix: 'Remove one of the budgets, or narrow their selectors.',
    },
    'claim-cannot-bind': {
      severity: 'warning',
      meaning: 'A claim names a volume of too small a size, or of another class, mode or access.',
      why: 'The claim stays pending, and so do its pods.',
      fix: "Make the claim's size, `storageClassName`, `volumeMode` and `accessModes` agree with the volume.",
    },
    'claim-not-shared': {
      severity: 'warning',
      meaning: 'Several replicas mount a claim that only one pod or one node can have.',
      why: 'The other replicas cannot start, or can start only on the same node.',
      fix: 'Use a StatefulSet with a claim template, use a `ReadWriteMany` volume, or run one replica.',
    },
    'namespace-refuses-pod': {
      severity: 'warning',
      meaning: "A container is outside its namespace's LimitRange, or states no amount of what a ResourceQuota counts.",
      why: 'The workload applies, but the server refuses its pods.',
      fix: 'Give the container requests and limits within the range, or give the LimitRange defaults for what the quota counts.',
    },
    'pod-security': {
      severity: 'warning',
      meaning: 'A pod breaks the Pod Security level of its Namespace.',
      details:
        'The level is `baseline` or `restricted`, as the Namespace enforces, audits or warns of it, at the version that the Namespace pins.',
      why: 'Where the level is enforced, the workload applies, but the server refuses its pods.',
      fix: 'Change the pod as the message says, mostly in `securityContext`. If it needs the privilege, put it in a namespace of a lower level.',
    },
  },
};
