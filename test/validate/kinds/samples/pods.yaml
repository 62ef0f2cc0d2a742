apiVersion: v1
kind: Pod
metadata:
  name: containers
  labels: { app: shop, example.com/tier: front }
  annotations: { example.com/note: any text, controller.kubernetes.io/pod-deletion-cost: '5' }
  finalizers: [example.com/tidy]
  ownerReferences: [{ apiVersion: apps/v1, kind: ReplicaSet, name: shop, uid: 1f0c, controller: true }]
spec:
  activeDeadlineSeconds: 600
  restartPolicy: OnFailure
  imagePullSecrets: [{ name: registry }]
  initContainers:
    - { name: prepare, image: 'busybox:1.35', command: [sh, -c, 'true'], resources: { requests: { cpu: 50m } } }
    - name: proxy
      image: 'busybox:1.35'
      restartPolicy: Always
      ports: [{ name: proxy, containerPort: 15001 }]
      startupProbe: { tcpSocket: { port: proxy }, failureThreshold: 30 }
  containers:
    - name: main
      image: 'busybox:1.35'
      imagePullPolicy: IfNotPresent
      terminationMessagePolicy: File
      ports:
        - { name: http, containerPort: 8080, hostPort: 8080, protocol: TCP }
        - { name: dns, containerPort: 53, hostPort: 5353, protocol: UDP }
      env:
        - { name: MODE, value: quick }
        - { name: POD, valueFrom: { fieldRef: { apiVersion: v1, fieldPath: metadata.name } } }
        - { name: APP, valueFrom: { fieldRef: { fieldPath: "metadata.labels['app']" } } }
        - { name: CORES, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1m } } }
        - { name: COLOUR, valueFrom: { configMapKeyRef: { name: settings, key: colour } } }
        - { name: TOKEN, valueFrom: { secretKeyRef: { name: tokens, key: api.key, optional: true } } }
      envFrom: [{ prefix: SHOP_, configMapRef: { name: settings } }, { secretRef: { name: tokens } }]
      resources:
        requests: { cpu: 100m, memory: 64Mi, hugepages-2Mi: 4Mi, example.com/dongle: 1 }
        limits: { cpu: 1, memory: 128Mi, ephemeral-storage: 1Gi, hugepages-2Mi: 4Mi, example.com/dongle: 1 }
      resizePolicy: [{ resourceName: memory, restartPolicy: RestartContainer }]
      livenessProbe:
        httpGet: { path: /live, port: http, scheme: HTTP, httpHeaders: [{ name: X-Probe, value: live }] }
        periodSeconds: 5
        terminationGracePeriodSeconds: 5
      readinessProbe: { grpc: { port: 8080 }, successThreshold: 2, initialDelaySeconds: 1 }
      lifecycle: { postStart: { exec: { command: ['true'] } } }
    - name: helper
      image: 'busybox:1.35'
      ports: [{ containerPort: 9090, hostPort: 9090 }]
      lifecycle: { preStop: { httpGet: { port: 9090, path: /quit } } }
---
apiVersion: v1
kind: Pod
metadata:
  name: security
  annotations: { container.apparmor.security.beta.kubernetes.io/helper: runtime/default }
spec:
  os: { name: linux }
  hostUsers: false
  shareProcessNamespace: true
  securityContext:
    runAsNonRoot: true
    runAsUser: 1000
    runAsGroup: 1000
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
    seLinuxOptions: { type: container_t }
    seccompProfile: { type: RuntimeDefault }
    sysctls: [{ name: net.ipv4.tcp_syncookies, value: '1' }, { name: kernel.shm_rmid_forced, value: '1' }]
  volumes: [{ name: scratch, emptyDir: {} }]
  containers:
    - name: main
      image: 'busybox:1.35'
      ports: [{ containerPort: 80 }]
      readinessProbe: { httpGet: { port: 80 } }
      securityContext:
        allowPrivilegeEscalation: false
        privileged: false
        readOnlyRootFilesystem: true
        procMount: Default
        capabilities: { drop: [ALL], add: [NET_BIND_SERVICE] }
        seccompProfile: { type: Localhost, localhostProfile: profiles/shop.json }
        appArmorProfile: { type: Localhost, localhostProfile: shop }
    - name: helper
      image: 'busybox:1.35'
      securityContext: { runAsUser: 1001, allowPrivilegeEscalation: false, capabilities: { drop: [ALL] } }
