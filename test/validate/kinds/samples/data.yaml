apiVersion: v1
kind: ConfigMap
metadata: { name: settings }
data: { colour: blue, shop.conf: 'open = yes' }
binaryData: { logo.png: AAEC }
---
apiVersion: v1
kind: Secret
metadata: { name: tls }
type: kubernetes.io/tls
data: { tls.crt: AAEC }
stringData: { tls.key: placeholder }
---
apiVersion: v1
kind: Secret
metadata: { name: registry }
type: kubernetes.io/dockerconfigjson
stringData: { .dockerconfigjson: '{"auths":{}}' }
---
apiVersion: v1
kind: Secret
metadata: { name: login, annotations: { kubernetes.io/service-account.name: shop } }
type: kubernetes.io/basic-auth
stringData: { username: shop }
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: { name: disk }
spec:
  accessModes: [ReadWriteOnce, ReadOnlyMany]
  volumeMode: Block
  storageClassName: fast
  volumeAttributesClassName: gold
  resources: { requests: { storage: 1Gi } }
  selector: { matchLabels: { disk: ssd } }
  dataSource: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly }
  dataSourceRef: { apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: sample-local }
spec:
  accessModes: [ReadWriteOncePod]
  capacity: { storage: 1Gi }
  persistentVolumeReclaimPolicy: Retain
  storageClassName: fast
  local: { path: /mnt/disk }
  nodeAffinity:
    { required: { nodeSelectorTerms: [{ matchExpressions: [{ key: disk, operator: In, values: [ssd] }] }] } }
---
apiVersion: v1
kind: PersistentVolume
metadata: { name: sample-csi }
spec:
  accessModes: [ReadWriteMany]
  capacity: { storage: 1Gi }
  volumeMode: Filesystem
  csi: { driver: files.example.com, volumeHandle: v1, nodePublishSecretRef: { name: files, namespace: files } }
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata: { name: sample-fast }
provisioner: disks.example.com
parameters: { type: ssd }
reclaimPolicy: Retain
volumeBindingMode: WaitForFirstConsumer
allowedTopologies: [{ matchLabelExpressions: [{ key: topology.kubernetes.io/zone, values: [a, b] }] }]
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttributesClass
metadata: { name: gold }
driverName: disks.example.com
parameters: { iops: '4000' }
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: { name: disks.example.com }
spec:
  {
    fsGroupPolicy: File,
    volumeLifecycleModes: [Persistent],
    tokenRequests: [{ audience: disks, expirationSeconds: 600 }],
  }
---
apiVersion: storage.k8s.io/v1
kind: CSINode
metadata: { name: sample-worker }
spec:
  drivers:
    - { name: disks.example.com, nodeID: i-123, topologyKeys: [example.com/zone, rack], allocatable: { count: 8 } }
    - { name: files.example.com, nodeID: worker }
---
apiVersion: storage.k8s.io/v1
kind: CSIStorageCapacity
metadata: { name: zone-a }
storageClassName: sample-fast
nodeTopology: { matchLabels: { example.com/zone: a } }
capacity: 1Ti
maximumVolumeSize: 100Gi
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: sample-named }
spec: { attacher: disks.example.com, nodeName: sample-worker, source: { persistentVolumeName: sample-csi } }
---
apiVersion: storage.k8s.io/v1
kind: VolumeAttachment
metadata: { name: sample-inline }
spec:
  attacher: disks.example.com
  nodeName: sample-worker
  source:
    inlineVolumeSpec: { accessModes: [ReadWriteOnce], csi: { driver: disks.example.com, volumeHandle: v1 } }
