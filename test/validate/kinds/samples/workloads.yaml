apiVersion: apps/v1
kind: Deployment
metadata: { name: web }
spec:
  replicas: 2
  minReadySeconds: 5
  progressDeadlineSeconds: 60
  revisionHistoryLimit: 3
  strategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 25%, maxUnavailable: 0 } }
  selector: { matchLabels: { app: web }, matchExpressions: [{ key: tier, operator: In, values: [front] }] }
  template:
    metadata: { labels: { app: web, tier: front }, annotations: { example.com/checksum: abc } }
    spec:
      restartPolicy: Always
      containers:
        - name: main
          image: 'busybox:1.35'
          ports: [{ name: http, containerPort: 8080 }]
          readinessProbe: { httpGet: { port: http } }
          resources: { requests: { memory: 64Mi }, limits: { memory: 64Mi } }
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: { name: workers }
spec:
  replicas: 1
  selector: { matchLabels: { app: worker } }
  template:
    metadata: { labels: { app: worker } }
    spec: { containers: [{ name: main, image: 'busybox:1.35' }] }
---
apiVersion: v1
kind: ReplicationController
metadata: { name: old }
spec:
  replicas: 1
  selector: { app: old }
  template:
    metadata: { labels: { app: old } }
    spec: { containers: [{ name: main, image: 'busybox:1.35' }] }
---
apiVersion: apps/v1
kind: DaemonSet
metadata: { name: agent }
spec:
  minReadySeconds: 1
  updateStrategy: { type: RollingUpdate, rollingUpdate: { maxSurge: 0, maxUnavailable: 10% } }
  selector: { matchLabels: { app: agent } }
  template:
    metadata: { labels: { app: agent } }
    spec:
      hostNetwork: true
      hostPID: true
      dnsPolicy: ClusterFirstWithHostNet
      priorityClassName: system-node-critical
      containers:
        - { name: main, image: 'busybox:1.35', ports: [{ containerPort: 9100, hostPort: 9100 }] }
        - { name: helper, image: 'busybox:1.35', ports: [{ containerPort: 9101 }] }
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: store }
spec:
  replicas: 3
  serviceName: store
  podManagementPolicy: Parallel
  ordinals: { start: 1 }
  updateStrategy: { type: RollingUpdate, rollingUpdate: { partition: 1 } }
  persistentVolumeClaimRetentionPolicy: { whenDeleted: Delete, whenScaled: Retain }
  selector: { matchLabels: { app: store } }
  template:
    metadata: { labels: { app: store } }
    spec:
      volumes: [{ name: scratch, emptyDir: {} }]
      containers:
        - name: main
          image: 'busybox:1.35'
          volumeMounts: [{ name: data, mountPath: /data }, { name: scratch, mountPath: /tmp }]
  volumeClaimTemplates:
    - metadata: { name: data, labels: { backup: daily }, annotations: { example.com/owner: shop } }
      spec: { accessModes: [ReadWriteOnce], storageClassName: fast, resources: { requests: { storage: 1Gi } } }
---
apiVersion: batch/v1
kind: Job
metadata: { name: shards }
spec:
  completionMode: Indexed
  completions: 10
  parallelism: 2
  backoffLimitPerIndex: 1
  maxFailedIndexes: 3
  activeDeadlineSeconds: 600
  ttlSecondsAfterFinished: 60
  podReplacementPolicy: Failed
  managedBy: example.com/queue
  successPolicy: { rules: [{ succeededIndexes: '0,2-4', succeededCount: 2 }] }
  podFailurePolicy:
    rules:
      - { action: FailIndex, onExitCodes: { containerName: main, operator: In, values: [1, 42] } }
      - { action: Ignore, onPodConditions: [{ type: DisruptionTarget, status: 'True' }] }
  template:
    spec: { restartPolicy: Never, containers: [{ name: main, image: 'busybox:1.35' }] }
---
apiVersion: batch/v1
kind: Job
metadata: { name: migrate }
spec:
  backoffLimit: 2
  manualSelector: true
  selector: { matchLabels: { app: migrate } }
  template:
    metadata: { labels: { app: migrate } }
    spec: { restartPolicy: OnFailure, containers: [{ name: main, image: 'busybox:1.35' }] }
---
apiVersion: batch/v1
kind: CronJob
metadata: { name: report }
spec:
  schedule: '*/15 1-5 * jan,JUL mon-fri'
  timeZone: Europe/Paris
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 60
  successfulJobsHistoryLimit: 1
  jobTemplate:
    metadata: { labels: { app: report }, annotations: { example.com/owner: shop } }
    spec:
      completionMode: Indexed
      completions: 2
      template:
        metadata: { labels: { app: report } }
        spec: { restartPolicy: Never, containers: [{ name: main, image: 'busybox:1.35' }] }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: { name: web }
spec: { minAvailable: 50%, unhealthyPodEvictionPolicy: AlwaysAllow, selector: { matchLabels: { app: web } } }
---
apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: { name: workers }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: ReplicaSet, name: workers }
  minReplicas: 2
  maxReplicas: 5
  targetCPUUtilizationPercentage: 70
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: { name: web }
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: web }
  minReplicas: 2
  maxReplicas: 10
  metrics:
    - { type: Resource, resource: { name: cpu, target: { type: Utilization, averageUtilization: 70 } } }
    - type: ContainerResource
      containerResource: { name: memory, container: main, target: { type: AverageValue, averageValue: 50Mi } }
    - { type: Pods, pods: { metric: { name: requests }, target: { type: AverageValue, averageValue: 10 } } }
    - type: Object
      object:
        describedObject: { apiVersion: networking.k8s.io/v1, kind: Ingress, name: web }
        metric: { name: hits }
        target: { type: Value, value: 2k }
    - type: External
      external:
        { metric: { name: queue, selector: { matchLabels: { queue: orders } } }, target: { type: Value, value: 30 } }
  behavior:
    scaleUp:
      { stabilizationWindowSeconds: 0, selectPolicy: Max, policies: [{ type: Pods, value: 4, periodSeconds: 60 }] }
    scaleDown: { policies: [{ type: Percent, value: 10, periodSeconds: 60 }] }
