---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: valkeyclusters.valkey.io
spec:
  group: valkey.io
  scope: Namespaced
  names:
    kind: ValkeyCluster
    listKind: ValkeyClusterList
    plural: valkeyclusters
    singular: valkeycluster
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: State
          type: string
          jsonPath: ".status.state"
        - name: Reason
          type: string
          jsonPath: ".status.reason"
        - name: ReadyShards
          type: integer
          jsonPath: ".status.readyShards"
          priority: 1
        - name: Age
          type: date
          jsonPath: ".metadata.creationTimestamp"
      schema:
        openAPIV3Schema:
          type: object
          required:
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              type: object
              required:
                - shards
              properties:
                shards:
                  type: integer
                  description: The number of primaries.
                  format: int32
                  minimum: 1
                replicas:
                  type: integer
                  description: Replicas of each shard.
                  format: int32
                  minimum: 0
                image:
                  type: string
                  description: Valkey 9.0 or later.
                imagePullSecrets:
                  type: array
                  items:
                    type: object
                    x-kubernetes-map-type: atomic
                    properties:
                      name:
                        type: string
                        default: ""
                resources:
                  type: object
                  properties:
                    claims:
                      type: array
                      x-kubernetes-list-map-keys:
                        - name
                      x-kubernetes-list-type: map
                      items:
                        type: object
                        required:
                          - name
                        properties:
                          name:
                            type: string
                          request:
                            type: string
                    limits:
                      type: object
                      additionalProperties:
                        anyOf:
                          - type: integer
                          - type: string
                        x-kubernetes-int-or-string: true
                        pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                    requests:
                      type: object
                      additionalProperties:
                        anyOf:
                          - type: integer
                          - type: string
                        x-kubernetes-int-or-string: true
                        pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                  description: Of the server container.
                config:
                  type: object
                  additionalProperties:
                    type: string
                  description: Lines of valkey.conf, written without quotes.
                containers:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      args:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: string
                      command:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: string
                      env:
                        type: array
                        x-kubernetes-list-map-keys:
                          - name
                        x-kubernetes-list-type: map
                        items:
                          type: object
                          required:
                            - name
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                configMapKeyRef:
                                  type: object
                                  required:
                                    - key
                                  x-kubernetes-map-type: atomic
                                  properties:
                                    key:
                                      type: string
                                    name:
                                      type: string
                                      default: ""
                                    optional:
                                      type: boolean
                                fieldRef:
                                  type: object
                                  required:
                                    - fieldPath
                                  x-kubernetes-map-type: atomic
                                  properties:
                                    apiVersion:
                                      type: string
                                    fieldPath:
                                      type: string
                                fileKeyRef:
                                  type: object
                                  required:
                                    - volumeName
                                    - path
                                    - key
                                  x-kubernetes-map-type: atomic
                                  properties:
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                                      default: false
                                    path:
                                      type: string
                                    volumeName:
                                      type: string
                                resourceFieldRef:
                                  type: object
                                  required:
                                    - resource
                                  x-kubernetes-map-type: atomic
                                  properties:
                                    containerName:
                                      type: string
                                    divisor:
                                      anyOf:
                                        - type: integer
                                        - type: string
                                      x-kubernetes-int-or-string: true
                                      pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                    resource:
                                      type: string
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  x-kubernetes-map-type: atomic
                                  properties:
                                    key:
                                      type: string
                                    name:
                                      type: string
                                      default: ""
                                    optional:
                                      type: boolean
                      envFrom:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: object
                          properties:
                            configMapRef:
                              type: object
                              properties:
                                name:
                                  type: string
                                  default: ""
                                optional:
                                  type: boolean
                              x-kubernetes-map-type: atomic
                            prefix:
                              type: string
                            secretRef:
                              type: object
                              properties:
                                name:
                                  type: string
                                  default: ""
                                optional:
                                  type: boolean
                              x-kubernetes-map-type: atomic
                      image:
                        type: string
                      imagePullPolicy:
                        type: string
                      lifecycle:
                        type: object
                        properties:
                          postStart:
                            type: object
                            properties:
                              exec:
                                type: object
                                properties:
                                  command:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                              httpGet:
                                type: object
                                required:
                                  - port
                                properties:
                                  host:
                                    type: string
                                  httpHeaders:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - name
                                        - value
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                  path:
                                    type: string
                                  port:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                                  scheme:
                                    type: string
                              sleep:
                                type: object
                                required:
                                  - seconds
                                properties:
                                  seconds:
                                    type: integer
                                    format: int64
                              tcpSocket:
                                type: object
                                required:
                                  - port
                                properties:
                                  host:
                                    type: string
                                  port:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                          preStop:
                            type: object
                            properties:
                              exec:
                                type: object
                                properties:
                                  command:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                              httpGet:
                                type: object
                                required:
                                  - port
                                properties:
                                  host:
                                    type: string
                                  httpHeaders:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - name
                                        - value
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                  path:
                                    type: string
                                  port:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                                  scheme:
                                    type: string
                              sleep:
                                type: object
                                required:
                                  - seconds
                                properties:
                                  seconds:
                                    type: integer
                                    format: int64
                              tcpSocket:
                                type: object
                                required:
                                  - port
                                properties:
                                  host:
                                    type: string
                                  port:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                          stopSignal:
                            type: string
                      livenessProbe:
                        type: object
                        properties:
                          exec:
                            type: object
                            properties:
                              command:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                          failureThreshold:
                            type: integer
                            format: int32
                          grpc:
                            type: object
                            required:
                              - port
                            properties:
                              port:
                                type: integer
                                format: int32
                              service:
                                type: string
                                default: ""
                          httpGet:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              httpHeaders:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: object
                                  required:
                                    - name
                                    - value
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                              path:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                              scheme:
                                type: string
                          initialDelaySeconds:
                            type: integer
                            format: int32
                          periodSeconds:
                            type: integer
                            format: int32
                          successThreshold:
                            type: integer
                            format: int32
                          tcpSocket:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                          terminationGracePeriodSeconds:
                            type: integer
                            format: int64
                          timeoutSeconds:
                            type: integer
                            format: int32
                      name:
                        type: string
                      ports:
                        type: array
                        x-kubernetes-list-map-keys:
                          - containerPort
                          - protocol
                        x-kubernetes-list-type: map
                        items:
                          type: object
                          required:
                            - containerPort
                          properties:
                            containerPort:
                              type: integer
                              format: int32
                            hostIP:
                              type: string
                            hostPort:
                              type: integer
                              format: int32
                            name:
                              type: string
                            protocol:
                              type: string
                              default: TCP
                      readinessProbe:
                        type: object
                        properties:
                          exec:
                            type: object
                            properties:
                              command:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                          failureThreshold:
                            type: integer
                            format: int32
                          grpc:
                            type: object
                            required:
                              - port
                            properties:
                              port:
                                type: integer
                                format: int32
                              service:
                                type: string
                                default: ""
                          httpGet:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              httpHeaders:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: object
                                  required:
                                    - name
                                    - value
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                              path:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                              scheme:
                                type: string
                          initialDelaySeconds:
                            type: integer
                            format: int32
                          periodSeconds:
                            type: integer
                            format: int32
                          successThreshold:
                            type: integer
                            format: int32
                          tcpSocket:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                          terminationGracePeriodSeconds:
                            type: integer
                            format: int64
                          timeoutSeconds:
                            type: integer
                            format: int32
                      resizePolicy:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: object
                          required:
                            - resourceName
                            - restartPolicy
                          properties:
                            resourceName:
                              type: string
                            restartPolicy:
                              type: string
                      resources:
                        type: object
                        properties:
                          claims:
                            type: array
                            x-kubernetes-list-map-keys:
                              - name
                            x-kubernetes-list-type: map
                            items:
                              type: object
                              required:
                                - name
                              properties:
                                name:
                                  type: string
                                request:
                                  type: string
                          limits:
                            type: object
                            additionalProperties:
                              anyOf:
                                - type: integer
                                - type: string
                              x-kubernetes-int-or-string: true
                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                          requests:
                            type: object
                            additionalProperties:
                              anyOf:
                                - type: integer
                                - type: string
                              x-kubernetes-int-or-string: true
                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                      restartPolicy:
                        type: string
                      restartPolicyRules:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: object
                          required:
                            - action
                          properties:
                            action:
                              type: string
                            exitCodes:
                              type: object
                              required:
                                - operator
                              properties:
                                operator:
                                  type: string
                                values:
                                  type: array
                                  x-kubernetes-list-type: set
                                  items:
                                    type: integer
                                    format: int32
                      securityContext:
                        type: object
                        properties:
                          allowPrivilegeEscalation:
                            type: boolean
                          appArmorProfile:
                            type: object
                            required:
                              - type
                            properties:
                              localhostProfile:
                                type: string
                              type:
                                type: string
                          capabilities:
                            type: object
                            properties:
                              add:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                              drop:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                          privileged:
                            type: boolean
                          procMount:
                            type: string
                          readOnlyRootFilesystem:
                            type: boolean
                          runAsGroup:
                            type: integer
                            format: int64
                          runAsNonRoot:
                            type: boolean
                          runAsUser:
                            type: integer
                            format: int64
                          seLinuxOptions:
                            type: object
                            properties:
                              level:
                                type: string
                              role:
                                type: string
                              type:
                                type: string
                              user:
                                type: string
                          seccompProfile:
                            type: object
                            required:
                              - type
                            properties:
                              localhostProfile:
                                type: string
                              type:
                                type: string
                          windowsOptions:
                            type: object
                            properties:
                              gmsaCredentialSpec:
                                type: string
                              gmsaCredentialSpecName:
                                type: string
                              hostProcess:
                                type: boolean
                              runAsUserName:
                                type: string
                      startupProbe:
                        type: object
                        properties:
                          exec:
                            type: object
                            properties:
                              command:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                          failureThreshold:
                            type: integer
                            format: int32
                          grpc:
                            type: object
                            required:
                              - port
                            properties:
                              port:
                                type: integer
                                format: int32
                              service:
                                type: string
                                default: ""
                          httpGet:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              httpHeaders:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: object
                                  required:
                                    - name
                                    - value
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                              path:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                              scheme:
                                type: string
                          initialDelaySeconds:
                            type: integer
                            format: int32
                          periodSeconds:
                            type: integer
                            format: int32
                          successThreshold:
                            type: integer
                            format: int32
                          tcpSocket:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                          terminationGracePeriodSeconds:
                            type: integer
                            format: int64
                          timeoutSeconds:
                            type: integer
                            format: int32
                      stdin:
                        type: boolean
                      stdinOnce:
                        type: boolean
                      terminationMessagePath:
                        type: string
                      terminationMessagePolicy:
                        type: string
                      tty:
                        type: boolean
                      volumeDevices:
                        type: array
                        x-kubernetes-list-map-keys:
                          - devicePath
                        x-kubernetes-list-type: map
                        items:
                          type: object
                          required:
                            - name
                            - devicePath
                          properties:
                            devicePath:
                              type: string
                            name:
                              type: string
                      volumeMounts:
                        type: array
                        x-kubernetes-list-map-keys:
                          - mountPath
                        x-kubernetes-list-type: map
                        items:
                          type: object
                          required:
                            - name
                            - mountPath
                          properties:
                            mountPath:
                              type: string
                            mountPropagation:
                              type: string
                            name:
                              type: string
                            readOnly:
                              type: boolean
                            recursiveReadOnly:
                              type: string
                            subPath:
                              type: string
                            subPathExpr:
                              type: string
                      workingDir:
                        type: string
                  description: Patches of server and metrics-exporter. Other names add containers.
                podSecurityContext:
                  type: object
                  properties:
                    appArmorProfile:
                      type: object
                      required:
                        - type
                      properties:
                        localhostProfile:
                          type: string
                        type:
                          type: string
                    fsGroup:
                      type: integer
                      format: int64
                    fsGroupChangePolicy:
                      type: string
                    runAsGroup:
                      type: integer
                      format: int64
                    runAsNonRoot:
                      type: boolean
                    runAsUser:
                      type: integer
                      format: int64
                    seLinuxChangePolicy:
                      type: string
                    seLinuxOptions:
                      type: object
                      properties:
                        level:
                          type: string
                        role:
                          type: string
                        type:
                          type: string
                        user:
                          type: string
                    seccompProfile:
                      type: object
                      required:
                        - type
                      properties:
                        localhostProfile:
                          type: string
                        type:
                          type: string
                    supplementalGroups:
                      type: array
                      x-kubernetes-list-type: atomic
                      items:
                        type: integer
                        format: int64
                    supplementalGroupsPolicy:
                      type: string
                    sysctls:
                      type: array
                      x-kubernetes-list-type: atomic
                      items:
                        type: object
                        required:
                          - name
                          - value
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                    windowsOptions:
                      type: object
                      properties:
                        gmsaCredentialSpec:
                          type: string
                        gmsaCredentialSpecName:
                          type: string
                        hostProcess:
                          type: boolean
                        runAsUserName:
                          type: string
                terminationGracePeriodSeconds:
                  type: integer
                  format: int64
                  minimum: 1
                persistence:
                  type: object
                  required:
                    - size
                  properties:
                    size:
                      anyOf:
                        - type: integer
                        - type: string
                      x-kubernetes-int-or-string: true
                      pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                    storageClassName:
                      type: string
                    reclaimPolicy:
                      type: string
                      description: What happens to the claim of a removed node.
                      enum:
                        - Retain
                        - Delete
                      default: Retain
                  description: One claim for each node, mounted at /data.
                workloadType:
                  type: string
                  description: What runs each pod.
                  enum:
                    - StatefulSet
                    - Deployment
                  default: StatefulSet
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: the kind of workload cannot change
                exporter:
                  type: object
                  properties:
                    enabled:
                      type: boolean
                      description: Runs the exporter. It is off if this is left out while another field here is set.
                    image:
                      type: string
                      description: The exporter's image.
                    args:
                      type: array
                      items:
                        type: string
                      description: The exporter's arguments.
                    resources:
                      type: object
                      properties:
                        claims:
                          type: array
                          x-kubernetes-list-map-keys:
                            - name
                          x-kubernetes-list-type: map
                          items:
                            type: object
                            required:
                              - name
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                        limits:
                          type: object
                          additionalProperties:
                            anyOf:
                              - type: integer
                              - type: string
                            x-kubernetes-int-or-string: true
                            pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                        requests:
                          type: object
                          additionalProperties:
                            anyOf:
                              - type: integer
                              - type: string
                            x-kubernetes-int-or-string: true
                            pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          type: object
                          required:
                            - type
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              x-kubernetes-list-type: atomic
                              items:
                                type: string
                            drop:
                              type: array
                              x-kubernetes-list-type: atomic
                              items:
                                type: string
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          type: integer
                          format: int64
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          type: integer
                          format: int64
                        seLinuxOptions:
                          type: object
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                        seccompProfile:
                          type: object
                          required:
                            - type
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                        windowsOptions:
                          type: object
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                  description: A Prometheus exporter beside each server.
                  default:
                    enabled: true
                networking:
                  type: object
                  properties:
                    tls:
                      type: object
                      required:
                        - certificate
                      properties:
                        certificate:
                          type: object
                          required:
                            - secretName
                          properties:
                            secretName:
                              type: string
                              description: Holds ca.crt, tls.crt and tls.key.
                              minLength: 1
                              maxLength: 253
                      description: TLS for clients, replication and the cluster bus.
                scheduling:
                  type: object
                  properties:
                    affinity:
                      type: object
                      properties:
                        nodeAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
                              x-kubernetes-list-type: atomic
                              items:
                                type: object
                                required:
                                  - weight
                                  - preference
                                properties:
                                  preference:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                      matchFields:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                  weight:
                                    type: integer
                                    format: int32
                            requiredDuringSchedulingIgnoredDuringExecution:
                              type: object
                              required:
                                - nodeSelectorTerms
                              x-kubernetes-map-type: atomic
                              properties:
                                nodeSelectorTerms:
                                  type: array
                                  x-kubernetes-list-type: atomic
                                  items:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                      matchFields:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                        podAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
                              x-kubernetes-list-type: atomic
                              items:
                                type: object
                                required:
                                  - weight
                                  - podAffinityTerm
                                properties:
                                  podAffinityTerm:
                                    type: object
                                    required:
                                      - topologyKey
                                    properties:
                                      labelSelector:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        properties:
                                          matchExpressions:
                                            type: array
                                            x-kubernetes-list-type: atomic
                                            items:
                                              type: object
                                              required:
                                                - key
                                                - operator
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      matchLabelKeys:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: string
                                      mismatchLabelKeys:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: string
                                      namespaceSelector:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        properties:
                                          matchExpressions:
                                            type: array
                                            x-kubernetes-list-type: atomic
                                            items:
                                              type: object
                                              required:
                                                - key
                                                - operator
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      namespaces:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: string
                                      topologyKey:
                                        type: string
                                  weight:
                                    type: integer
                                    format: int32
                            requiredDuringSchedulingIgnoredDuringExecution:
                              type: array
                              x-kubernetes-list-type: atomic
                              items:
                                type: object
                                required:
                                  - topologyKey
                                properties:
                                  labelSelector:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  matchLabelKeys:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  mismatchLabelKeys:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  namespaceSelector:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                        podAntiAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
                              x-kubernetes-list-type: atomic
                              items:
                                type: object
                                required:
                                  - weight
                                  - podAffinityTerm
                                properties:
                                  podAffinityTerm:
                                    type: object
                                    required:
                                      - topologyKey
                                    properties:
                                      labelSelector:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        properties:
                                          matchExpressions:
                                            type: array
                                            x-kubernetes-list-type: atomic
                                            items:
                                              type: object
                                              required:
                                                - key
                                                - operator
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      matchLabelKeys:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: string
                                      mismatchLabelKeys:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: string
                                      namespaceSelector:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        properties:
                                          matchExpressions:
                                            type: array
                                            x-kubernetes-list-type: atomic
                                            items:
                                              type: object
                                              required:
                                                - key
                                                - operator
                                              properties:
                                                key:
                                                  type: string
                                                operator:
                                                  type: string
                                                values:
                                                  type: array
                                                  x-kubernetes-list-type: atomic
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      namespaces:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: string
                                      topologyKey:
                                        type: string
                                  weight:
                                    type: integer
                                    format: int32
                            requiredDuringSchedulingIgnoredDuringExecution:
                              type: array
                              x-kubernetes-list-type: atomic
                              items:
                                type: object
                                required:
                                  - topologyKey
                                properties:
                                  labelSelector:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  matchLabelKeys:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  mismatchLabelKeys:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  namespaceSelector:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                    nodeSelector:
                      type: object
                      additionalProperties:
                        type: string
                      description: Labels that a node must have.
                    priorityClassName:
                      type: string
                    tolerations:
                      type: array
                      items:
                        type: object
                        properties:
                          effect:
                            type: string
                          key:
                            type: string
                          operator:
                            type: string
                          tolerationSeconds:
                            type: integer
                            format: int64
                          value:
                            type: string
                    topologySpreadConstraints:
                      type: array
                      items:
                        type: object
                        required:
                          - maxSkew
                          - topologyKey
                          - whenUnsatisfiable
                        properties:
                          labelSelector:
                            type: object
                            x-kubernetes-map-type: atomic
                            properties:
                              matchExpressions:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: object
                                  required:
                                    - key
                                    - operator
                                  properties:
                                    key:
                                      type: string
                                    operator:
                                      type: string
                                    values:
                                      type: array
                                      x-kubernetes-list-type: atomic
                                      items:
                                        type: string
                              matchLabels:
                                type: object
                                additionalProperties:
                                  type: string
                          matchLabelKeys:
                            type: array
                            x-kubernetes-list-type: atomic
                            items:
                              type: string
                          maxSkew:
                            type: integer
                            format: int32
                          minDomains:
                            type: integer
                            format: int32
                          nodeAffinityPolicy:
                            type: string
                          nodeTaintsPolicy:
                            type: string
                          topologyKey:
                            type: string
                          whenUnsatisfiable:
                            type: string
                    node:
                      type: object
                      properties:
                        spread:
                          type: object
                          properties:
                            shard:
                              type: object
                              properties:
                                mode:
                                  type: string
                                  enum:
                                    - Disabled
                                    - Preferred
                                    - Required
                              description: Keeps a shard's members apart.
                            primaries:
                              type: object
                              properties:
                                mode:
                                  type: string
                                  enum:
                                    - Disabled
                                    - Preferred
                                    - Required
                              description: Keeps the first members of the shards apart.
                            pods:
                              type: object
                              properties:
                                mode:
                                  type: string
                                  enum:
                                    - Disabled
                                    - Preferred
                                    - Required
                              description: Keeps all pods apart.
                    zone:
                      type: object
                      properties:
                        spread:
                          type: object
                          properties:
                            shard:
                              type: object
                              properties:
                                mode:
                                  type: string
                                  enum:
                                    - Disabled
                                    - Preferred
                                    - Required
                              description: Keeps a shard's members apart.
                            primaries:
                              type: object
                              properties:
                                mode:
                                  type: string
                                  enum:
                                    - Disabled
                                    - Preferred
                                    - Required
                              description: Keeps the first members of the shards apart.
                            pods:
                              type: object
                              properties:
                                mode:
                                  type: string
                                  enum:
                                    - Disabled
                                    - Preferred
                                    - Required
                              description: Keeps all pods apart.
                        pinning:
                          type: object
                          required:
                            - zones
                          properties:
                            zones:
                              type: array
                              items:
                                type: string
                                minLength: 1
                                maxLength: 63
                                pattern: "^[A-Za-z0-9]([-A-Za-z0-9_.]*[A-Za-z0-9])?$"
                              minItems: 1
                              maxItems: 32
                              x-kubernetes-list-type: atomic
                          description: Gives each pod a fixed zone, in turn.
                          x-kubernetes-validations:
                            - rule: self.zones.all(z, self.zones.exists_one(y, y == z))
                              message: name each zone once
                  description: Where the pods run.
                users:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      name:
                        type: string
                        x-kubernetes-validations:
                          - rule: "!self.startsWith('_')"
                            message: names with a leading underscore are the operator's own
                      enabled:
                        type: boolean
                        description: The user can log in.
                        default: true
                      nopass:
                        type: boolean
                        description: Any password works.
                        default: false
                      resetpass:
                        type: boolean
                        description: No password works.
                        default: false
                      passwordSecret:
                        type: object
                        properties:
                          name:
                            type: string
                            description: By default <cluster>-users.
                          keys:
                            type: array
                            items:
                              type: string
                            description: Each holds a password. By default the user's name.
                      commands:
                        type: object
                        properties:
                          allow:
                            type: array
                            items:
                              type: string
                            description: Commands and @categories.
                          deny:
                            type: array
                            items:
                              type: string
                            description: Taken away after allow.
                      keys:
                        type: object
                        properties:
                          readWrite:
                            type: array
                            items:
                              type: string
                          readOnly:
                            type: array
                            items:
                              type: string
                          writeOnly:
                            type: array
                            items:
                              type: string
                        description: Patterns of keys.
                      channels:
                        type: object
                        properties:
                          patterns:
                            type: array
                            items:
                              type: string
                            description: Patterns of Pub/Sub channels.
                      permissions:
                        type: string
                        description: ACL rules that follow all others.
                  description: ACL users. Unless default is among them, it is open.
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - name
                podDisruptionBudget:
                  type: object
                  properties:
                    mode:
                      type: string
                      description: Cluster lets one pod be evicted at a time.
                      enum:
                        - Cluster
                        - Disabled
                      default: Cluster
              x-kubernetes-validations:
                - rule: "!(has(self.persistence) && self.workloadType == 'Deployment')"
                  message: a Deployment gets no volume; drop persistence or workloadType
                - rule: "!has(oldSelf.persistence) || has(self.persistence)"
                  message: persistence has to stay once it is on
                - rule: has(oldSelf.persistence) || !has(self.persistence)
                  message: only a new resource can gain persistence
                - rule: "!has(self.persistence) || !has(oldSelf.persistence) || quantity(self.persistence.size).compareTo(quantity(oldSelf.persistence.size)) >= 0"
                  message: a volume cannot shrink
                - rule: "!has(self.persistence) || !has(oldSelf.persistence) || ((!has(self.persistence.storageClassName) && !has(oldSelf.persistence.storageClassName)) || (has(self.persistence.storageClassName) && has(oldSelf.persistence.storageClassName) && self.persistence.storageClassName == oldSelf.persistence.storageClassName))"
                  message: a volume cannot move to another storage class
                - rule: "!has(self.scheduling) || !has(self.scheduling.node) || !has(self.scheduling.node.spread) || !( ((has(self.scheduling.node.spread.primaries) && has(self.scheduling.node.spread.primaries.mode)) ? self.scheduling.node.spread.primaries.mode : 'Disabled') == 'Required' && ((has(self.scheduling.node.spread.pods) && has(self.scheduling.node.spread.pods.mode)) ? self.scheduling.node.spread.pods.mode : 'Disabled') == 'Required' )"
                  message: make only one of primaries, pods Required in scheduling.node.spread; a pod cannot have the same constraint twice
                - rule: "!has(self.scheduling) || !has(self.scheduling.topologySpreadConstraints) || !self.scheduling.topologySpreadConstraints.exists(c, c.topologyKey == 'kubernetes.io/hostname' && c.whenUnsatisfiable == 'DoNotSchedule') || !has(self.scheduling.node) || !has(self.scheduling.node.spread) || !( ((has(self.scheduling.node.spread.primaries) && has(self.scheduling.node.spread.primaries.mode)) ? self.scheduling.node.spread.primaries.mode : 'Disabled') == 'Required' || ((has(self.scheduling.node.spread.pods) && has(self.scheduling.node.spread.pods.mode)) ? self.scheduling.node.spread.pods.mode : 'Disabled') == 'Required' )"
                  message: Required in scheduling.node.spread already gives a DoNotSchedule constraint on kubernetes.io/hostname; drop that mode or your own constraint
                - rule: "!has(self.scheduling) || !has(self.scheduling.node) || !has(self.scheduling.node.spread) || !( ((has(self.scheduling.node.spread.primaries) && has(self.scheduling.node.spread.primaries.mode)) ? self.scheduling.node.spread.primaries.mode : 'Disabled') == 'Preferred' && ((has(self.scheduling.node.spread.pods) && has(self.scheduling.node.spread.pods.mode)) ? self.scheduling.node.spread.pods.mode : 'Disabled') == 'Preferred' )"
                  message: make only one of primaries, pods Preferred in scheduling.node.spread; a pod cannot have the same constraint twice
                - rule: "!has(self.scheduling) || !has(self.scheduling.topologySpreadConstraints) || !self.scheduling.topologySpreadConstraints.exists(c, c.topologyKey == 'kubernetes.io/hostname' && c.whenUnsatisfiable == 'ScheduleAnyway') || !has(self.scheduling.node) || !has(self.scheduling.node.spread) || !( ((has(self.scheduling.node.spread.primaries) && has(self.scheduling.node.spread.primaries.mode)) ? self.scheduling.node.spread.primaries.mode : 'Disabled') == 'Preferred' || ((has(self.scheduling.node.spread.pods) && has(self.scheduling.node.spread.pods.mode)) ? self.scheduling.node.spread.pods.mode : 'Disabled') == 'Preferred' )"
                  message: Preferred in scheduling.node.spread already gives a ScheduleAnyway constraint on kubernetes.io/hostname; drop that mode or your own constraint
                - rule: "!has(self.scheduling) || !has(self.scheduling.zone) || !has(self.scheduling.zone.spread) || !( (((has(self.scheduling.zone.spread.shard) && has(self.scheduling.zone.spread.shard.mode)) ? self.scheduling.zone.spread.shard.mode : 'Disabled') == 'Required' && ((has(self.scheduling.zone.spread.primaries) && has(self.scheduling.zone.spread.primaries.mode)) ? self.scheduling.zone.spread.primaries.mode : 'Disabled') == 'Required') || (((has(self.scheduling.zone.spread.shard) && has(self.scheduling.zone.spread.shard.mode)) ? self.scheduling.zone.spread.shard.mode : 'Disabled') == 'Required' && ((has(self.scheduling.zone.spread.pods) && has(self.scheduling.zone.spread.pods.mode)) ? self.scheduling.zone.spread.pods.mode : 'Disabled') == 'Required') || (((has(self.scheduling.zone.spread.primaries) && has(self.scheduling.zone.spread.primaries.mode)) ? self.scheduling.zone.spread.primaries.mode : 'Disabled') == 'Required' && ((has(self.scheduling.zone.spread.pods) && has(self.scheduling.zone.spread.pods.mode)) ? self.scheduling.zone.spread.pods.mode : 'Disabled') == 'Required') )"
                  message: make only one of shard, primaries, pods Required in scheduling.zone.spread; a pod cannot have the same constraint twice
                - rule: "!has(self.scheduling) || !has(self.scheduling.topologySpreadConstraints) || !self.scheduling.topologySpreadConstraints.exists(c, c.topologyKey == 'topology.kubernetes.io/zone' && c.whenUnsatisfiable == 'DoNotSchedule') || !has(self.scheduling.zone) || !has(self.scheduling.zone.spread) || !( ((has(self.scheduling.zone.spread.shard) && has(self.scheduling.zone.spread.shard.mode)) ? self.scheduling.zone.spread.shard.mode : 'Disabled') == 'Required' || ((has(self.scheduling.zone.spread.primaries) && has(self.scheduling.zone.spread.primaries.mode)) ? self.scheduling.zone.spread.primaries.mode : 'Disabled') == 'Required' || ((has(self.scheduling.zone.spread.pods) && has(self.scheduling.zone.spread.pods.mode)) ? self.scheduling.zone.spread.pods.mode : 'Disabled') == 'Required' )"
                  message: Required in scheduling.zone.spread already gives a DoNotSchedule constraint on topology.kubernetes.io/zone; drop that mode or your own constraint
                - rule: "!has(self.scheduling) || !has(self.scheduling.zone) || !has(self.scheduling.zone.spread) || !( (((has(self.scheduling.zone.spread.shard) && has(self.scheduling.zone.spread.shard.mode)) ? self.scheduling.zone.spread.shard.mode : 'Disabled') == 'Preferred' && ((has(self.scheduling.zone.spread.primaries) && has(self.scheduling.zone.spread.primaries.mode)) ? self.scheduling.zone.spread.primaries.mode : 'Disabled') == 'Preferred') || (((has(self.scheduling.zone.spread.shard) && has(self.scheduling.zone.spread.shard.mode)) ? self.scheduling.zone.spread.shard.mode : 'Disabled') == 'Preferred' && ((has(self.scheduling.zone.spread.pods) && has(self.scheduling.zone.spread.pods.mode)) ? self.scheduling.zone.spread.pods.mode : 'Disabled') == 'Preferred') || (((has(self.scheduling.zone.spread.primaries) && has(self.scheduling.zone.spread.primaries.mode)) ? self.scheduling.zone.spread.primaries.mode : 'Disabled') == 'Preferred' && ((has(self.scheduling.zone.spread.pods) && has(self.scheduling.zone.spread.pods.mode)) ? self.scheduling.zone.spread.pods.mode : 'Disabled') == 'Preferred') )"
                  message: make only one of shard, primaries, pods Preferred in scheduling.zone.spread; a pod cannot have the same constraint twice
                - rule: "!has(self.scheduling) || !has(self.scheduling.topologySpreadConstraints) || !self.scheduling.topologySpreadConstraints.exists(c, c.topologyKey == 'topology.kubernetes.io/zone' && c.whenUnsatisfiable == 'ScheduleAnyway') || !has(self.scheduling.zone) || !has(self.scheduling.zone.spread) || !( ((has(self.scheduling.zone.spread.shard) && has(self.scheduling.zone.spread.shard.mode)) ? self.scheduling.zone.spread.shard.mode : 'Disabled') == 'Preferred' || ((has(self.scheduling.zone.spread.primaries) && has(self.scheduling.zone.spread.primaries.mode)) ? self.scheduling.zone.spread.primaries.mode : 'Disabled') == 'Preferred' || ((has(self.scheduling.zone.spread.pods) && has(self.scheduling.zone.spread.pods.mode)) ? self.scheduling.zone.spread.pods.mode : 'Disabled') == 'Preferred' )"
                  message: Preferred in scheduling.zone.spread already gives a ScheduleAnyway constraint on topology.kubernetes.io/zone; drop that mode or your own constraint
                - rule: "!has(self.scheduling) || !has(self.scheduling.zone) || !has(self.scheduling.zone.pinning) || !has(self.scheduling.zone.spread) || ( ((has(self.scheduling.zone.spread.shard) && has(self.scheduling.zone.spread.shard.mode)) ? self.scheduling.zone.spread.shard.mode : 'Disabled') == 'Disabled' && ((has(self.scheduling.zone.spread.primaries) && has(self.scheduling.zone.spread.primaries.mode)) ? self.scheduling.zone.spread.primaries.mode : 'Disabled') == 'Disabled' && ((has(self.scheduling.zone.spread.pods) && has(self.scheduling.zone.spread.pods.mode)) ? self.scheduling.zone.spread.pods.mode : 'Disabled') == 'Disabled' )"
                  message: pinned pods cannot also be spread over zones; drop scheduling.zone.pinning or scheduling.zone.spread
                - rule: "!has(oldSelf.scheduling) || !has(oldSelf.scheduling.zone) || !has(oldSelf.scheduling.zone.pinning) || !has(self.scheduling) || !has(self.scheduling.zone) || !has(self.scheduling.zone.pinning) || self.scheduling.zone.pinning.zones == oldSelf.scheduling.zone.pinning.zones"
                  message: the pinned zones cannot change in one step; apply without scheduling.zone.pinning first
                - rule: "!has(self.scheduling) || !has(self.scheduling.zone) || !has(self.scheduling.zone.pinning) || !has(self.scheduling.nodeSelector) || !('topology.kubernetes.io/zone' in self.scheduling.nodeSelector)"
                  message: pinning chooses the zone; drop topology.kubernetes.io/zone from scheduling.nodeSelector
            status:
              type: object
              properties:
                state:
                  type: string
                  enum:
                    - Initializing
                    - Reconciling
                    - Ready
                    - Degraded
                    - Failed
                  default: Initializing
                reason:
                  type: string
                message:
                  type: string
                shards:
                  type: integer
                  format: int32
                  default: 0
                readyShards:
                  type: integer
                  format: int32
                  default: 0
                conditions:
                  type: array
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - lastTransitionTime
                      - reason
                      - message
                    properties:
                      lastTransitionTime:
                        type: string
                        format: date-time
                      message:
                        type: string
                        maxLength: 32768
                      observedGeneration:
                        type: integer
                        format: int64
                        minimum: 0
                      reason:
                        type: string
                        minLength: 1
                        maxLength: 1024
                        pattern: "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      type:
                        type: string
                        maxLength: 316
                        pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
              default:
                readyShards: 0
                state: Initializing
          description: A sharded Valkey.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: valkeynodes.valkey.io
