apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: { name: sample-gpu }
spec:
  selectors:
    - cel: { expression: device.driver == 'gpu.example.com' }
    - cel: { expression: "device.attributes['gpu.example.com'].model.startsWith('a')" }
  config: [{ opaque: { driver: gpu.example.com, parameters: { sharing: time } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaim
metadata: { name: gpu }
spec:
  devices:
    requests:
      - name: gpu
        exactly:
          deviceClassName: sample-gpu
          allocationMode: ExactCount
          count: 2
          selectors:
            - cel: { expression: "device.capacity['gpu.example.com'].memory.compareTo(quantity('8Gi')) >= 0" }
      - name: nic
        firstAvailable:
          - { name: fast, deviceClassName: sample-nic, allocationMode: All }
          - { name: any, deviceClassName: sample-nic, selectors: [{ cel: { expression: device.driver != 'old' } }] }
    constraints: [{ requests: [gpu, nic/fast], matchAttribute: example.com/numa }]
    config: [{ requests: [gpu], opaque: { driver: gpu.example.com, parameters: { sharing: time } } }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceClaimTemplate
metadata: { name: gpu }
spec:
  metadata: { labels: { app: trainer }, annotations: { example.com/team: shop } }
  spec:
    devices:
      requests: [{ name: gpu, exactly: { deviceClassName: sample-gpu } }]
      constraints: [{ matchAttribute: example.com/numa }]
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: sample-gpus }
spec:
  driver: gpu.example.com
  nodeName: worker
  pool: { name: rack/worker, generation: 1, resourceSliceCount: 1 }
  devices:
    - name: gpu-0
      attributes:
        { model: { string: a1 }, example.com/numa: { int: 0 }, firmware: { version: 1.2.3 }, ecc: { bool: true } }
      capacity: { memory: { value: 16Gi } }
    - { name: gpu-1 }
---
apiVersion: resource.k8s.io/v1
kind: ResourceSlice
metadata: { name: sample-fabric }
spec:
  driver: fabric.example.com
  nodeSelector: { nodeSelectorTerms: [{ matchExpressions: [{ key: rack, operator: In, values: [a] }] }] }
  pool: { name: fabric, generation: 0, resourceSliceCount: 2 }
  devices: [{ name: link }]
