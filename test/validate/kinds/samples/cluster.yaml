apiVersion: v1
kind: Namespace
metadata:
  name: sample
  labels: { pod-security.kubernetes.io/enforce: baseline, pod-security.kubernetes.io/enforce-version: v1.29 }
spec: { finalizers: [kubernetes] }
---
apiVersion: v1
kind: ServiceAccount
metadata: { name: shop }
imagePullSecrets: [{ name: registry }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: 'shop:reader' }
rules: [{ apiGroups: [''], resources: [configmaps], resourceNames: [settings], verbs: [get] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: { name: 'sample:watcher' }
aggregationRule: { clusterRoleSelectors: [{ matchLabels: { example.com/watcher: 'true' } }] }
rules: [{ nonResourceURLs: [/metrics], verbs: [get] }, { apiGroups: [apps], resources: ['*'], verbs: [list] }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: reader }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: 'shop:reader' }
subjects:
  [{ kind: ServiceAccount, name: shop }, { kind: Group, name: 'shop:staff', apiGroup: rbac.authorization.k8s.io }]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: sample-watcher }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: 'sample:watcher' }
subjects: [{ kind: ServiceAccount, name: watcher, namespace: sample }, { kind: User, name: auditor }]
---
apiVersion: v1
kind: LimitRange
metadata: { name: bounds }
spec:
  limits:
    - type: Container
      min: { cpu: 10m }
      defaultRequest: { cpu: 100m, example.com/dongle: 1 }
      default: { cpu: 500m, example.com/dongle: 1 }
      max: { cpu: 2, memory: 1Gi }
      maxLimitRequestRatio: { cpu: 10 }
    - { type: Pod, max: { memory: 2Gi } }
    - { type: PersistentVolumeClaim, min: { storage: 1Gi } }
---
apiVersion: v1
kind: ResourceQuota
metadata: { name: quota }
spec:
  hard: { pods: 10, requests.cpu: 4, count/jobs.batch: 5 }
  scopes: [NotTerminating]
  scopeSelector: { matchExpressions: [{ scopeName: PriorityClass, operator: In, values: [high] }] }
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: { name: sample-high }
value: 1000
preemptionPolicy: Never
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: { name: sample-sandbox }
handler: runsc
overhead: { podFixed: { cpu: 100m } }
scheduling: { nodeSelector: { sandbox: 'true' }, tolerations: [{ key: sandbox, operator: Exists }] }
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: { name: leader }
spec: { holderIdentity: web-0, leaseDurationSeconds: 15, leaseTransitions: 0 }
---
apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: { name: v1beta1.sample.example.com }
spec:
  group: sample.example.com
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 10
  insecureSkipTLSVerify: true
  service: { name: api, namespace: sample, port: 443 }
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: { name: sample-defaults }
webhooks:
  - name: defaults.shop.example.com
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: None
    reinvocationPolicy: IfNeeded
    timeoutSeconds: 5
    clientConfig: { service: { name: hooks, namespace: sample, path: /mutate/v1, port: 8443 }, caBundle: AAEC }
    namespaceSelector: { matchLabels: { team: shop } }
    rules:
      [
        {
          operations: [CREATE, UPDATE],
          apiGroups: [''],
          apiVersions: [v1],
          resources: [pods, pods/status],
          scope: Namespaced,
        },
      ]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: { name: sample-checks }
webhooks:
  - name: checks.shop.example.com
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    failurePolicy: Ignore
    matchPolicy: Exact
    clientConfig: { url: 'https://hooks.example.com:8443/check' }
    objectSelector: { matchExpressions: [{ key: skip, operator: DoesNotExist }] }
    matchConditions: [{ name: not-dry, expression: '!request.dryRun' }]
    rules: [{ operations: ['*'], apiGroups: ['*'], apiVersions: ['*'], resources: ['*/*'] }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata: { name: sample-replicas }
spec:
  failurePolicy: Fail
  paramKind: { apiVersion: v1, kind: ConfigMap }
  matchConstraints:
    resourceRules:
      [{ operations: [CREATE], apiGroups: [apps], apiVersions: [v1], resources: [deployments], resourceNames: [web] }]
  variables: [{ name: replicas, expression: object.spec.replicas }]
  validations: [{ expression: object.spec.replicas < 9, message: too many, reason: Invalid }]
  auditAnnotations: [{ key: count, valueExpression: string(object.spec.replicas) }]
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata: { name: sample-replicas }
spec:
  policyName: sample-replicas
  validationActions: [Deny, Audit]
  paramRef: { name: settings, namespace: sample, parameterNotFoundAction: Deny }
  matchResources: { namespaceSelector: { matchLabels: { team: shop } } }
