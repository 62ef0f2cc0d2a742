apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: FlowSchema
metadata: { name: sample-batch }
spec:
  priorityLevelConfiguration: { name: sample-batch }
  matchingPrecedence: 8000
  distinguisherMethod: { type: ByUser }
  rules:
    - subjects:
        - { kind: ServiceAccount, serviceAccount: { name: '*', namespace: batch } }
        - { kind: User, user: { name: auditor } }
        - { kind: Group, group: { name: 'shop:staff' } }
      resourceRules:
        - { verbs: [get, list], apiGroups: [''], resources: [pods], namespaces: [batch] }
        - { verbs: ['*'], apiGroups: ['*'], resources: ['*'], clusterScope: true }
      nonResourceRules: [{ verbs: [get], nonResourceURLs: [/healthz, /debug/*] }]
---
apiVersion: flowcontrol.apiserver.k8s.io/v1
kind: PriorityLevelConfiguration
metadata: { name: sample-batch }
spec:
  type: Limited
  limited:
    nominalConcurrencyShares: 10
    lendablePercent: 50
    borrowingLimitPercent: 200
    limitResponse: { type: Queue, queuing: { queues: 16, handSize: 4, queueLengthLimit: 50 } }
---
apiVersion: certificates.k8s.io/v1
kind: CertificateSigningRequest
metadata: { name: sample-shop }
spec:
  signerName: example.com/clients
  expirationSeconds: 3600
  usages: [digital signature, client auth]
  request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlISk1IRUNBUUF3RHpFTk1Bc0dBMVVFQXd3RWMyaHZjREJaTUJNR0J5cUdTTTQ5QWdFR0NDcUdTTTQ5QXdFSApBMElBQkxQMzFUbGkxcUVvNGNxMFJ6cE1KQ05EM2NkV0MzN20wYXVlWFROb28vVnhpWFE3YzgzNkJSRVl1QkN5CmhFUnFNODRsc3lsWjVyL3RIWk9lNmlIVkNoV2dBREFLQmdncWhrak9QUVFEQWdOSUFEQkZBaUI4c1E0VVVnV0MKUFEyWFp3UzNHeFpiU3g2OGdFcWZuTXpBZlVUdXVnYk5Sd0loQUpqUVpSblBaWXBIOFhRSjNQS3dkeWZBNEttWgpvY3NYbDBpczhROENpN2kzCi0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=
---
apiVersion: v1
kind: Node
metadata: { name: sample-worker, labels: { kubernetes.io/os: linux } }
spec:
  podCIDR: 10.9.0.0/24
  podCIDRs: [10.9.0.0/24, '2001:db8:9::/64']
  providerID: example://worker
  unschedulable: true
  taints: [{ key: example.com/gpu, value: a1, effect: NoSchedule }, { key: example.com/gpu, effect: NoExecute }]
---
apiVersion: v1
kind: Event
metadata: { name: started, namespace: default }
involvedObject: { apiVersion: v1, kind: Pod, name: web, namespace: default }
reason: Started
message: The pod has started
type: Normal
count: 1
source: { component: shop }
firstTimestamp: '2025-01-01T00:00:00Z'
---
apiVersion: events.k8s.io/v1
kind: Event
metadata: { name: scaled, namespace: default }
regarding: { apiVersion: apps/v1, kind: Deployment, name: web, namespace: default }
eventTime: '2025-01-01T00:00:00.000000Z'
series: { count: 2, lastObservedTime: '2025-01-01T00:01:00.000000Z' }
reportingController: example.com/shop
reportingInstance: shop-0
action: Scale
reason: Busy
note: One more replica
type: Normal
---
apiVersion: apps/v1
kind: ControllerRevision
metadata: { name: web-1 }
revision: 1
data: { spec: { replicas: 1 } }