spec:
  group: valkey.io
  scope: Namespaced
  names:
    kind: ValkeyNode
    listKind: ValkeyNodeList
    plural: valkeynodes
    singular: valkeynode
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Ready
          type: boolean
          jsonPath: ".status.ready"
        - name: Role
          type: string
          jsonPath: ".status.role"
        - name: Pod
          type: string
          jsonPath: ".status.podName"
        - name: IP
          type: string
          jsonPath: ".status.podIP"
          priority: 1
        - name: Age
          type: date
          jsonPath: ".metadata.creationTimestamp"
      schema:
        openAPIV3Schema:
          type: object
          required:
            - metadata
            - spec
          properties:
            apiVersion:
              type: string
            kind:
              type: string
            metadata:
              type: object
            spec:
              type: object
              properties:
                image:
                  type: string
                  description: Valkey 9.0 or later.
                imagePullSecrets:
                  type: array
                  items:
                    type: object
                    x-kubernetes-map-type: atomic
                    properties:
                      name:
                        type: string
                        default: ""
                resources:
                  type: object
                  properties:
                    claims:
                      type: array
                      x-kubernetes-list-map-keys:
                        - name
                      x-kubernetes-list-type: map
                      items:
                        type: object
                        required:
                          - name
                        properties:
                          name:
                            type: string
                          request:
                            type: string
                    limits:
                      type: object
                      additionalProperties:
                        anyOf:
                          - type: integer
                          - type: string
                        x-kubernetes-int-or-string: true
                        pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                    requests:
                      type: object
                      additionalProperties:
                        anyOf:
                          - type: integer
                          - type: string
                        x-kubernetes-int-or-string: true
                        pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                  description: Of the server container.
                config:
                  type: object
                  additionalProperties:
                    type: string
                  description: Lines of valkey.conf, written without quotes.
                containers:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                    properties:
                      args:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: string
                      command:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: string
                      env:
                        type: array
                        x-kubernetes-list-map-keys:
                          - name
                        x-kubernetes-list-type: map
                        items:
                          type: object
                          required:
                            - name
                          properties:
                            name:
                              type: string
                            value:
                              type: string
                            valueFrom:
                              type: object
                              properties:
                                configMapKeyRef:
                                  type: object
                                  required:
                                    - key
                                  x-kubernetes-map-type: atomic
                                  properties:
                                    key:
                                      type: string
                                    name:
                                      type: string
                                      default: ""
                                    optional:
                                      type: boolean
                                fieldRef:
                                  type: object
                                  required:
                                    - fieldPath
                                  x-kubernetes-map-type: atomic
                                  properties:
                                    apiVersion:
                                      type: string
                                    fieldPath:
                                      type: string
                                fileKeyRef:
                                  type: object
                                  required:
                                    - volumeName
                                    - path
                                    - key
                                  x-kubernetes-map-type: atomic
                                  properties:
                                    key:
                                      type: string
                                    optional:
                                      type: boolean
                                      default: false
                                    path:
                                      type: string
                                    volumeName:
                                      type: string
                                resourceFieldRef:
                                  type: object
                                  required:
                                    - resource
                                  x-kubernetes-map-type: atomic
                                  properties:
                                    containerName:
                                      type: string
                                    divisor:
                                      anyOf:
                                        - type: integer
                                        - type: string
                                      x-kubernetes-int-or-string: true
                                      pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                                    resource:
                                      type: string
                                secretKeyRef:
                                  type: object
                                  required:
                                    - key
                                  x-kubernetes-map-type: atomic
                                  properties:
                                    key:
                                      type: string
                                    name:
                                      type: string
                                      default: ""
                                    optional:
                                      type: boolean
                      envFrom:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: object
                          properties:
                            configMapRef:
                              type: object
                              properties:
                                name:
                                  type: string
                                  default: ""
                                optional:
                                  type: boolean
                              x-kubernetes-map-type: atomic
                            prefix:
                              type: string
                            secretRef:
                              type: object
                              properties:
                                name:
                                  type: string
                                  default: ""
                                optional:
                                  type: boolean
                              x-kubernetes-map-type: atomic
                      image:
                        type: string
                      imagePullPolicy:
                        type: string
                      lifecycle:
                        type: object
                        properties:
                          postStart:
                            type: object
                            properties:
                              exec:
                                type: object
                                properties:
                                  command:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                              httpGet:
                                type: object
                                required:
                                  - port
                                properties:
                                  host:
                                    type: string
                                  httpHeaders:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - name
                                        - value
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                  path:
                                    type: string
                                  port:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                                  scheme:
                                    type: string
                              sleep:
                                type: object
                                required:
                                  - seconds
                                properties:
                                  seconds:
                                    type: integer
                                    format: int64
                              tcpSocket:
                                type: object
                                required:
                                  - port
                                properties:
                                  host:
                                    type: string
                                  port:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                          preStop:
                            type: object
                            properties:
                              exec:
                                type: object
                                properties:
                                  command:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                              httpGet:
                                type: object
                                required:
                                  - port
                                properties:
                                  host:
                                    type: string
                                  httpHeaders:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - name
                                        - value
                                      properties:
                                        name:
                                          type: string
                                        value:
                                          type: string
                                  path:
                                    type: string
                                  port:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                                  scheme:
                                    type: string
                              sleep:
                                type: object
                                required:
                                  - seconds
                                properties:
                                  seconds:
                                    type: integer
                                    format: int64
                              tcpSocket:
                                type: object
                                required:
                                  - port
                                properties:
                                  host:
                                    type: string
                                  port:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                          stopSignal:
                            type: string
                      livenessProbe:
                        type: object
                        properties:
                          exec:
                            type: object
                            properties:
                              command:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                          failureThreshold:
                            type: integer
                            format: int32
                          grpc:
                            type: object
                            required:
                              - port
                            properties:
                              port:
                                type: integer
                                format: int32
                              service:
                                type: string
                                default: ""
                          httpGet:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              httpHeaders:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: object
                                  required:
                                    - name
                                    - value
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                              path:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                              scheme:
                                type: string
                          initialDelaySeconds:
                            type: integer
                            format: int32
                          periodSeconds:
                            type: integer
                            format: int32
                          successThreshold:
                            type: integer
                            format: int32
                          tcpSocket:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                          terminationGracePeriodSeconds:
                            type: integer
                            format: int64
                          timeoutSeconds:
                            type: integer
                            format: int32
                      name:
                        type: string
                      ports:
                        type: array
                        x-kubernetes-list-map-keys:
                          - containerPort
                          - protocol
                        x-kubernetes-list-type: map
                        items:
                          type: object
                          required:
                            - containerPort
                          properties:
                            containerPort:
                              type: integer
                              format: int32
                            hostIP:
                              type: string
                            hostPort:
                              type: integer
                              format: int32
                            name:
                              type: string
                            protocol:
                              type: string
                              default: TCP
                      readinessProbe:
                        type: object
                        properties:
                          exec:
                            type: object
                            properties:
                              command:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                          failureThreshold:
                            type: integer
                            format: int32
                          grpc:
                            type: object
                            required:
                              - port
                            properties:
                              port:
                                type: integer
                                format: int32
                              service:
                                type: string
                                default: ""
                          httpGet:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              httpHeaders:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: object
                                  required:
                                    - name
                                    - value
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                              path:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                              scheme:
                                type: string
                          initialDelaySeconds:
                            type: integer
                            format: int32
                          periodSeconds:
                            type: integer
                            format: int32
                          successThreshold:
                            type: integer
                            format: int32
                          tcpSocket:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                          terminationGracePeriodSeconds:
                            type: integer
                            format: int64
                          timeoutSeconds:
                            type: integer
                            format: int32
                      resizePolicy:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: object
                          required:
                            - resourceName
                            - restartPolicy
                          properties:
                            resourceName:
                              type: string
                            restartPolicy:
                              type: string
                      resources:
                        type: object
                        properties:
                          claims:
                            type: array
                            x-kubernetes-list-map-keys:
                              - name
                            x-kubernetes-list-type: map
                            items:
                              type: object
                              required:
                                - name
                              properties:
                                name:
                                  type: string
                                request:
                                  type: string
                          limits:
                            type: object
                            additionalProperties:
                              anyOf:
                                - type: integer
                                - type: string
                              x-kubernetes-int-or-string: true
                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                          requests:
                            type: object
                            additionalProperties:
                              anyOf:
                                - type: integer
                                - type: string
                              x-kubernetes-int-or-string: true
                              pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                      restartPolicy:
                        type: string
                      restartPolicyRules:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: object
                          required:
                            - action
                          properties:
                            action:
                              type: string
                            exitCodes:
                              type: object
                              required:
                                - operator
                              properties:
                                operator:
                                  type: string
                                values:
                                  type: array
                                  x-kubernetes-list-type: set
                                  items:
                                    type: integer
                                    format: int32
                      securityContext:
                        type: object
                        properties:
                          allowPrivilegeEscalation:
                            type: boolean
                          appArmorProfile:
                            type: object
                            required:
                              - type
                            properties:
                              localhostProfile:
                                type: string
                              type:
                                type: string
                          capabilities:
                            type: object
                            properties:
                              add:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                              drop:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                          privileged:
                            type: boolean
                          procMount:
                            type: string
                          readOnlyRootFilesystem:
                            type: boolean
                          runAsGroup:
                            type: integer
                            format: int64
                          runAsNonRoot:
                            type: boolean
                          runAsUser:
                            type: integer
                            format: int64
                          seLinuxOptions:
                            type: object
                            properties:
                              level:
                                type: string
                              role:
                                type: string
                              type:
                                type: string
                              user:
                                type: string
                          seccompProfile:
                            type: object
                            required:
                              - type
                            properties:
                              localhostProfile:
                                type: string
                              type:
                                type: string
                          windowsOptions:
                            type: object
                            properties:
                              gmsaCredentialSpec:
                                type: string
                              gmsaCredentialSpecName:
                                type: string
                              hostProcess:
                                type: boolean
                              runAsUserName:
                                type: string
                      startupProbe:
                        type: object
                        properties:
                          exec:
                            type: object
                            properties:
                              command:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                          failureThreshold:
                            type: integer
                            format: int32
                          grpc:
                            type: object
                            required:
                              - port
                            properties:
                              port:
                                type: integer
                                format: int32
                              service:
                                type: string
                                default: ""
                          httpGet:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              httpHeaders:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: object
                                  required:
                                    - name
                                    - value
                                  properties:
                                    name:
                                      type: string
                                    value:
                                      type: string
                              path:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                              scheme:
                                type: string
                          initialDelaySeconds:
                            type: integer
                            format: int32
                          periodSeconds:
                            type: integer
                            format: int32
                          successThreshold:
                            type: integer
                            format: int32
                          tcpSocket:
                            type: object
                            required:
                              - port
                            properties:
                              host:
                                type: string
                              port:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                          terminationGracePeriodSeconds:
                            type: integer
                            format: int64
                          timeoutSeconds:
                            type: integer
                            format: int32
                      stdin:
                        type: boolean
                      stdinOnce:
                        type: boolean
                      terminationMessagePath:
                        type: string
                      terminationMessagePolicy:
                        type: string
                      tty:
                        type: boolean
                      volumeDevices:
                        type: array
                        x-kubernetes-list-map-keys:
                          - devicePath
                        x-kubernetes-list-type: map
                        items:
                          type: object
                          required:
                            - name
                            - devicePath
                          properties:
                            devicePath:
                              type: string
                            name:
                              type: string
                      volumeMounts:
                        type: array
                        x-kubernetes-list-map-keys:
                          - mountPath
                        x-kubernetes-list-type: map
                        items:
                          type: object
                          required:
                            - name
                            - mountPath
                          properties:
                            mountPath:
                              type: string
                            mountPropagation:
                              type: string
                            name:
                              type: string
                            readOnly:
                              type: boolean
                            recursiveReadOnly:
                              type: string
                            subPath:
                              type: string
                            subPathExpr:
                              type: string
                      workingDir:
                        type: string
                  description: Patches of server and metrics-exporter. Other names add containers.
                podSecurityContext:
                  type: object
                  properties:
                    appArmorProfile:
                      type: object
                      required:
                        - type
                      properties:
                        localhostProfile:
                          type: string
                        type:
                          type: string
                    fsGroup:
                      type: integer
                      format: int64
                    fsGroupChangePolicy:
                      type: string
                    runAsGroup:
                      type: integer
                      format: int64
                    runAsNonRoot:
                      type: boolean
                    runAsUser:
                      type: integer
                      format: int64
                    seLinuxChangePolicy:
                      type: string
                    seLinuxOptions:
                      type: object
                      properties:
                        level:
                          type: string
                        role:
                          type: string
                        type:
                          type: string
                        user:
                          type: string
                    seccompProfile:
                      type: object
                      required:
                        - type
                      properties:
                        localhostProfile:
                          type: string
                        type:
                          type: string
                    supplementalGroups:
                      type: array
                      x-kubernetes-list-type: atomic
                      items:
                        type: integer
                        format: int64
                    supplementalGroupsPolicy:
                      type: string
                    sysctls:
                      type: array
                      x-kubernetes-list-type: atomic
                      items:
                        type: object
                        required:
                          - name
                          - value
                        properties:
                          name:
                            type: string
                          value:
                            type: string
                    windowsOptions:
                      type: object
                      properties:
                        gmsaCredentialSpec:
                          type: string
                        gmsaCredentialSpecName:
                          type: string
                        hostProcess:
                          type: boolean
                        runAsUserName:
                          type: string
                terminationGracePeriodSeconds:
                  type: integer
                  format: int64
                  minimum: 1
                persistence:
                  type: object
                  required:
                    - size
                  properties:
                    size:
                      anyOf:
                        - type: integer
                        - type: string
                      x-kubernetes-int-or-string: true
                      pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                    storageClassName:
                      type: string
                    reclaimPolicy:
                      type: string
                      description: What happens to the claim of a removed node.
                      enum:
                        - Retain
                        - Delete
                      default: Retain
                  description: One claim for each node, mounted at /data.
                workloadType:
                  type: string
                  description: What runs each pod.
                  enum:
                    - StatefulSet
                    - Deployment
                  default: StatefulSet
                  x-kubernetes-validations:
                    - rule: self == oldSelf
                      message: the kind of workload cannot change
                affinity:
                  type: object
                  properties:
                    nodeAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
                          x-kubernetes-list-type: atomic
                          items:
                            type: object
                            required:
                              - weight
                              - preference
                            properties:
                              preference:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  matchExpressions:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          x-kubernetes-list-type: atomic
                                          items:
                                            type: string
                                  matchFields:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          x-kubernetes-list-type: atomic
                                          items:
                                            type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: object
                          required:
                            - nodeSelectorTerms
                          x-kubernetes-map-type: atomic
                          properties:
                            nodeSelectorTerms:
                              type: array
                              x-kubernetes-list-type: atomic
                              items:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  matchExpressions:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          x-kubernetes-list-type: atomic
                                          items:
                                            type: string
                                  matchFields:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          x-kubernetes-list-type: atomic
                                          items:
                                            type: string
                    podAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
                          x-kubernetes-list-type: atomic
                          items:
                            type: object
                            required:
                              - weight
                              - podAffinityTerm
                            properties:
                              podAffinityTerm:
                                type: object
                                required:
                                  - topologyKey
                                properties:
                                  labelSelector:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  matchLabelKeys:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  mismatchLabelKeys:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  namespaceSelector:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: array
                          x-kubernetes-list-type: atomic
                          items:
                            type: object
                            required:
                              - topologyKey
                            properties:
                              labelSelector:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  matchExpressions:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          x-kubernetes-list-type: atomic
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              matchLabelKeys:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                              mismatchLabelKeys:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                              namespaceSelector:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  matchExpressions:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          x-kubernetes-list-type: atomic
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaces:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                              topologyKey:
                                type: string
                    podAntiAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
                          x-kubernetes-list-type: atomic
                          items:
                            type: object
                            required:
                              - weight
                              - podAffinityTerm
                            properties:
                              podAffinityTerm:
                                type: object
                                required:
                                  - topologyKey
                                properties:
                                  labelSelector:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  matchLabelKeys:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  mismatchLabelKeys:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  namespaceSelector:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
                                        x-kubernetes-list-type: atomic
                                        items:
                                          type: object
                                          required:
                                            - key
                                            - operator
                                          properties:
                                            key:
                                              type: string
                                            operator:
                                              type: string
                                            values:
                                              type: array
                                              x-kubernetes-list-type: atomic
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: array
                          x-kubernetes-list-type: atomic
                          items:
                            type: object
                            required:
                              - topologyKey
                            properties:
                              labelSelector:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  matchExpressions:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          x-kubernetes-list-type: atomic
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              matchLabelKeys:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                              mismatchLabelKeys:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                              namespaceSelector:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  matchExpressions:
                                    type: array
                                    x-kubernetes-list-type: atomic
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - operator
                                      properties:
                                        key:
                                          type: string
                                        operator:
                                          type: string
                                        values:
                                          type: array
                                          x-kubernetes-list-type: atomic
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaces:
                                type: array
                                x-kubernetes-list-type: atomic
                                items:
                                  type: string
                              topologyKey:
                                type: string
                nodeSelector:
                  type: object
                  additionalProperties:
                    type: string
                  description: Labels that a node must have.
                priorityClassName:
                  type: string
                tolerations:
                  type: array
                  items:
                    type: object
                    properties:
                      effect:
                        type: string
                      key:
                        type: string
                      operator:
                        type: string
                      tolerationSeconds:
                        type: integer
                        format: int64
                      value:
                        type: string
                topologySpreadConstraints:
                  type: array
                  items:
                    type: object
                    required:
                      - maxSkew
                      - topologyKey
                      - whenUnsatisfiable
                    properties:
                      labelSelector:
                        type: object
                        x-kubernetes-map-type: atomic
                        properties:
                          matchExpressions:
                            type: array
                            x-kubernetes-list-type: atomic
                            items:
                              type: object
                              required:
                                - key
                                - operator
                              properties:
                                key:
                                  type: string
                                operator:
                                  type: string
                                values:
                                  type: array
                                  x-kubernetes-list-type: atomic
                                  items:
                                    type: string
                          matchLabels:
                            type: object
                            additionalProperties:
                              type: string
                      matchLabelKeys:
                        type: array
                        x-kubernetes-list-type: atomic
                        items:
                          type: string
                      maxSkew:
                        type: integer
                        format: int32
                      minDomains:
                        type: integer
                        format: int32
                      nodeAffinityPolicy:
                        type: string
                      nodeTaintsPolicy:
                        type: string
                      topologyKey:
                        type: string
                      whenUnsatisfiable:
                        type: string
                exporter:
                  type: object
                  properties:
                    enabled:
                      type: boolean
                      description: Runs the exporter. It is off if this is left out while another field here is set.
                    image:
                      type: string
                      description: The exporter's image.
                    args:
                      type: array
                      items:
                        type: string
                      description: The exporter's arguments.
                    resources:
                      type: object
                      properties:
                        claims:
                          type: array
                          x-kubernetes-list-map-keys:
                            - name
                          x-kubernetes-list-type: map
                          items:
                            type: object
                            required:
                              - name
                            properties:
                              name:
                                type: string
                              request:
                                type: string
                        limits:
                          type: object
                          additionalProperties:
                            anyOf:
                              - type: integer
                              - type: string
                            x-kubernetes-int-or-string: true
                            pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                        requests:
                          type: object
                          additionalProperties:
                            anyOf:
                              - type: integer
                              - type: string
                            x-kubernetes-int-or-string: true
                            pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        appArmorProfile:
                          type: object
                          required:
                            - type
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              x-kubernetes-list-type: atomic
                              items:
                                type: string
                            drop:
                              type: array
                              x-kubernetes-list-type: atomic
                              items:
                                type: string
                        privileged:
                          type: boolean
                        procMount:
                          type: string
                        readOnlyRootFilesystem:
                          type: boolean
                        runAsGroup:
                          type: integer
                          format: int64
                        runAsNonRoot:
                          type: boolean
                        runAsUser:
                          type: integer
                          format: int64
                        seLinuxOptions:
                          type: object
                          properties:
                            level:
                              type: string
                            role:
                              type: string
                            type:
                              type: string
                            user:
                              type: string
                        seccompProfile:
                          type: object
                          required:
                            - type
                          properties:
                            localhostProfile:
                              type: string
                            type:
                              type: string
                        windowsOptions:
                          type: object
                          properties:
                            gmsaCredentialSpec:
                              type: string
                            gmsaCredentialSpecName:
                              type: string
                            hostProcess:
                              type: boolean
                            runAsUserName:
                              type: string
                  description: A Prometheus exporter beside each server.
                tls:
                  type: object
                  required:
                    - certificate
                  properties:
                    certificate:
                      type: object
                      required:
                        - secretName
                      properties:
                        secretName:
                          type: string
                          description: Holds ca.crt, tls.crt and tls.key.
                          minLength: 1
                          maxLength: 253
                  description: TLS for clients, replication and the cluster bus.
                serverConfigMapName:
                  type: string
                  description: Holds valkey.conf and the probe scripts.
                serverConfigHash:
                  type: string
                  description: Changes when the config needs a restart.
                usersACLSecretName:
                  type: string
                  description: Holds users.acl.
                workloadRevision:
                  type: string
                  description: The pod template that this node may roll to.
              x-kubernetes-validations:
                - rule: "!(has(self.persistence) && self.workloadType == 'Deployment')"
                  message: a Deployment gets no volume; drop persistence or workloadType
                - rule: "!has(oldSelf.persistence) || has(self.persistence)"
                  message: persistence has to stay once it is on
                - rule: has(oldSelf.persistence) || !has(self.persistence)
                  message: only a new resource can gain persistence
                - rule: "!has(self.persistence) || !has(oldSelf.persistence) || quantity(self.persistence.size).compareTo(quantity(oldSelf.persistence.size)) >= 0"
                  message: a volume cannot shrink
                - rule: "!has(self.persistence) || !has(oldSelf.persistence) || ((!has(self.persistence.storageClassName) && !has(oldSelf.persistence.storageClassName)) || (has(self.persistence.storageClassName) && has(oldSelf.persistence.storageClassName) && self.persistence.storageClassName == oldSelf.persistence.storageClassName))"
                  message: a volume cannot move to another storage class
            status:
              type: object
              properties:
                ready:
                  type: boolean
                role:
                  type: string
                podName:
                  type: string
                podIP:
                  type: string
                observedGeneration:
                  type: integer
                  format: int64
                conditions:
                  type: array
                  items:
                    type: object
                    required:
                      - type
                      - status
                      - lastTransitionTime
                      - reason
                      - message
                    properties:
                      lastTransitionTime:
                        type: string
                        format: date-time
                      message:
                        type: string
                        maxLength: 32768
                      observedGeneration:
                        type: integer
                        format: int64
                        minimum: 0
                      reason:
                        type: string
                        minLength: 1
                        maxLength: 1024
                        pattern: "^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$"
                      status:
                        type: string
                        enum:
                          - "True"
                          - "False"
                          - Unknown
                      type:
                        type: string
                        maxLength: 316
                        pattern: "^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$"
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys:
                    - type
          description: One server of a ValkeyCluster. The operator makes these.