---
apiVersion: v1
kind: Pod
metadata: { name: windows }
spec:
  os: { name: windows }
  hostNetwork: true
  securityContext: { windowsOptions: { hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM' } }
  containers:
    - name: main
      image: 'example.com/agent:1'
      securityContext: { windowsOptions: { gmsaCredentialSpecName: agent, hostProcess: true } }
---
apiVersion: v1
kind: Pod
metadata: { name: placement, labels: { app: shop, release: blue } }
spec:
  containers: [{ name: main, image: 'busybox:1.35' }]
  nodeSelector: { kubernetes.io/os: linux }
  schedulingGates: [{ name: example.com/quota }]
  readinessGates: [{ conditionType: example.com/balanced }]
  hostname: shop
  subdomain: shops
  dnsPolicy: None
  dnsConfig:
    { nameservers: [10.0.0.10, '2001:db8::53'], searches: [example.com.], options: [{ name: ndots, value: '2' }] }
  hostAliases: [{ ip: 10.0.0.7, hostnames: [till.example.com] }]
  tolerations:
    - { key: example.com/spot, operator: Equal, value: 'true', effect: NoSchedule }
    - { operator: Exists, effect: NoExecute, tolerationSeconds: 30 }
  topologySpreadConstraints:
    - maxSkew: 1
      minDomains: 2
      topologyKey: topology.kubernetes.io/zone
      whenUnsatisfiable: DoNotSchedule
      nodeTaintsPolicy: Honor
      labelSelector: { matchLabels: { app: shop } }
      matchLabelKeys: [release]
    - { maxSkew: 2, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: ScheduleAnyway }
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{ key: disk, operator: In, values: [ssd] }, { key: cores, operator: Gt, values: ['4'] }]
            matchFields: [{ key: metadata.name, operator: NotIn, values: [node9] }]
      preferredDuringSchedulingIgnoredDuringExecution:
        - { weight: 10, preference: { matchExpressions: [{ key: quiet, operator: Exists }] } }
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - topologyKey: kubernetes.io/hostname
          labelSelector: { matchExpressions: [{ key: app, operator: In, values: [cache] }] }
          namespaces: [caches]
          matchLabelKeys: [release]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            labelSelector: { matchLabels: { app: shop } }
            namespaceSelector: { matchLabels: { team: shop } }
            mismatchLabelKeys: [release]
---
apiVersion: v1
kind: Pod
metadata: { name: shared-resources }
spec:
  resources: { requests: { cpu: 1, memory: 256Mi }, limits: { cpu: 2, memory: 512Mi } }
  resourceClaims: [{ name: gpu, resourceClaimTemplateName: one-gpu }]
  initContainers: [{ name: prepare, image: 'busybox:1.35', resources: { requests: { cpu: 900m } } }]
  containers:
    - {
        name: main,
        image: 'busybox:1.35',
        resources: { requests: { cpu: 500m }, limits: { memory: 128Mi }, claims: [{ name: gpu }] },
      }
    - { name: helper, image: 'busybox:1.35', resources: { requests: { cpu: 250m, memory: 64Mi } } }
---
apiVersion: v1
kind: Pod
metadata: { name: volumes }
spec:
  containers:
    - name: main
      image: 'busybox:1.35'
      securityContext: { privileged: true }
      volumeMounts:
        - { name: scratch, mountPath: /scratch, subPath: a/b, mountPropagation: Bidirectional }
        - { name: settings, mountPath: /etc/shop, readOnly: true, recursiveReadOnly: IfPossible }
        - { name: logs, mountPath: /logs, subPathExpr: $(POD) }
      volumeDevices: [{ name: disk, devicePath: /dev/disk0 }]
  volumes:
    - { name: scratch, emptyDir: { medium: Memory, sizeLimit: 1Gi } }
    - { name: logs, hostPath: { path: /var/log/shop, type: DirectoryOrCreate } }
    - { name: disk, persistentVolumeClaim: { claimName: disk } }
    - {
        name: settings,
        configMap: { name: settings, defaultMode: 420, items: [{ key: colour, path: colour.txt, mode: 256 }] },
      }
    - { name: tokens, secret: { secretName: tokens, items: [{ key: api.key, path: keys/api }] } }
    - name: about
      downwardAPI:
        items:
          - { path: labels, fieldRef: { fieldPath: metadata.labels } }
          - { path: memory, resourceFieldRef: { containerName: main, resource: limits.memory, divisor: 1Mi } }
    - name: all
      projected:
        defaultMode: 288
        sources:
          - secret: { name: tokens, items: [{ key: api.key, path: api }] }
          - configMap: { name: settings, items: [{ key: colour, path: colour }] }
          - downwardAPI: { items: [{ path: uid, fieldRef: { fieldPath: metadata.uid } }] }
          - serviceAccountToken: { path: token, audience: vault, expirationSeconds: 3600 }
    - { name: store, csi: { driver: secrets-store.csi.k8s.io, nodePublishSecretRef: { name: store } } }
    - name: cache
      ephemeral:
        volumeClaimTemplate:
          metadata: { labels: { app: shop } }
          spec: { accessModes: [ReadWriteOnce], resources: { requests: { storage: 1Gi } } }
---
apiVersion: v1
kind: PodTemplate
metadata: { name: drivers }
template:
  spec:
    containers: [{ name: main, image: 'busybox:1.35' }]
    volumes:
      - { name: nfs, nfs: { server: files.example.com, path: /exports } }
      - { name: git, gitRepo: { repository: 'https://example.com/shop.git', directory: shop } }
      - { name: gce, gcePersistentDisk: { pdName: disk, partition: 1 } }
      - { name: aws, awsElasticBlockStore: { volumeID: vol-1, partition: 1 } }
      - name: iscsi
        iscsi:
          targetPortal: '10.0.0.9:3260'
          iqn: 'iqn.2001-04.com.example:storage'
          initiatorName: 'iqn.2001-04.com.example:node'
          lun: 0
          chapAuthSession: true
          secretRef: { name: chap }
      - { name: gluster, glusterfs: { endpoints: gluster, path: shop } }
      - { name: flocker, flocker: { datasetName: shop } }
      - { name: rbd, rbd: { monitors: ['10.0.0.9:6789'], image: shop } }
      - { name: cinder, cinder: { volumeID: v1, secretRef: { name: cinder } } }
      - { name: ceph, cephfs: { monitors: ['10.0.0.9:6789'] } }
      - { name: quobyte, quobyte: { registry: 'registry:7861', volume: shop, tenant: shop } }
      - { name: fc, fc: { targetWWNs: [500a0982991b8dc5], lun: 2 } }
      - { name: flex, flexVolume: { driver: example.com/lvm, options: { size: 1g } } }
      - { name: share, azureFile: { secretName: azure, shareName: shop } }
      - {
          name: azure,
          azureDisk: { diskName: shop, diskURI: /subscriptions/1/disks/shop, kind: Managed, cachingMode: None },
        }
      - { name: vsphere, vsphereVolume: { volumePath: '[store] shop.vmdk' } }
      - { name: photon, photonPersistentDisk: { pdID: p1 } }
      - { name: portworx, portworxVolume: { volumeID: p1 } }
      - {
          name: scaleio,
          scaleIO: { gateway: 'https://example.com', system: shop, volumeName: shop, secretRef: { name: sio } },
        }
      - { name: storageos, storageos: { volumeName: shop, volumeNamespace: shop, secretRef: { name: sos } } }
---
apiVersion: v1
kind: Pod
metadata: { name: sleeper, annotations: { example.com/since: '1.30' } }
spec:
  terminationGracePeriodSeconds: 20
  containers: [{ name: main, image: 'busybox:1.35', lifecycle: { preStop: { sleep: { seconds: 5 } } } }]
