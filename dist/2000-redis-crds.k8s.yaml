---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: redis.redis.redis.opstreelabs.in
spec:
  group: redis.redis.opstreelabs.in
  scope: Namespaced
  names:
    kind: Redis
    listKind: RedisList
    plural: redis
    singular: redis
  versions:
    - name: v1beta2
      served: true
      storage: true
      subresources:
        status: {}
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
                - kubernetesConfig
              properties:
                kubernetesConfig:
                  type: object
                  required:
                    - image
                  properties:
                    image:
                      type: string
                    imagePullPolicy:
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
                    imagePullSecrets:
                      type: array
                      items:
                        type: object
                        x-kubernetes-map-type: atomic
                        properties:
                          name:
                            type: string
                    redisSecret:
                      type: object
                      properties:
                        name:
                          type: string
                        key:
                          type: string
                      description: Holds the password.
                    updateStrategy:
                      type: object
                      properties:
                        rollingUpdate:
                          type: object
                          properties:
                            maxUnavailable:
                              anyOf:
                                - type: integer
                                - type: string
                              x-kubernetes-int-or-string: true
                            partition:
                              type: integer
                              format: int32
                        type:
                          type: string
                    persistentVolumeClaimRetentionPolicy:
                      type: object
                      properties:
                        whenDeleted:
                          type: string
                        whenScaled:
                          type: string
                    minReadySeconds:
                      type: integer
                      description: How long a pod must be ready before the next one rolls.
                      format: int32
                    ignoreAnnotations:
                      type: array
                      items:
                        type: string
                      description: Annotations of this resource that are not copied to its pods.
                    service:
                      type: object
                      properties:
                        serviceType:
                          type: string
                          description: The type of the additional Service.
                          enum:
                            - LoadBalancer
                            - NodePort
                            - ClusterIP
                        annotations:
                          type: object
                          additionalProperties:
                            type: string
                          description: For the additional Service.
                        includeBusPort:
                          type: boolean
                          description: Also exposes a cluster's bus port.
                        headless:
                          type: object
                          properties:
                            enabled:
                              type: boolean
                              default: true
                            type:
                              type: string
                              enum:
                                - LoadBalancer
                                - NodePort
                                - ClusterIP
                              default: ClusterIP
                            additionalAnnotations:
                              type: object
                              additionalProperties:
                                type: string
                            includeBusPort:
                              type: boolean
                              description: Also exposes a cluster's bus port.
                          description: The Service that names the pods.
                        additional:
                          type: object
                          properties:
                            enabled:
                              type: boolean
                              default: true
                            type:
                              type: string
                              enum:
                                - LoadBalancer
                                - NodePort
                                - ClusterIP
                              default: ClusterIP
                            additionalAnnotations:
                              type: object
                              additionalProperties:
                                type: string
                            includeBusPort:
                              type: boolean
                              description: Also exposes a cluster's bus port.
                          description: The Service for clients outside the cluster.
                TLS:
                  type: object
                  required:
                    - secret
                  properties:
                    secret:
                      type: object
                      properties:
                        defaultMode:
                          type: integer
                          format: int32
                        items:
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - path
                            properties:
                              key:
                                type: string
                              mode:
                                type: integer
                                format: int32
                              path:
                                type: string
                        optional:
                          type: boolean
                        secretName:
                          type: string
                    ca:
                      type: string
                      description: The Secret's key for the certificate authority.
                    cert:
                      type: string
                      description: The Secret's key for the certificate, by default tls.crt.
                    key:
                      type: string
                      description: The Secret's key for the private key, by default tls.key.
                  description: Serves TLS instead of plain TCP.
                env:
                  type: array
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
                              optional:
                                type: boolean
                hostPort:
                  type: integer
                  description: Also exposes the server on this port of the pod's node.
                podSecurityContext:
                  type: object
                  properties:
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
                      items:
                        type: integer
                        format: int64
                    sysctls:
                      type: array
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
                priorityClassName:
                  type: string
                serviceAccountName:
                  type: string
                redisExporter:
                  type: object
                  required:
                    - image
                  properties:
                    enabled:
                      type: boolean
                    port:
                      type: integer
                      default: 9121
                    image:
                      type: string
                    imagePullPolicy:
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
                    env:
                      type: array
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
                                  optional:
                                    type: boolean
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                initContainer:
                  type: object
                  required:
                    - image
                  properties:
                    enabled:
                      type: boolean
                    command:
                      type: array
                      items:
                        type: string
                    args:
                      type: array
                      items:
                        type: string
                    image:
                      type: string
                    imagePullPolicy:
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
                    env:
                      type: array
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
                                  optional:
                                    type: boolean
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                  description: Runs before the server, with its data volume.
                sidecars:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - image
                    properties:
                      name:
                        type: string
                      command:
                        type: array
                        items:
                          type: string
                      ports:
                        type: array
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
                      mountPath:
                        type: array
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
                            subPath:
                              type: string
                            subPathExpr:
                              type: string
                      image:
                        type: string
                      imagePullPolicy:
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
                      env:
                        type: array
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
                                    optional:
                                      type: boolean
                      securityContext:
                        type: object
                        properties:
                          allowPrivilegeEscalation:
                            type: boolean
                          capabilities:
                            type: object
                            properties:
                              add:
                                type: array
                                items:
                                  type: string
                              drop:
                                type: array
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
                  description: Further containers in each pod.
                acl:
                  type: object
                  properties:
                    secret:
                      type: object
                      properties:
                        defaultMode:
                          type: integer
                          format: int32
                        items:
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - path
                            properties:
                              key:
                                type: string
                              mode:
                                type: integer
                                format: int32
                              path:
                                type: string
                        optional:
                          type: boolean
                        secretName:
                          type: string
                    persistentVolumeClaim:
                      type: string
                  description: Where the file user.acl comes from. Set only one.
                redisConfig:
                  type: object
                  properties:
                    additionalRedisConfig:
                      type: string
                      description: A ConfigMap with the key redis-additional.conf.
                    dynamicConfig:
                      type: array
                      items:
                        type: string
                      description: Settings for CONFIG SET, each a name and a value.
                    maxMemoryPercentOfLimit:
                      type: integer
                      description: Sets maxmemory from the container's memory limit.
                      minimum: 1
                      maximum: 100
                storage:
                  type: object
                  properties:
                    keepAfterDelete:
                      type: boolean
                      description: Leaves the claims when this resource is deleted.
                    volumeClaimTemplate:
                      type: object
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
                            accessModes:
                              type: array
                              items:
                                type: string
                            dataSource:
                              type: object
                              required:
                                - kind
                                - name
                              x-kubernetes-map-type: atomic
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                            dataSourceRef:
                              type: object
                              required:
                                - kind
                                - name
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                                namespace:
                                  type: string
                            resources:
                              type: object
                              properties:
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
                            selector:
                              type: object
                              x-kubernetes-map-type: atomic
                              properties:
                                matchExpressions:
                                  type: array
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
                                        items:
                                          type: string
                                matchLabels:
                                  type: object
                                  additionalProperties:
                                    type: string
                            storageClassName:
                              type: string
                            volumeAttributesClassName:
                              type: string
                            volumeMode:
                              type: string
                            volumeName:
                              type: string
                        status:
                          type: object
                          properties:
                            accessModes:
                              type: array
                              items:
                                type: string
                            allocatedResourceStatuses:
                              type: object
                              x-kubernetes-map-type: granular
                              additionalProperties:
                                type: string
                            allocatedResources:
                              type: object
                              additionalProperties:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                            capacity:
                              type: object
                              additionalProperties:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                            conditions:
                              type: array
                              items:
                                type: object
                                required:
                                  - type
                                  - status
                                properties:
                                  lastProbeTime:
                                    type: string
                                    format: date-time
                                  lastTransitionTime:
                                    type: string
                                    format: date-time
                                  message:
                                    type: string
                                  reason:
                                    type: string
                                  status:
                                    type: string
                                  type:
                                    type: string
                            currentVolumeAttributesClassName:
                              type: string
                            modifyVolumeStatus:
                              type: object
                              required:
                                - status
                              properties:
                                status:
                                  type: string
                                targetVolumeAttributesClassName:
                                  type: string
                            phase:
                              type: string
                      description: Mounted at /data.
                    volumeMount:
                      type: object
                      properties:
                        volume:
                          type: array
                          items:
                            type: object
                            required:
                              - name
                            properties:
                              awsElasticBlockStore:
                                type: object
                                required:
                                  - volumeID
                                properties:
                                  fsType:
                                    type: string
                                  partition:
                                    type: integer
                                    format: int32
                                  readOnly:
                                    type: boolean
                                  volumeID:
                                    type: string
                              azureDisk:
                                type: object
                                required:
                                  - diskName
                                  - diskURI
                                properties:
                                  cachingMode:
                                    type: string
                                  diskName:
                                    type: string
                                  diskURI:
                                    type: string
                                  fsType:
                                    type: string
                                  kind:
                                    type: string
                                  readOnly:
                                    type: boolean
                              azureFile:
                                type: object
                                required:
                                  - secretName
                                  - shareName
                                properties:
                                  readOnly:
                                    type: boolean
                                  secretName:
                                    type: string
                                  shareName:
                                    type: string
                              cephfs:
                                type: object
                                required:
                                  - monitors
                                properties:
                                  monitors:
                                    type: array
                                    items:
                                      type: string
                                  path:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretFile:
                                    type: string
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  user:
                                    type: string
                              cinder:
                                type: object
                                required:
                                  - volumeID
                                properties:
                                  fsType:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  volumeID:
                                    type: string
                              configMap:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  items:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - path
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          type: integer
                                          format: int32
                                        path:
                                          type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                x-kubernetes-map-type: atomic
                              csi:
                                type: object
                                required:
                                  - driver
                                properties:
                                  driver:
                                    type: string
                                  fsType:
                                    type: string
                                  nodePublishSecretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  readOnly:
                                    type: boolean
                                  volumeAttributes:
                                    type: object
                                    additionalProperties:
                                      type: string
                              downwardAPI:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  items:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - path
                                      properties:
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
                                        mode:
                                          type: integer
                                          format: int32
                                        path:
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
                              emptyDir:
                                type: object
                                properties:
                                  medium:
                                    type: string
                                  sizeLimit:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                              ephemeral:
                                type: object
                                properties:
                                  volumeClaimTemplate:
                                    type: object
                                    required:
                                      - spec
                                    properties:
                                      metadata:
                                        type: object
                                      spec:
                                        type: object
                                        properties:
                                          accessModes:
                                            type: array
                                            items:
                                              type: string
                                          dataSource:
                                            type: object
                                            required:
                                              - kind
                                              - name
                                            x-kubernetes-map-type: atomic
                                            properties:
                                              apiGroup:
                                                type: string
                                              kind:
                                                type: string
                                              name:
                                                type: string
                                          dataSourceRef:
                                            type: object
                                            required:
                                              - kind
                                              - name
                                            properties:
                                              apiGroup:
                                                type: string
                                              kind:
                                                type: string
                                              name:
                                                type: string
                                              namespace:
                                                type: string
                                          resources:
                                            type: object
                                            properties:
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
                                          selector:
                                            type: object
                                            x-kubernetes-map-type: atomic
                                            properties:
                                              matchExpressions:
                                                type: array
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
                                                      items:
                                                        type: string
                                              matchLabels:
                                                type: object
                                                additionalProperties:
                                                  type: string
                                          storageClassName:
                                            type: string
                                          volumeAttributesClassName:
                                            type: string
                                          volumeMode:
                                            type: string
                                          volumeName:
                                            type: string
                              fc:
                                type: object
                                properties:
                                  fsType:
                                    type: string
                                  lun:
                                    type: integer
                                    format: int32
                                  readOnly:
                                    type: boolean
                                  targetWWNs:
                                    type: array
                                    items:
                                      type: string
                                  wwids:
                                    type: array
                                    items:
                                      type: string
                              flexVolume:
                                type: object
                                required:
                                  - driver
                                properties:
                                  driver:
                                    type: string
                                  fsType:
                                    type: string
                                  options:
                                    type: object
                                    additionalProperties:
                                      type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                              flocker:
                                type: object
                                properties:
                                  datasetName:
                                    type: string
                                  datasetUUID:
                                    type: string
                              gcePersistentDisk:
                                type: object
                                required:
                                  - pdName
                                properties:
                                  fsType:
                                    type: string
                                  partition:
                                    type: integer
                                    format: int32
                                  pdName:
                                    type: string
                                  readOnly:
                                    type: boolean
                              gitRepo:
                                type: object
                                required:
                                  - repository
                                properties:
                                  directory:
                                    type: string
                                  repository:
                                    type: string
                                  revision:
                                    type: string
                              glusterfs:
                                type: object
                                required:
                                  - endpoints
                                  - path
                                properties:
                                  endpoints:
                                    type: string
                                  path:
                                    type: string
                                  readOnly:
                                    type: boolean
                              hostPath:
                                type: object
                                required:
                                  - path
                                properties:
                                  path:
                                    type: string
                                  type:
                                    type: string
                              iscsi:
                                type: object
                                required:
                                  - targetPortal
                                  - iqn
                                  - lun
                                properties:
                                  chapAuthDiscovery:
                                    type: boolean
                                  chapAuthSession:
                                    type: boolean
                                  fsType:
                                    type: string
                                  initiatorName:
                                    type: string
                                  iqn:
                                    type: string
                                  iscsiInterface:
                                    type: string
                                  lun:
                                    type: integer
                                    format: int32
                                  portals:
                                    type: array
                                    items:
                                      type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  targetPortal:
                                    type: string
                              name:
                                type: string
                              nfs:
                                type: object
                                required:
                                  - server
                                  - path
                                properties:
                                  path:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  server:
                                    type: string
                              persistentVolumeClaim:
                                type: object
                                required:
                                  - claimName
                                properties:
                                  claimName:
                                    type: string
                                  readOnly:
                                    type: boolean
                              photonPersistentDisk:
                                type: object
                                required:
                                  - pdID
                                properties:
                                  fsType:
                                    type: string
                                  pdID:
                                    type: string
                              portworxVolume:
                                type: object
                                required:
                                  - volumeID
                                properties:
                                  fsType:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  volumeID:
                                    type: string
                              projected:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  sources:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        clusterTrustBundle:
                                          type: object
                                          required:
                                            - path
                                          properties:
                                            labelSelector:
                                              type: object
                                              x-kubernetes-map-type: atomic
                                              properties:
                                                matchExpressions:
                                                  type: array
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
                                                        items:
                                                          type: string
                                                matchLabels:
                                                  type: object
                                                  additionalProperties:
                                                    type: string
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                            path:
                                              type: string
                                            signerName:
                                              type: string
                                        configMap:
                                          type: object
                                          properties:
                                            items:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                  - key
                                                  - path
                                                properties:
                                                  key:
                                                    type: string
                                                  mode:
                                                    type: integer
                                                    format: int32
                                                  path:
                                                    type: string
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          x-kubernetes-map-type: atomic
                                        downwardAPI:
                                          type: object
                                          properties:
                                            items:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                  - path
                                                properties:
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
                                                  mode:
                                                    type: integer
                                                    format: int32
                                                  path:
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
                                        secret:
                                          type: object
                                          properties:
                                            items:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                  - key
                                                  - path
                                                properties:
                                                  key:
                                                    type: string
                                                  mode:
                                                    type: integer
                                                    format: int32
                                                  path:
                                                    type: string
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          x-kubernetes-map-type: atomic
                                        serviceAccountToken:
                                          type: object
                                          required:
                                            - path
                                          properties:
                                            audience:
                                              type: string
                                            expirationSeconds:
                                              type: integer
                                              format: int64
                                            path:
                                              type: string
                              quobyte:
                                type: object
                                required:
                                  - registry
                                  - volume
                                properties:
                                  group:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  registry:
                                    type: string
                                  tenant:
                                    type: string
                                  user:
                                    type: string
                                  volume:
                                    type: string
                              rbd:
                                type: object
                                required:
                                  - monitors
                                  - image
                                properties:
                                  fsType:
                                    type: string
                                  image:
                                    type: string
                                  keyring:
                                    type: string
                                  monitors:
                                    type: array
                                    items:
                                      type: string
                                  pool:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  user:
                                    type: string
                              scaleIO:
                                type: object
                                required:
                                  - gateway
                                  - system
                                  - secretRef
                                properties:
                                  fsType:
                                    type: string
                                  gateway:
                                    type: string
                                  protectionDomain:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  sslEnabled:
                                    type: boolean
                                  storageMode:
                                    type: string
                                  storagePool:
                                    type: string
                                  system:
                                    type: string
                                  volumeName:
                                    type: string
                              secret:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  items:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - path
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          type: integer
                                          format: int32
                                        path:
                                          type: string
                                  optional:
                                    type: boolean
                                  secretName:
                                    type: string
                              storageos:
                                type: object
                                properties:
                                  fsType:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  volumeName:
                                    type: string
                                  volumeNamespace:
                                    type: string
                              vsphereVolume:
                                type: object
                                required:
                                  - volumePath
                                properties:
                                  fsType:
                                    type: string
                                  storagePolicyID:
                                    type: string
                                  storagePolicyName:
                                    type: string
                                  volumePath:
                                    type: string
                        mountPath:
                          type: array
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
                              subPath:
                                type: string
                              subPathExpr:
                                type: string
                      description: Further volumes, and where the server, the exporter and the init container mount them.
                affinity:
                  type: object
                  properties:
                    nodeAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                          items:
                                            type: string
                                  matchFields:
                                    type: array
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
                              items:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  matchExpressions:
                                    type: array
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
                                          items:
                                            type: string
                                  matchFields:
                                    type: array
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
                                          items:
                                            type: string
                    podAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaces:
                                type: array
                                items:
                                  type: string
                              topologyKey:
                                type: string
                    podAntiAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaces:
                                type: array
                                items:
                                  type: string
                              topologyKey:
                                type: string
                nodeSelector:
                  type: object
                  additionalProperties:
                    type: string
                  description: Labels that a node must have.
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
                securityContext:
                  type: object
                  properties:
                    allowPrivilegeEscalation:
                      type: boolean
                    capabilities:
                      type: object
                      properties:
                        add:
                          type: array
                          items:
                            type: string
                        drop:
                          type: array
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
                terminationGracePeriodSeconds:
                  type: integer
                  format: int64
                readinessProbe:
                  type: object
                  properties:
                    exec:
                      type: object
                      properties:
                        command:
                          type: array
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
                  description: Without a handler it sends PING.
                livenessProbe:
                  type: object
                  properties:
                    exec:
                      type: object
                      properties:
                        command:
                          type: array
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
                  description: Without a handler it sends PING.
            status:
              type: object
          description: One Redis server.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: redisclusters.redis.redis.opstreelabs.in
spec:
  group: redis.redis.opstreelabs.in
  scope: Namespaced
  names:
    kind: RedisCluster
    listKind: RedisClusterList
    plural: redisclusters
    singular: rediscluster
  versions:
    - name: v1beta2
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: ClusterSize
          type: integer
          jsonPath: ".spec.clusterSize"
        - name: ReadyLeaderReplicas
          type: integer
          jsonPath: ".status.readyLeaderReplicas"
        - name: ReadyFollowerReplicas
          type: integer
          jsonPath: ".status.readyFollowerReplicas"
        - name: State
          type: string
          jsonPath: ".status.state"
          priority: 1
        - name: Age
          type: date
          jsonPath: ".metadata.creationTimestamp"
          priority: 1
        - name: Reason
          type: string
          jsonPath: ".status.reason"
          priority: 1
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
                - kubernetesConfig
                - clusterSize
              properties:
                kubernetesConfig:
                  type: object
                  required:
                    - image
                  properties:
                    image:
                      type: string
                    imagePullPolicy:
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
                    imagePullSecrets:
                      type: array
                      items:
                        type: object
                        x-kubernetes-map-type: atomic
                        properties:
                          name:
                            type: string
                    redisSecret:
                      type: object
                      properties:
                        name:
                          type: string
                        key:
                          type: string
                      description: Holds the password.
                    updateStrategy:
                      type: object
                      properties:
                        rollingUpdate:
                          type: object
                          properties:
                            maxUnavailable:
                              anyOf:
                                - type: integer
                                - type: string
                              x-kubernetes-int-or-string: true
                            partition:
                              type: integer
                              format: int32
                        type:
                          type: string
                    persistentVolumeClaimRetentionPolicy:
                      type: object
                      properties:
                        whenDeleted:
                          type: string
                        whenScaled:
                          type: string
                    minReadySeconds:
                      type: integer
                      description: How long a pod must be ready before the next one rolls.
                      format: int32
                    ignoreAnnotations:
                      type: array
                      items:
                        type: string
                      description: Annotations of this resource that are not copied to its pods.
                    service:
                      type: object
                      properties:
                        serviceType:
                          type: string
                          description: The type of the additional Service.
                          enum:
                            - LoadBalancer
                            - NodePort
                            - ClusterIP
                        annotations:
                          type: object
                          additionalProperties:
                            type: string
                          description: For the additional Service.
                        includeBusPort:
                          type: boolean
                          description: Also exposes a cluster's bus port.
                        headless:
                          type: object
                          properties:
                            enabled:
                              type: boolean
                              default: true
                            type:
                              type: string
                              enum:
                                - LoadBalancer
                                - NodePort
                                - ClusterIP
                              default: ClusterIP
                            additionalAnnotations:
                              type: object
                              additionalProperties:
                                type: string
                            includeBusPort:
                              type: boolean
                              description: Also exposes a cluster's bus port.
                          description: The Service that names the pods.
                        additional:
                          type: object
                          properties:
                            enabled:
                              type: boolean
                              default: true
                            type:
                              type: string
                              enum:
                                - LoadBalancer
                                - NodePort
                                - ClusterIP
                              default: ClusterIP
                            additionalAnnotations:
                              type: object
                              additionalProperties:
                                type: string
                            includeBusPort:
                              type: boolean
                              description: Also exposes a cluster's bus port.
                          description: The Service for clients outside the cluster.
                TLS:
                  type: object
                  required:
                    - secret
                  properties:
                    secret:
                      type: object
                      properties:
                        defaultMode:
                          type: integer
                          format: int32
                        items:
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - path
                            properties:
                              key:
                                type: string
                              mode:
                                type: integer
                                format: int32
                              path:
                                type: string
                        optional:
                          type: boolean
                        secretName:
                          type: string
                    ca:
                      type: string
                      description: The Secret's key for the certificate authority.
                    cert:
                      type: string
                      description: The Secret's key for the certificate, by default tls.crt.
                    key:
                      type: string
                      description: The Secret's key for the private key, by default tls.key.
                  description: Serves TLS instead of plain TCP.
                env:
                  type: array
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
                              optional:
                                type: boolean
                hostPort:
                  type: integer
                  description: Also exposes the server on this port of the pod's node.
                podSecurityContext:
                  type: object
                  properties:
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
                      items:
                        type: integer
                        format: int64
                    sysctls:
                      type: array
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
                priorityClassName:
                  type: string
                serviceAccountName:
                  type: string
                redisExporter:
                  type: object
                  required:
                    - image
                  properties:
                    enabled:
                      type: boolean
                    port:
                      type: integer
                      default: 9121
                    image:
                      type: string
                    imagePullPolicy:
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
                    env:
                      type: array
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
                                  optional:
                                    type: boolean
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                initContainer:
                  type: object
                  required:
                    - image
                  properties:
                    enabled:
                      type: boolean
                    command:
                      type: array
                      items:
                        type: string
                    args:
                      type: array
                      items:
                        type: string
                    image:
                      type: string
                    imagePullPolicy:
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
                    env:
                      type: array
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
                                  optional:
                                    type: boolean
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                  description: Runs before the server, with its data volume.
                sidecars:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - image
                    properties:
                      name:
                        type: string
                      command:
                        type: array
                        items:
                          type: string
                      ports:
                        type: array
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
                      mountPath:
                        type: array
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
                            subPath:
                              type: string
                            subPathExpr:
                              type: string
                      image:
                        type: string
                      imagePullPolicy:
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
                      env:
                        type: array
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
                                    optional:
                                      type: boolean
                      securityContext:
                        type: object
                        properties:
                          allowPrivilegeEscalation:
                            type: boolean
                          capabilities:
                            type: object
                            properties:
                              add:
                                type: array
                                items:
                                  type: string
                              drop:
                                type: array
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
                  description: Further containers in each pod.
                clusterSize:
                  type: integer
                  description: The number of shards.
                  format: int32
                clusterVersion:
                  type: string
                  description: Exactly v7 makes nodes announce host names.
                  default: v7
                port:
                  type: integer
                  default: 6379
                hostNetwork:
                  type: boolean
                persistenceEnabled:
                  type: boolean
                  description: Turns on the data volume and the append-only file.
                podManagementPolicy:
                  type: string
                  description: Takes effect only when the StatefulSet is made.
                  enum:
                    - OrderedReady
                    - Parallel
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
                  description: Not read; see kubernetesConfig.resources.
                redisLeader:
                  type: object
                  properties:
                    replicas:
                      type: integer
                      description: Pods of this role in all, by default clusterSize.
                      format: int32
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
                    redisConfig:
                      type: object
                      properties:
                        additionalRedisConfig:
                          type: string
                          description: A ConfigMap with the key redis-additional.conf.
                        dynamicConfig:
                          type: array
                          items:
                            type: string
                          description: Settings for CONFIG SET, each a name and a value.
                        maxMemoryPercentOfLimit:
                          type: integer
                          description: Sets maxmemory from the container's memory limit.
                          minimum: 1
                          maximum: 100
                    pdb:
                      type: object
                      properties:
                        enabled:
                          type: boolean
                        minAvailable:
                          type: integer
                          description: By default a majority.
                          format: int32
                        maxUnavailable:
                          type: integer
                          description: Wins if both are set.
                          format: int32
                      description: A PodDisruptionBudget.
                    affinity:
                      type: object
                      properties:
                        nodeAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                              items:
                                                type: string
                                      matchFields:
                                        type: array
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
                                  items:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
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
                                              items:
                                                type: string
                                      matchFields:
                                        type: array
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
                                              items:
                                                type: string
                        podAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      namespaces:
                                        type: array
                                        items:
                                          type: string
                                      topologyKey:
                                        type: string
                                  weight:
                                    type: integer
                                    format: int32
                            requiredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                        podAntiAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      namespaces:
                                        type: array
                                        items:
                                          type: string
                                      topologyKey:
                                        type: string
                                  weight:
                                    type: integer
                                    format: int32
                            requiredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                    nodeSelector:
                      type: object
                      additionalProperties:
                        type: string
                      description: Labels that a node must have.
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
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                    terminationGracePeriodSeconds:
                      type: integer
                      format: int64
                    readinessProbe:
                      type: object
                      properties:
                        exec:
                          type: object
                          properties:
                            command:
                              type: array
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
                      description: Without a handler it sends PING.
                    livenessProbe:
                      type: object
                      properties:
                        exec:
                          type: object
                          properties:
                            command:
                              type: array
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
                      description: Without a handler it sends PING.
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
                  description: The pods that start as leaders.
                redisFollower:
                  type: object
                  properties:
                    replicas:
                      type: integer
                      description: Pods of this role in all, by default clusterSize.
                      format: int32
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
                    redisConfig:
                      type: object
                      properties:
                        additionalRedisConfig:
                          type: string
                          description: A ConfigMap with the key redis-additional.conf.
                        dynamicConfig:
                          type: array
                          items:
                            type: string
                          description: Settings for CONFIG SET, each a name and a value.
                        maxMemoryPercentOfLimit:
                          type: integer
                          description: Sets maxmemory from the container's memory limit.
                          minimum: 1
                          maximum: 100
                    pdb:
                      type: object
                      properties:
                        enabled:
                          type: boolean
                        minAvailable:
                          type: integer
                          description: By default a majority.
                          format: int32
                        maxUnavailable:
                          type: integer
                          description: Wins if both are set.
                          format: int32
                      description: A PodDisruptionBudget.
                    affinity:
                      type: object
                      properties:
                        nodeAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                              items:
                                                type: string
                                      matchFields:
                                        type: array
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
                                  items:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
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
                                              items:
                                                type: string
                                      matchFields:
                                        type: array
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
                                              items:
                                                type: string
                        podAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      namespaces:
                                        type: array
                                        items:
                                          type: string
                                      topologyKey:
                                        type: string
                                  weight:
                                    type: integer
                                    format: int32
                            requiredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                        podAntiAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      namespaces:
                                        type: array
                                        items:
                                          type: string
                                      topologyKey:
                                        type: string
                                  weight:
                                    type: integer
                                    format: int32
                            requiredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                    nodeSelector:
                      type: object
                      additionalProperties:
                        type: string
                      description: Labels that a node must have.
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
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                    terminationGracePeriodSeconds:
                      type: integer
                      format: int64
                    readinessProbe:
                      type: object
                      properties:
                        exec:
                          type: object
                          properties:
                            command:
                              type: array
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
                      description: Without a handler it sends PING.
                    livenessProbe:
                      type: object
                      properties:
                        exec:
                          type: object
                          properties:
                            command:
                              type: array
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
                      description: Without a handler it sends PING.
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
                  description: The pods that start as followers.
                acl:
                  type: object
                  properties:
                    secret:
                      type: object
                      properties:
                        defaultMode:
                          type: integer
                          format: int32
                        items:
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - path
                            properties:
                              key:
                                type: string
                              mode:
                                type: integer
                                format: int32
                              path:
                                type: string
                        optional:
                          type: boolean
                        secretName:
                          type: string
                    persistentVolumeClaim:
                      type: string
                  description: Where the file user.acl comes from. Set only one.
                redisConfig:
                  type: object
                  properties:
                    additionalRedisConfig:
                      type: string
                      description: A ConfigMap with the key redis-additional.conf.
                    dynamicConfig:
                      type: array
                      items:
                        type: string
                      description: Settings for CONFIG SET, each a name and a value.
                    maxMemoryPercentOfLimit:
                      type: integer
                      description: Sets maxmemory from the container's memory limit.
                      minimum: 1
                      maximum: 100
                storage:
                  type: object
                  properties:
                    keepAfterDelete:
                      type: boolean
                      description: Leaves the claims when this resource is deleted.
                    volumeClaimTemplate:
                      type: object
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
                            accessModes:
                              type: array
                              items:
                                type: string
                            dataSource:
                              type: object
                              required:
                                - kind
                                - name
                              x-kubernetes-map-type: atomic
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                            dataSourceRef:
                              type: object
                              required:
                                - kind
                                - name
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                                namespace:
                                  type: string
                            resources:
                              type: object
                              properties:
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
                            selector:
                              type: object
                              x-kubernetes-map-type: atomic
                              properties:
                                matchExpressions:
                                  type: array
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
                                        items:
                                          type: string
                                matchLabels:
                                  type: object
                                  additionalProperties:
                                    type: string
                            storageClassName:
                              type: string
                            volumeAttributesClassName:
                              type: string
                            volumeMode:
                              type: string
                            volumeName:
                              type: string
                        status:
                          type: object
                          properties:
                            accessModes:
                              type: array
                              items:
                                type: string
                            allocatedResourceStatuses:
                              type: object
                              x-kubernetes-map-type: granular
                              additionalProperties:
                                type: string
                            allocatedResources:
                              type: object
                              additionalProperties:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                            capacity:
                              type: object
                              additionalProperties:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                            conditions:
                              type: array
                              items:
                                type: object
                                required:
                                  - type
                                  - status
                                properties:
                                  lastProbeTime:
                                    type: string
                                    format: date-time
                                  lastTransitionTime:
                                    type: string
                                    format: date-time
                                  message:
                                    type: string
                                  reason:
                                    type: string
                                  status:
                                    type: string
                                  type:
                                    type: string
                            currentVolumeAttributesClassName:
                              type: string
                            modifyVolumeStatus:
                              type: object
                              required:
                                - status
                              properties:
                                status:
                                  type: string
                                targetVolumeAttributesClassName:
                                  type: string
                            phase:
                              type: string
                      description: Mounted at /data.
                    volumeMount:
                      type: object
                      properties:
                        volume:
                          type: array
                          items:
                            type: object
                            required:
                              - name
                            properties:
                              awsElasticBlockStore:
                                type: object
                                required:
                                  - volumeID
                                properties:
                                  fsType:
                                    type: string
                                  partition:
                                    type: integer
                                    format: int32
                                  readOnly:
                                    type: boolean
                                  volumeID:
                                    type: string
                              azureDisk:
                                type: object
                                required:
                                  - diskName
                                  - diskURI
                                properties:
                                  cachingMode:
                                    type: string
                                  diskName:
                                    type: string
                                  diskURI:
                                    type: string
                                  fsType:
                                    type: string
                                  kind:
                                    type: string
                                  readOnly:
                                    type: boolean
                              azureFile:
                                type: object
                                required:
                                  - secretName
                                  - shareName
                                properties:
                                  readOnly:
                                    type: boolean
                                  secretName:
                                    type: string
                                  shareName:
                                    type: string
                              cephfs:
                                type: object
                                required:
                                  - monitors
                                properties:
                                  monitors:
                                    type: array
                                    items:
                                      type: string
                                  path:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretFile:
                                    type: string
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  user:
                                    type: string
                              cinder:
                                type: object
                                required:
                                  - volumeID
                                properties:
                                  fsType:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  volumeID:
                                    type: string
                              configMap:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  items:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - path
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          type: integer
                                          format: int32
                                        path:
                                          type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                x-kubernetes-map-type: atomic
                              csi:
                                type: object
                                required:
                                  - driver
                                properties:
                                  driver:
                                    type: string
                                  fsType:
                                    type: string
                                  nodePublishSecretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  readOnly:
                                    type: boolean
                                  volumeAttributes:
                                    type: object
                                    additionalProperties:
                                      type: string
                              downwardAPI:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  items:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - path
                                      properties:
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
                                        mode:
                                          type: integer
                                          format: int32
                                        path:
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
                              emptyDir:
                                type: object
                                properties:
                                  medium:
                                    type: string
                                  sizeLimit:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                              ephemeral:
                                type: object
                                properties:
                                  volumeClaimTemplate:
                                    type: object
                                    required:
                                      - spec
                                    properties:
                                      metadata:
                                        type: object
                                      spec:
                                        type: object
                                        properties:
                                          accessModes:
                                            type: array
                                            items:
                                              type: string
                                          dataSource:
                                            type: object
                                            required:
                                              - kind
                                              - name
                                            x-kubernetes-map-type: atomic
                                            properties:
                                              apiGroup:
                                                type: string
                                              kind:
                                                type: string
                                              name:
                                                type: string
                                          dataSourceRef:
                                            type: object
                                            required:
                                              - kind
                                              - name
                                            properties:
                                              apiGroup:
                                                type: string
                                              kind:
                                                type: string
                                              name:
                                                type: string
                                              namespace:
                                                type: string
                                          resources:
                                            type: object
                                            properties:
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
                                          selector:
                                            type: object
                                            x-kubernetes-map-type: atomic
                                            properties:
                                              matchExpressions:
                                                type: array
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
                                                      items:
                                                        type: string
                                              matchLabels:
                                                type: object
                                                additionalProperties:
                                                  type: string
                                          storageClassName:
                                            type: string
                                          volumeAttributesClassName:
                                            type: string
                                          volumeMode:
                                            type: string
                                          volumeName:
                                            type: string
                              fc:
                                type: object
                                properties:
                                  fsType:
                                    type: string
                                  lun:
                                    type: integer
                                    format: int32
                                  readOnly:
                                    type: boolean
                                  targetWWNs:
                                    type: array
                                    items:
                                      type: string
                                  wwids:
                                    type: array
                                    items:
                                      type: string
                              flexVolume:
                                type: object
                                required:
                                  - driver
                                properties:
                                  driver:
                                    type: string
                                  fsType:
                                    type: string
                                  options:
                                    type: object
                                    additionalProperties:
                                      type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                              flocker:
                                type: object
                                properties:
                                  datasetName:
                                    type: string
                                  datasetUUID:
                                    type: string
                              gcePersistentDisk:
                                type: object
                                required:
                                  - pdName
                                properties:
                                  fsType:
                                    type: string
                                  partition:
                                    type: integer
                                    format: int32
                                  pdName:
                                    type: string
                                  readOnly:
                                    type: boolean
                              gitRepo:
                                type: object
                                required:
                                  - repository
                                properties:
                                  directory:
                                    type: string
                                  repository:
                                    type: string
                                  revision:
                                    type: string
                              glusterfs:
                                type: object
                                required:
                                  - endpoints
                                  - path
                                properties:
                                  endpoints:
                                    type: string
                                  path:
                                    type: string
                                  readOnly:
                                    type: boolean
                              hostPath:
                                type: object
                                required:
                                  - path
                                properties:
                                  path:
                                    type: string
                                  type:
                                    type: string
                              iscsi:
                                type: object
                                required:
                                  - targetPortal
                                  - iqn
                                  - lun
                                properties:
                                  chapAuthDiscovery:
                                    type: boolean
                                  chapAuthSession:
                                    type: boolean
                                  fsType:
                                    type: string
                                  initiatorName:
                                    type: string
                                  iqn:
                                    type: string
                                  iscsiInterface:
                                    type: string
                                  lun:
                                    type: integer
                                    format: int32
                                  portals:
                                    type: array
                                    items:
                                      type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  targetPortal:
                                    type: string
                              name:
                                type: string
                              nfs:
                                type: object
                                required:
                                  - server
                                  - path
                                properties:
                                  path:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  server:
                                    type: string
                              persistentVolumeClaim:
                                type: object
                                required:
                                  - claimName
                                properties:
                                  claimName:
                                    type: string
                                  readOnly:
                                    type: boolean
                              photonPersistentDisk:
                                type: object
                                required:
                                  - pdID
                                properties:
                                  fsType:
                                    type: string
                                  pdID:
                                    type: string
                              portworxVolume:
                                type: object
                                required:
                                  - volumeID
                                properties:
                                  fsType:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  volumeID:
                                    type: string
                              projected:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  sources:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        clusterTrustBundle:
                                          type: object
                                          required:
                                            - path
                                          properties:
                                            labelSelector:
                                              type: object
                                              x-kubernetes-map-type: atomic
                                              properties:
                                                matchExpressions:
                                                  type: array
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
                                                        items:
                                                          type: string
                                                matchLabels:
                                                  type: object
                                                  additionalProperties:
                                                    type: string
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                            path:
                                              type: string
                                            signerName:
                                              type: string
                                        configMap:
                                          type: object
                                          properties:
                                            items:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                  - key
                                                  - path
                                                properties:
                                                  key:
                                                    type: string
                                                  mode:
                                                    type: integer
                                                    format: int32
                                                  path:
                                                    type: string
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          x-kubernetes-map-type: atomic
                                        downwardAPI:
                                          type: object
                                          properties:
                                            items:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                  - path
                                                properties:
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
                                                  mode:
                                                    type: integer
                                                    format: int32
                                                  path:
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
                                        secret:
                                          type: object
                                          properties:
                                            items:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                  - key
                                                  - path
                                                properties:
                                                  key:
                                                    type: string
                                                  mode:
                                                    type: integer
                                                    format: int32
                                                  path:
                                                    type: string
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          x-kubernetes-map-type: atomic
                                        serviceAccountToken:
                                          type: object
                                          required:
                                            - path
                                          properties:
                                            audience:
                                              type: string
                                            expirationSeconds:
                                              type: integer
                                              format: int64
                                            path:
                                              type: string
                              quobyte:
                                type: object
                                required:
                                  - registry
                                  - volume
                                properties:
                                  group:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  registry:
                                    type: string
                                  tenant:
                                    type: string
                                  user:
                                    type: string
                                  volume:
                                    type: string
                              rbd:
                                type: object
                                required:
                                  - monitors
                                  - image
                                properties:
                                  fsType:
                                    type: string
                                  image:
                                    type: string
                                  keyring:
                                    type: string
                                  monitors:
                                    type: array
                                    items:
                                      type: string
                                  pool:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  user:
                                    type: string
                              scaleIO:
                                type: object
                                required:
                                  - gateway
                                  - system
                                  - secretRef
                                properties:
                                  fsType:
                                    type: string
                                  gateway:
                                    type: string
                                  protectionDomain:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  sslEnabled:
                                    type: boolean
                                  storageMode:
                                    type: string
                                  storagePool:
                                    type: string
                                  system:
                                    type: string
                                  volumeName:
                                    type: string
                              secret:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  items:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - path
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          type: integer
                                          format: int32
                                        path:
                                          type: string
                                  optional:
                                    type: boolean
                                  secretName:
                                    type: string
                              storageos:
                                type: object
                                properties:
                                  fsType:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  volumeName:
                                    type: string
                                  volumeNamespace:
                                    type: string
                              vsphereVolume:
                                type: object
                                required:
                                  - volumePath
                                properties:
                                  fsType:
                                    type: string
                                  storagePolicyID:
                                    type: string
                                  storagePolicyName:
                                    type: string
                                  volumePath:
                                    type: string
                        mountPath:
                          type: array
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
                              subPath:
                                type: string
                              subPathExpr:
                                type: string
                      description: Further volumes, and where the server, the exporter and the init container mount them.
                    nodeConfVolume:
                      type: boolean
                      description: Keeps each node's identity on a volume.
                      default: false
                    nodeConfVolumeClaimTemplate:
                      type: object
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
                            accessModes:
                              type: array
                              items:
                                type: string
                            dataSource:
                              type: object
                              required:
                                - kind
                                - name
                              x-kubernetes-map-type: atomic
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                            dataSourceRef:
                              type: object
                              required:
                                - kind
                                - name
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                                namespace:
                                  type: string
                            resources:
                              type: object
                              properties:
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
                            selector:
                              type: object
                              x-kubernetes-map-type: atomic
                              properties:
                                matchExpressions:
                                  type: array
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
                                        items:
                                          type: string
                                matchLabels:
                                  type: object
                                  additionalProperties:
                                    type: string
                            storageClassName:
                              type: string
                            volumeAttributesClassName:
                              type: string
                            volumeMode:
                              type: string
                            volumeName:
                              type: string
                        status:
                          type: object
                          properties:
                            accessModes:
                              type: array
                              items:
                                type: string
                            allocatedResourceStatuses:
                              type: object
                              x-kubernetes-map-type: granular
                              additionalProperties:
                                type: string
                            allocatedResources:
                              type: object
                              additionalProperties:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                            capacity:
                              type: object
                              additionalProperties:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                            conditions:
                              type: array
                              items:
                                type: object
                                required:
                                  - type
                                  - status
                                properties:
                                  lastProbeTime:
                                    type: string
                                    format: date-time
                                  lastTransitionTime:
                                    type: string
                                    format: date-time
                                  message:
                                    type: string
                                  reason:
                                    type: string
                                  status:
                                    type: string
                                  type:
                                    type: string
                            currentVolumeAttributesClassName:
                              type: string
                            modifyVolumeStatus:
                              type: object
                              required:
                                - status
                              properties:
                                status:
                                  type: string
                                targetVolumeAttributesClassName:
                                  type: string
                            phase:
                              type: string
                      description: Mounted at /node-conf.
            status:
              type: object
              properties:
                state:
                  type: string
                  description: Initializing, Bootstrap, Ready or Failed.
                reason:
                  type: string
                readyLeaderReplicas:
                  type: integer
                  description: Ready pods among the leaders.
                  format: int32
                  default: 0
                readyFollowerReplicas:
                  type: integer
                  description: Ready pods among the followers.
                  format: int32
                  default: 0
          description: A sharded Redis.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: redisreplications.redis.redis.opstreelabs.in
spec:
  group: redis.redis.opstreelabs.in
  scope: Namespaced
  names:
    kind: RedisReplication
    listKind: RedisReplicationList
    plural: redisreplications
    singular: redisreplication
  versions:
    - name: v1beta2
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Master
          type: string
          jsonPath: ".status.masterNode"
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
                - kubernetesConfig
                - clusterSize
              properties:
                kubernetesConfig:
                  type: object
                  required:
                    - image
                  properties:
                    image:
                      type: string
                    imagePullPolicy:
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
                    imagePullSecrets:
                      type: array
                      items:
                        type: object
                        x-kubernetes-map-type: atomic
                        properties:
                          name:
                            type: string
                    redisSecret:
                      type: object
                      properties:
                        name:
                          type: string
                        key:
                          type: string
                      description: Holds the password.
                    updateStrategy:
                      type: object
                      properties:
                        rollingUpdate:
                          type: object
                          properties:
                            maxUnavailable:
                              anyOf:
                                - type: integer
                                - type: string
                              x-kubernetes-int-or-string: true
                            partition:
                              type: integer
                              format: int32
                        type:
                          type: string
                    persistentVolumeClaimRetentionPolicy:
                      type: object
                      properties:
                        whenDeleted:
                          type: string
                        whenScaled:
                          type: string
                    minReadySeconds:
                      type: integer
                      description: How long a pod must be ready before the next one rolls.
                      format: int32
                    ignoreAnnotations:
                      type: array
                      items:
                        type: string
                      description: Annotations of this resource that are not copied to its pods.
                    service:
                      type: object
                      properties:
                        serviceType:
                          type: string
                          description: The type of the additional Service.
                          enum:
                            - LoadBalancer
                            - NodePort
                            - ClusterIP
                        annotations:
                          type: object
                          additionalProperties:
                            type: string
                          description: For the additional Service.
                        includeBusPort:
                          type: boolean
                          description: Also exposes a cluster's bus port.
                        headless:
                          type: object
                          properties:
                            enabled:
                              type: boolean
                              default: true
                            type:
                              type: string
                              enum:
                                - LoadBalancer
                                - NodePort
                                - ClusterIP
                              default: ClusterIP
                            additionalAnnotations:
                              type: object
                              additionalProperties:
                                type: string
                            includeBusPort:
                              type: boolean
                              description: Also exposes a cluster's bus port.
                          description: The Service that names the pods.
                        additional:
                          type: object
                          properties:
                            enabled:
                              type: boolean
                              default: true
                            type:
                              type: string
                              enum:
                                - LoadBalancer
                                - NodePort
                                - ClusterIP
                              default: ClusterIP
                            additionalAnnotations:
                              type: object
                              additionalProperties:
                                type: string
                            includeBusPort:
                              type: boolean
                              description: Also exposes a cluster's bus port.
                          description: The Service for clients outside the cluster.
                TLS:
                  type: object
                  required:
                    - secret
                  properties:
                    secret:
                      type: object
                      properties:
                        defaultMode:
                          type: integer
                          format: int32
                        items:
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - path
                            properties:
                              key:
                                type: string
                              mode:
                                type: integer
                                format: int32
                              path:
                                type: string
                        optional:
                          type: boolean
                        secretName:
                          type: string
                    ca:
                      type: string
                      description: The Secret's key for the certificate authority.
                    cert:
                      type: string
                      description: The Secret's key for the certificate, by default tls.crt.
                    key:
                      type: string
                      description: The Secret's key for the private key, by default tls.key.
                  description: Serves TLS instead of plain TCP.
                env:
                  type: array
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
                              optional:
                                type: boolean
                hostPort:
                  type: integer
                  description: Also exposes the server on this port of the pod's node.
                podSecurityContext:
                  type: object
                  properties:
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
                      items:
                        type: integer
                        format: int64
                    sysctls:
                      type: array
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
                priorityClassName:
                  type: string
                serviceAccountName:
                  type: string
                redisExporter:
                  type: object
                  required:
                    - image
                  properties:
                    enabled:
                      type: boolean
                    port:
                      type: integer
                      default: 9121
                    image:
                      type: string
                    imagePullPolicy:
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
                    env:
                      type: array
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
                                  optional:
                                    type: boolean
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                initContainer:
                  type: object
                  required:
                    - image
                  properties:
                    enabled:
                      type: boolean
                    command:
                      type: array
                      items:
                        type: string
                    args:
                      type: array
                      items:
                        type: string
                    image:
                      type: string
                    imagePullPolicy:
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
                    env:
                      type: array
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
                                  optional:
                                    type: boolean
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                  description: Runs before the server, with its data volume.
                sidecars:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - image
                    properties:
                      name:
                        type: string
                      command:
                        type: array
                        items:
                          type: string
                      ports:
                        type: array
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
                      mountPath:
                        type: array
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
                            subPath:
                              type: string
                            subPathExpr:
                              type: string
                      image:
                        type: string
                      imagePullPolicy:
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
                      env:
                        type: array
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
                                    optional:
                                      type: boolean
                      securityContext:
                        type: object
                        properties:
                          allowPrivilegeEscalation:
                            type: boolean
                          capabilities:
                            type: object
                            properties:
                              add:
                                type: array
                                items:
                                  type: string
                              drop:
                                type: array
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
                  description: Further containers in each pod.
                clusterSize:
                  type: integer
                  description: The number of servers, the leader included.
                  format: int32
                sentinel:
                  type: object
                  required:
                    - size
                    - image
                  properties:
                    size:
                      type: integer
                      description: The number of sentinels.
                      format: int32
                    podSecurityContext:
                      type: object
                      properties:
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
                          items:
                            type: integer
                            format: int64
                        sysctls:
                          type: array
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
                    priorityClassName:
                      type: string
                    serviceAccountName:
                      type: string
                    image:
                      type: string
                    imagePullPolicy:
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
                    imagePullSecrets:
                      type: array
                      items:
                        type: object
                        x-kubernetes-map-type: atomic
                        properties:
                          name:
                            type: string
                    redisSecret:
                      type: object
                      properties:
                        name:
                          type: string
                        key:
                          type: string
                      description: Holds the password.
                    updateStrategy:
                      type: object
                      properties:
                        rollingUpdate:
                          type: object
                          properties:
                            maxUnavailable:
                              anyOf:
                                - type: integer
                                - type: string
                              x-kubernetes-int-or-string: true
                            partition:
                              type: integer
                              format: int32
                        type:
                          type: string
                    persistentVolumeClaimRetentionPolicy:
                      type: object
                      properties:
                        whenDeleted:
                          type: string
                        whenScaled:
                          type: string
                    minReadySeconds:
                      type: integer
                      description: How long a pod must be ready before the next one rolls.
                      format: int32
                    ignoreAnnotations:
                      type: array
                      items:
                        type: string
                      description: Annotations of this resource that are not copied to its pods.
                    service:
                      type: object
                      properties:
                        serviceType:
                          type: string
                          description: The type of the additional Service.
                          enum:
                            - LoadBalancer
                            - NodePort
                            - ClusterIP
                        annotations:
                          type: object
                          additionalProperties:
                            type: string
                          description: For the additional Service.
                        includeBusPort:
                          type: boolean
                          description: Also exposes a cluster's bus port.
                        headless:
                          type: object
                          properties:
                            enabled:
                              type: boolean
                              default: true
                            type:
                              type: string
                              enum:
                                - LoadBalancer
                                - NodePort
                                - ClusterIP
                              default: ClusterIP
                            additionalAnnotations:
                              type: object
                              additionalProperties:
                                type: string
                            includeBusPort:
                              type: boolean
                              description: Also exposes a cluster's bus port.
                          description: The Service that names the pods.
                        additional:
                          type: object
                          properties:
                            enabled:
                              type: boolean
                              default: true
                            type:
                              type: string
                              enum:
                                - LoadBalancer
                                - NodePort
                                - ClusterIP
                              default: ClusterIP
                            additionalAnnotations:
                              type: object
                              additionalProperties:
                                type: string
                            includeBusPort:
                              type: boolean
                              description: Also exposes a cluster's bus port.
                          description: The Service for clients outside the cluster.
                    additionalSentinelConfig:
                      type: string
                      description: A ConfigMap with the key redis-sentinel-additional.conf.
                    quorum:
                      type: string
                      description: How many sentinels must agree that the leader is down.
                      default: "2"
                    parallelSyncs:
                      type: string
                      description: How many followers sync at once after a failover.
                      default: "1"
                    failoverTimeout:
                      type: string
                      description: In milliseconds.
                      default: "10000"
                    downAfterMilliseconds:
                      type: string
                      description: How long a server may be silent.
                      default: "5000"
                    resolveHostnames:
                      type: string
                      description: yes or no.
                      default: "no"
                    announceHostnames:
                      type: string
                      description: yes or no.
                      default: "no"
                    affinity:
                      type: object
                      properties:
                        nodeAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                              items:
                                                type: string
                                      matchFields:
                                        type: array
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
                                  items:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      matchExpressions:
                                        type: array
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
                                              items:
                                                type: string
                                      matchFields:
                                        type: array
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
                                              items:
                                                type: string
                        podAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      namespaces:
                                        type: array
                                        items:
                                          type: string
                                      topologyKey:
                                        type: string
                                  weight:
                                    type: integer
                                    format: int32
                            requiredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                        podAntiAffinity:
                          type: object
                          properties:
                            preferredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      namespaces:
                                        type: array
                                        items:
                                          type: string
                                      topologyKey:
                                        type: string
                                  weight:
                                    type: integer
                                    format: int32
                            requiredDuringSchedulingIgnoredDuringExecution:
                              type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                    nodeSelector:
                      type: object
                      additionalProperties:
                        type: string
                      description: Labels that a node must have.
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
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                    terminationGracePeriodSeconds:
                      type: integer
                      format: int64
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
                  description: Sentinels that belong to this replication.
                acl:
                  type: object
                  properties:
                    secret:
                      type: object
                      properties:
                        defaultMode:
                          type: integer
                          format: int32
                        items:
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - path
                            properties:
                              key:
                                type: string
                              mode:
                                type: integer
                                format: int32
                              path:
                                type: string
                        optional:
                          type: boolean
                        secretName:
                          type: string
                    persistentVolumeClaim:
                      type: string
                  description: Where the file user.acl comes from. Set only one.
                redisConfig:
                  type: object
                  properties:
                    additionalRedisConfig:
                      type: string
                      description: A ConfigMap with the key redis-additional.conf.
                    dynamicConfig:
                      type: array
                      items:
                        type: string
                      description: Settings for CONFIG SET, each a name and a value.
                    maxMemoryPercentOfLimit:
                      type: integer
                      description: Sets maxmemory from the container's memory limit.
                      minimum: 1
                      maximum: 100
                storage:
                  type: object
                  properties:
                    keepAfterDelete:
                      type: boolean
                      description: Leaves the claims when this resource is deleted.
                    volumeClaimTemplate:
                      type: object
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
                            accessModes:
                              type: array
                              items:
                                type: string
                            dataSource:
                              type: object
                              required:
                                - kind
                                - name
                              x-kubernetes-map-type: atomic
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                            dataSourceRef:
                              type: object
                              required:
                                - kind
                                - name
                              properties:
                                apiGroup:
                                  type: string
                                kind:
                                  type: string
                                name:
                                  type: string
                                namespace:
                                  type: string
                            resources:
                              type: object
                              properties:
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
                            selector:
                              type: object
                              x-kubernetes-map-type: atomic
                              properties:
                                matchExpressions:
                                  type: array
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
                                        items:
                                          type: string
                                matchLabels:
                                  type: object
                                  additionalProperties:
                                    type: string
                            storageClassName:
                              type: string
                            volumeAttributesClassName:
                              type: string
                            volumeMode:
                              type: string
                            volumeName:
                              type: string
                        status:
                          type: object
                          properties:
                            accessModes:
                              type: array
                              items:
                                type: string
                            allocatedResourceStatuses:
                              type: object
                              x-kubernetes-map-type: granular
                              additionalProperties:
                                type: string
                            allocatedResources:
                              type: object
                              additionalProperties:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                            capacity:
                              type: object
                              additionalProperties:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                            conditions:
                              type: array
                              items:
                                type: object
                                required:
                                  - type
                                  - status
                                properties:
                                  lastProbeTime:
                                    type: string
                                    format: date-time
                                  lastTransitionTime:
                                    type: string
                                    format: date-time
                                  message:
                                    type: string
                                  reason:
                                    type: string
                                  status:
                                    type: string
                                  type:
                                    type: string
                            currentVolumeAttributesClassName:
                              type: string
                            modifyVolumeStatus:
                              type: object
                              required:
                                - status
                              properties:
                                status:
                                  type: string
                                targetVolumeAttributesClassName:
                                  type: string
                            phase:
                              type: string
                      description: Mounted at /data.
                    volumeMount:
                      type: object
                      properties:
                        volume:
                          type: array
                          items:
                            type: object
                            required:
                              - name
                            properties:
                              awsElasticBlockStore:
                                type: object
                                required:
                                  - volumeID
                                properties:
                                  fsType:
                                    type: string
                                  partition:
                                    type: integer
                                    format: int32
                                  readOnly:
                                    type: boolean
                                  volumeID:
                                    type: string
                              azureDisk:
                                type: object
                                required:
                                  - diskName
                                  - diskURI
                                properties:
                                  cachingMode:
                                    type: string
                                  diskName:
                                    type: string
                                  diskURI:
                                    type: string
                                  fsType:
                                    type: string
                                  kind:
                                    type: string
                                  readOnly:
                                    type: boolean
                              azureFile:
                                type: object
                                required:
                                  - secretName
                                  - shareName
                                properties:
                                  readOnly:
                                    type: boolean
                                  secretName:
                                    type: string
                                  shareName:
                                    type: string
                              cephfs:
                                type: object
                                required:
                                  - monitors
                                properties:
                                  monitors:
                                    type: array
                                    items:
                                      type: string
                                  path:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretFile:
                                    type: string
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  user:
                                    type: string
                              cinder:
                                type: object
                                required:
                                  - volumeID
                                properties:
                                  fsType:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  volumeID:
                                    type: string
                              configMap:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  items:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - path
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          type: integer
                                          format: int32
                                        path:
                                          type: string
                                  name:
                                    type: string
                                  optional:
                                    type: boolean
                                x-kubernetes-map-type: atomic
                              csi:
                                type: object
                                required:
                                  - driver
                                properties:
                                  driver:
                                    type: string
                                  fsType:
                                    type: string
                                  nodePublishSecretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  readOnly:
                                    type: boolean
                                  volumeAttributes:
                                    type: object
                                    additionalProperties:
                                      type: string
                              downwardAPI:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  items:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - path
                                      properties:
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
                                        mode:
                                          type: integer
                                          format: int32
                                        path:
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
                              emptyDir:
                                type: object
                                properties:
                                  medium:
                                    type: string
                                  sizeLimit:
                                    anyOf:
                                      - type: integer
                                      - type: string
                                    x-kubernetes-int-or-string: true
                                    pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                              ephemeral:
                                type: object
                                properties:
                                  volumeClaimTemplate:
                                    type: object
                                    required:
                                      - spec
                                    properties:
                                      metadata:
                                        type: object
                                      spec:
                                        type: object
                                        properties:
                                          accessModes:
                                            type: array
                                            items:
                                              type: string
                                          dataSource:
                                            type: object
                                            required:
                                              - kind
                                              - name
                                            x-kubernetes-map-type: atomic
                                            properties:
                                              apiGroup:
                                                type: string
                                              kind:
                                                type: string
                                              name:
                                                type: string
                                          dataSourceRef:
                                            type: object
                                            required:
                                              - kind
                                              - name
                                            properties:
                                              apiGroup:
                                                type: string
                                              kind:
                                                type: string
                                              name:
                                                type: string
                                              namespace:
                                                type: string
                                          resources:
                                            type: object
                                            properties:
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
                                          selector:
                                            type: object
                                            x-kubernetes-map-type: atomic
                                            properties:
                                              matchExpressions:
                                                type: array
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
                                                      items:
                                                        type: string
                                              matchLabels:
                                                type: object
                                                additionalProperties:
                                                  type: string
                                          storageClassName:
                                            type: string
                                          volumeAttributesClassName:
                                            type: string
                                          volumeMode:
                                            type: string
                                          volumeName:
                                            type: string
                              fc:
                                type: object
                                properties:
                                  fsType:
                                    type: string
                                  lun:
                                    type: integer
                                    format: int32
                                  readOnly:
                                    type: boolean
                                  targetWWNs:
                                    type: array
                                    items:
                                      type: string
                                  wwids:
                                    type: array
                                    items:
                                      type: string
                              flexVolume:
                                type: object
                                required:
                                  - driver
                                properties:
                                  driver:
                                    type: string
                                  fsType:
                                    type: string
                                  options:
                                    type: object
                                    additionalProperties:
                                      type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                              flocker:
                                type: object
                                properties:
                                  datasetName:
                                    type: string
                                  datasetUUID:
                                    type: string
                              gcePersistentDisk:
                                type: object
                                required:
                                  - pdName
                                properties:
                                  fsType:
                                    type: string
                                  partition:
                                    type: integer
                                    format: int32
                                  pdName:
                                    type: string
                                  readOnly:
                                    type: boolean
                              gitRepo:
                                type: object
                                required:
                                  - repository
                                properties:
                                  directory:
                                    type: string
                                  repository:
                                    type: string
                                  revision:
                                    type: string
                              glusterfs:
                                type: object
                                required:
                                  - endpoints
                                  - path
                                properties:
                                  endpoints:
                                    type: string
                                  path:
                                    type: string
                                  readOnly:
                                    type: boolean
                              hostPath:
                                type: object
                                required:
                                  - path
                                properties:
                                  path:
                                    type: string
                                  type:
                                    type: string
                              iscsi:
                                type: object
                                required:
                                  - targetPortal
                                  - iqn
                                  - lun
                                properties:
                                  chapAuthDiscovery:
                                    type: boolean
                                  chapAuthSession:
                                    type: boolean
                                  fsType:
                                    type: string
                                  initiatorName:
                                    type: string
                                  iqn:
                                    type: string
                                  iscsiInterface:
                                    type: string
                                  lun:
                                    type: integer
                                    format: int32
                                  portals:
                                    type: array
                                    items:
                                      type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  targetPortal:
                                    type: string
                              name:
                                type: string
                              nfs:
                                type: object
                                required:
                                  - server
                                  - path
                                properties:
                                  path:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  server:
                                    type: string
                              persistentVolumeClaim:
                                type: object
                                required:
                                  - claimName
                                properties:
                                  claimName:
                                    type: string
                                  readOnly:
                                    type: boolean
                              photonPersistentDisk:
                                type: object
                                required:
                                  - pdID
                                properties:
                                  fsType:
                                    type: string
                                  pdID:
                                    type: string
                              portworxVolume:
                                type: object
                                required:
                                  - volumeID
                                properties:
                                  fsType:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  volumeID:
                                    type: string
                              projected:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  sources:
                                    type: array
                                    items:
                                      type: object
                                      properties:
                                        clusterTrustBundle:
                                          type: object
                                          required:
                                            - path
                                          properties:
                                            labelSelector:
                                              type: object
                                              x-kubernetes-map-type: atomic
                                              properties:
                                                matchExpressions:
                                                  type: array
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
                                                        items:
                                                          type: string
                                                matchLabels:
                                                  type: object
                                                  additionalProperties:
                                                    type: string
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                            path:
                                              type: string
                                            signerName:
                                              type: string
                                        configMap:
                                          type: object
                                          properties:
                                            items:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                  - key
                                                  - path
                                                properties:
                                                  key:
                                                    type: string
                                                  mode:
                                                    type: integer
                                                    format: int32
                                                  path:
                                                    type: string
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          x-kubernetes-map-type: atomic
                                        downwardAPI:
                                          type: object
                                          properties:
                                            items:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                  - path
                                                properties:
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
                                                  mode:
                                                    type: integer
                                                    format: int32
                                                  path:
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
                                        secret:
                                          type: object
                                          properties:
                                            items:
                                              type: array
                                              items:
                                                type: object
                                                required:
                                                  - key
                                                  - path
                                                properties:
                                                  key:
                                                    type: string
                                                  mode:
                                                    type: integer
                                                    format: int32
                                                  path:
                                                    type: string
                                            name:
                                              type: string
                                            optional:
                                              type: boolean
                                          x-kubernetes-map-type: atomic
                                        serviceAccountToken:
                                          type: object
                                          required:
                                            - path
                                          properties:
                                            audience:
                                              type: string
                                            expirationSeconds:
                                              type: integer
                                              format: int64
                                            path:
                                              type: string
                              quobyte:
                                type: object
                                required:
                                  - registry
                                  - volume
                                properties:
                                  group:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  registry:
                                    type: string
                                  tenant:
                                    type: string
                                  user:
                                    type: string
                                  volume:
                                    type: string
                              rbd:
                                type: object
                                required:
                                  - monitors
                                  - image
                                properties:
                                  fsType:
                                    type: string
                                  image:
                                    type: string
                                  keyring:
                                    type: string
                                  monitors:
                                    type: array
                                    items:
                                      type: string
                                  pool:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  user:
                                    type: string
                              scaleIO:
                                type: object
                                required:
                                  - gateway
                                  - system
                                  - secretRef
                                properties:
                                  fsType:
                                    type: string
                                  gateway:
                                    type: string
                                  protectionDomain:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  sslEnabled:
                                    type: boolean
                                  storageMode:
                                    type: string
                                  storagePool:
                                    type: string
                                  system:
                                    type: string
                                  volumeName:
                                    type: string
                              secret:
                                type: object
                                properties:
                                  defaultMode:
                                    type: integer
                                    format: int32
                                  items:
                                    type: array
                                    items:
                                      type: object
                                      required:
                                        - key
                                        - path
                                      properties:
                                        key:
                                          type: string
                                        mode:
                                          type: integer
                                          format: int32
                                        path:
                                          type: string
                                  optional:
                                    type: boolean
                                  secretName:
                                    type: string
                              storageos:
                                type: object
                                properties:
                                  fsType:
                                    type: string
                                  readOnly:
                                    type: boolean
                                  secretRef:
                                    type: object
                                    x-kubernetes-map-type: atomic
                                    properties:
                                      name:
                                        type: string
                                  volumeName:
                                    type: string
                                  volumeNamespace:
                                    type: string
                              vsphereVolume:
                                type: object
                                required:
                                  - volumePath
                                properties:
                                  fsType:
                                    type: string
                                  storagePolicyID:
                                    type: string
                                  storagePolicyName:
                                    type: string
                                  volumePath:
                                    type: string
                        mountPath:
                          type: array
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
                              subPath:
                                type: string
                              subPathExpr:
                                type: string
                      description: Further volumes, and where the server, the exporter and the init container mount them.
                affinity:
                  type: object
                  properties:
                    nodeAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                          items:
                                            type: string
                                  matchFields:
                                    type: array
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
                              items:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  matchExpressions:
                                    type: array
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
                                          items:
                                            type: string
                                  matchFields:
                                    type: array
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
                                          items:
                                            type: string
                    podAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaces:
                                type: array
                                items:
                                  type: string
                              topologyKey:
                                type: string
                    podAntiAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaces:
                                type: array
                                items:
                                  type: string
                              topologyKey:
                                type: string
                nodeSelector:
                  type: object
                  additionalProperties:
                    type: string
                  description: Labels that a node must have.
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
                securityContext:
                  type: object
                  properties:
                    allowPrivilegeEscalation:
                      type: boolean
                    capabilities:
                      type: object
                      properties:
                        add:
                          type: array
                          items:
                            type: string
                        drop:
                          type: array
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
                terminationGracePeriodSeconds:
                  type: integer
                  format: int64
                readinessProbe:
                  type: object
                  properties:
                    exec:
                      type: object
                      properties:
                        command:
                          type: array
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
                  description: Without a handler it sends PING.
                livenessProbe:
                  type: object
                  properties:
                    exec:
                      type: object
                      properties:
                        command:
                          type: array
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
                  description: Without a handler it sends PING.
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
                pdb:
                  type: object
                  properties:
                    enabled:
                      type: boolean
                    minAvailable:
                      type: integer
                      description: By default a majority.
                      format: int32
                    maxUnavailable:
                      type: integer
                      description: Wins if both are set.
                      format: int32
                  description: A PodDisruptionBudget.
                podManagementPolicy:
                  type: string
                  description: Takes effect only when the StatefulSet is made.
                  enum:
                    - OrderedReady
                    - Parallel
            status:
              type: object
              properties:
                masterNode:
                  type: string
                  description: The leader's pod.
                connectionInfo:
                  type: object
                  properties:
                    host:
                      type: string
                    port:
                      type: integer
                    masterName:
                      type: string
          description: One Redis leader and its followers.
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: redissentinels.redis.redis.opstreelabs.in
spec:
  group: redis.redis.opstreelabs.in
  scope: Namespaced
  names:
    kind: RedisSentinel
    listKind: RedisSentinelList
    plural: redissentinels
    singular: redissentinel
  versions:
    - name: v1beta2
      served: true
      storage: true
      subresources:
        status: {}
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
                - kubernetesConfig
                - clusterSize
              properties:
                kubernetesConfig:
                  type: object
                  required:
                    - image
                  properties:
                    image:
                      type: string
                    imagePullPolicy:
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
                    imagePullSecrets:
                      type: array
                      items:
                        type: object
                        x-kubernetes-map-type: atomic
                        properties:
                          name:
                            type: string
                    redisSecret:
                      type: object
                      properties:
                        name:
                          type: string
                        key:
                          type: string
                      description: Holds the password.
                    updateStrategy:
                      type: object
                      properties:
                        rollingUpdate:
                          type: object
                          properties:
                            maxUnavailable:
                              anyOf:
                                - type: integer
                                - type: string
                              x-kubernetes-int-or-string: true
                            partition:
                              type: integer
                              format: int32
                        type:
                          type: string
                    persistentVolumeClaimRetentionPolicy:
                      type: object
                      properties:
                        whenDeleted:
                          type: string
                        whenScaled:
                          type: string
                    minReadySeconds:
                      type: integer
                      description: How long a pod must be ready before the next one rolls.
                      format: int32
                    ignoreAnnotations:
                      type: array
                      items:
                        type: string
                      description: Annotations of this resource that are not copied to its pods.
                    service:
                      type: object
                      properties:
                        serviceType:
                          type: string
                          description: The type of the additional Service.
                          enum:
                            - LoadBalancer
                            - NodePort
                            - ClusterIP
                        annotations:
                          type: object
                          additionalProperties:
                            type: string
                          description: For the additional Service.
                        includeBusPort:
                          type: boolean
                          description: Also exposes a cluster's bus port.
                        headless:
                          type: object
                          properties:
                            enabled:
                              type: boolean
                              default: true
                            type:
                              type: string
                              enum:
                                - LoadBalancer
                                - NodePort
                                - ClusterIP
                              default: ClusterIP
                            additionalAnnotations:
                              type: object
                              additionalProperties:
                                type: string
                            includeBusPort:
                              type: boolean
                              description: Also exposes a cluster's bus port.
                          description: The Service that names the pods.
                        additional:
                          type: object
                          properties:
                            enabled:
                              type: boolean
                              default: true
                            type:
                              type: string
                              enum:
                                - LoadBalancer
                                - NodePort
                                - ClusterIP
                              default: ClusterIP
                            additionalAnnotations:
                              type: object
                              additionalProperties:
                                type: string
                            includeBusPort:
                              type: boolean
                              description: Also exposes a cluster's bus port.
                          description: The Service for clients outside the cluster.
                TLS:
                  type: object
                  required:
                    - secret
                  properties:
                    secret:
                      type: object
                      properties:
                        defaultMode:
                          type: integer
                          format: int32
                        items:
                          type: array
                          items:
                            type: object
                            required:
                              - key
                              - path
                            properties:
                              key:
                                type: string
                              mode:
                                type: integer
                                format: int32
                              path:
                                type: string
                        optional:
                          type: boolean
                        secretName:
                          type: string
                    ca:
                      type: string
                      description: The Secret's key for the certificate authority.
                    cert:
                      type: string
                      description: The Secret's key for the certificate, by default tls.crt.
                    key:
                      type: string
                      description: The Secret's key for the private key, by default tls.key.
                  description: Serves TLS instead of plain TCP.
                env:
                  type: array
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
                              optional:
                                type: boolean
                hostPort:
                  type: integer
                  description: Also exposes the server on this port of the pod's node.
                podSecurityContext:
                  type: object
                  properties:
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
                      items:
                        type: integer
                        format: int64
                    sysctls:
                      type: array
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
                priorityClassName:
                  type: string
                serviceAccountName:
                  type: string
                redisExporter:
                  type: object
                  required:
                    - image
                  properties:
                    enabled:
                      type: boolean
                    port:
                      type: integer
                      default: 9121
                    image:
                      type: string
                    imagePullPolicy:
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
                    env:
                      type: array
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
                                  optional:
                                    type: boolean
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                initContainer:
                  type: object
                  required:
                    - image
                  properties:
                    enabled:
                      type: boolean
                    command:
                      type: array
                      items:
                        type: string
                    args:
                      type: array
                      items:
                        type: string
                    image:
                      type: string
                    imagePullPolicy:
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
                    env:
                      type: array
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
                                  optional:
                                    type: boolean
                    securityContext:
                      type: object
                      properties:
                        allowPrivilegeEscalation:
                          type: boolean
                        capabilities:
                          type: object
                          properties:
                            add:
                              type: array
                              items:
                                type: string
                            drop:
                              type: array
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
                  description: Runs before the server, with its data volume.
                sidecars:
                  type: array
                  items:
                    type: object
                    required:
                      - name
                      - image
                    properties:
                      name:
                        type: string
                      command:
                        type: array
                        items:
                          type: string
                      ports:
                        type: array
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
                      mountPath:
                        type: array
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
                            subPath:
                              type: string
                            subPathExpr:
                              type: string
                      image:
                        type: string
                      imagePullPolicy:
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
                      env:
                        type: array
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
                                    optional:
                                      type: boolean
                      securityContext:
                        type: object
                        properties:
                          allowPrivilegeEscalation:
                            type: boolean
                          capabilities:
                            type: object
                            properties:
                              add:
                                type: array
                                items:
                                  type: string
                              drop:
                                type: array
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
                  description: Further containers in each pod.
                clusterSize:
                  type: integer
                  description: The number of sentinels.
                  format: int32
                  default: 3
                  minimum: 1
                redisSentinelConfig:
                  type: object
                  required:
                    - redisReplicationName
                  properties:
                    redisReplicationName:
                      type: string
                      description: A RedisReplication in this namespace.
                    redisReplicationPassword:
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
                            optional:
                              type: boolean
                    redisPort:
                      type: string
                      default: "6379"
                    masterGroupName:
                      type: string
                      description: The name by which clients ask for the leader.
                      default: myMaster
                    additionalSentinelConfig:
                      type: string
                      description: A ConfigMap with the key redis-sentinel-additional.conf.
                    quorum:
                      type: string
                      description: How many sentinels must agree that the leader is down.
                      default: "2"
                    parallelSyncs:
                      type: string
                      description: How many followers sync at once after a failover.
                      default: "1"
                    failoverTimeout:
                      type: string
                      description: In milliseconds.
                      default: "10000"
                    downAfterMilliseconds:
                      type: string
                      description: How long a server may be silent.
                      default: "5000"
                    resolveHostnames:
                      type: string
                      description: yes or no.
                      default: "no"
                    announceHostnames:
                      type: string
                      description: yes or no.
                      default: "no"
                volumeMount:
                  type: object
                  properties:
                    volume:
                      type: array
                      items:
                        type: object
                        required:
                          - name
                        properties:
                          awsElasticBlockStore:
                            type: object
                            required:
                              - volumeID
                            properties:
                              fsType:
                                type: string
                              partition:
                                type: integer
                                format: int32
                              readOnly:
                                type: boolean
                              volumeID:
                                type: string
                          azureDisk:
                            type: object
                            required:
                              - diskName
                              - diskURI
                            properties:
                              cachingMode:
                                type: string
                              diskName:
                                type: string
                              diskURI:
                                type: string
                              fsType:
                                type: string
                              kind:
                                type: string
                              readOnly:
                                type: boolean
                          azureFile:
                            type: object
                            required:
                              - secretName
                              - shareName
                            properties:
                              readOnly:
                                type: boolean
                              secretName:
                                type: string
                              shareName:
                                type: string
                          cephfs:
                            type: object
                            required:
                              - monitors
                            properties:
                              monitors:
                                type: array
                                items:
                                  type: string
                              path:
                                type: string
                              readOnly:
                                type: boolean
                              secretFile:
                                type: string
                              secretRef:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  name:
                                    type: string
                              user:
                                type: string
                          cinder:
                            type: object
                            required:
                              - volumeID
                            properties:
                              fsType:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  name:
                                    type: string
                              volumeID:
                                type: string
                          configMap:
                            type: object
                            properties:
                              defaultMode:
                                type: integer
                                format: int32
                              items:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - key
                                    - path
                                  properties:
                                    key:
                                      type: string
                                    mode:
                                      type: integer
                                      format: int32
                                    path:
                                      type: string
                              name:
                                type: string
                              optional:
                                type: boolean
                            x-kubernetes-map-type: atomic
                          csi:
                            type: object
                            required:
                              - driver
                            properties:
                              driver:
                                type: string
                              fsType:
                                type: string
                              nodePublishSecretRef:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  name:
                                    type: string
                              readOnly:
                                type: boolean
                              volumeAttributes:
                                type: object
                                additionalProperties:
                                  type: string
                          downwardAPI:
                            type: object
                            properties:
                              defaultMode:
                                type: integer
                                format: int32
                              items:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - path
                                  properties:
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
                                    mode:
                                      type: integer
                                      format: int32
                                    path:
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
                          emptyDir:
                            type: object
                            properties:
                              medium:
                                type: string
                              sizeLimit:
                                anyOf:
                                  - type: integer
                                  - type: string
                                x-kubernetes-int-or-string: true
                                pattern: "^(\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))(([KMGTPE]i)|[numkMGTPE]|([eE](\\+|-)?(([0-9]+(\\.[0-9]*)?)|(\\.[0-9]+))))?$"
                          ephemeral:
                            type: object
                            properties:
                              volumeClaimTemplate:
                                type: object
                                required:
                                  - spec
                                properties:
                                  metadata:
                                    type: object
                                  spec:
                                    type: object
                                    properties:
                                      accessModes:
                                        type: array
                                        items:
                                          type: string
                                      dataSource:
                                        type: object
                                        required:
                                          - kind
                                          - name
                                        x-kubernetes-map-type: atomic
                                        properties:
                                          apiGroup:
                                            type: string
                                          kind:
                                            type: string
                                          name:
                                            type: string
                                      dataSourceRef:
                                        type: object
                                        required:
                                          - kind
                                          - name
                                        properties:
                                          apiGroup:
                                            type: string
                                          kind:
                                            type: string
                                          name:
                                            type: string
                                          namespace:
                                            type: string
                                      resources:
                                        type: object
                                        properties:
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
                                      selector:
                                        type: object
                                        x-kubernetes-map-type: atomic
                                        properties:
                                          matchExpressions:
                                            type: array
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
                                                  items:
                                                    type: string
                                          matchLabels:
                                            type: object
                                            additionalProperties:
                                              type: string
                                      storageClassName:
                                        type: string
                                      volumeAttributesClassName:
                                        type: string
                                      volumeMode:
                                        type: string
                                      volumeName:
                                        type: string
                          fc:
                            type: object
                            properties:
                              fsType:
                                type: string
                              lun:
                                type: integer
                                format: int32
                              readOnly:
                                type: boolean
                              targetWWNs:
                                type: array
                                items:
                                  type: string
                              wwids:
                                type: array
                                items:
                                  type: string
                          flexVolume:
                            type: object
                            required:
                              - driver
                            properties:
                              driver:
                                type: string
                              fsType:
                                type: string
                              options:
                                type: object
                                additionalProperties:
                                  type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  name:
                                    type: string
                          flocker:
                            type: object
                            properties:
                              datasetName:
                                type: string
                              datasetUUID:
                                type: string
                          gcePersistentDisk:
                            type: object
                            required:
                              - pdName
                            properties:
                              fsType:
                                type: string
                              partition:
                                type: integer
                                format: int32
                              pdName:
                                type: string
                              readOnly:
                                type: boolean
                          gitRepo:
                            type: object
                            required:
                              - repository
                            properties:
                              directory:
                                type: string
                              repository:
                                type: string
                              revision:
                                type: string
                          glusterfs:
                            type: object
                            required:
                              - endpoints
                              - path
                            properties:
                              endpoints:
                                type: string
                              path:
                                type: string
                              readOnly:
                                type: boolean
                          hostPath:
                            type: object
                            required:
                              - path
                            properties:
                              path:
                                type: string
                              type:
                                type: string
                          iscsi:
                            type: object
                            required:
                              - targetPortal
                              - iqn
                              - lun
                            properties:
                              chapAuthDiscovery:
                                type: boolean
                              chapAuthSession:
                                type: boolean
                              fsType:
                                type: string
                              initiatorName:
                                type: string
                              iqn:
                                type: string
                              iscsiInterface:
                                type: string
                              lun:
                                type: integer
                                format: int32
                              portals:
                                type: array
                                items:
                                  type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  name:
                                    type: string
                              targetPortal:
                                type: string
                          name:
                            type: string
                          nfs:
                            type: object
                            required:
                              - server
                              - path
                            properties:
                              path:
                                type: string
                              readOnly:
                                type: boolean
                              server:
                                type: string
                          persistentVolumeClaim:
                            type: object
                            required:
                              - claimName
                            properties:
                              claimName:
                                type: string
                              readOnly:
                                type: boolean
                          photonPersistentDisk:
                            type: object
                            required:
                              - pdID
                            properties:
                              fsType:
                                type: string
                              pdID:
                                type: string
                          portworxVolume:
                            type: object
                            required:
                              - volumeID
                            properties:
                              fsType:
                                type: string
                              readOnly:
                                type: boolean
                              volumeID:
                                type: string
                          projected:
                            type: object
                            properties:
                              defaultMode:
                                type: integer
                                format: int32
                              sources:
                                type: array
                                items:
                                  type: object
                                  properties:
                                    clusterTrustBundle:
                                      type: object
                                      required:
                                        - path
                                      properties:
                                        labelSelector:
                                          type: object
                                          x-kubernetes-map-type: atomic
                                          properties:
                                            matchExpressions:
                                              type: array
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
                                                    items:
                                                      type: string
                                            matchLabels:
                                              type: object
                                              additionalProperties:
                                                type: string
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                        path:
                                          type: string
                                        signerName:
                                          type: string
                                    configMap:
                                      type: object
                                      properties:
                                        items:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                              - key
                                              - path
                                            properties:
                                              key:
                                                type: string
                                              mode:
                                                type: integer
                                                format: int32
                                              path:
                                                type: string
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                      x-kubernetes-map-type: atomic
                                    downwardAPI:
                                      type: object
                                      properties:
                                        items:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                              - path
                                            properties:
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
                                              mode:
                                                type: integer
                                                format: int32
                                              path:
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
                                    secret:
                                      type: object
                                      properties:
                                        items:
                                          type: array
                                          items:
                                            type: object
                                            required:
                                              - key
                                              - path
                                            properties:
                                              key:
                                                type: string
                                              mode:
                                                type: integer
                                                format: int32
                                              path:
                                                type: string
                                        name:
                                          type: string
                                        optional:
                                          type: boolean
                                      x-kubernetes-map-type: atomic
                                    serviceAccountToken:
                                      type: object
                                      required:
                                        - path
                                      properties:
                                        audience:
                                          type: string
                                        expirationSeconds:
                                          type: integer
                                          format: int64
                                        path:
                                          type: string
                          quobyte:
                            type: object
                            required:
                              - registry
                              - volume
                            properties:
                              group:
                                type: string
                              readOnly:
                                type: boolean
                              registry:
                                type: string
                              tenant:
                                type: string
                              user:
                                type: string
                              volume:
                                type: string
                          rbd:
                            type: object
                            required:
                              - monitors
                              - image
                            properties:
                              fsType:
                                type: string
                              image:
                                type: string
                              keyring:
                                type: string
                              monitors:
                                type: array
                                items:
                                  type: string
                              pool:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  name:
                                    type: string
                              user:
                                type: string
                          scaleIO:
                            type: object
                            required:
                              - gateway
                              - system
                              - secretRef
                            properties:
                              fsType:
                                type: string
                              gateway:
                                type: string
                              protectionDomain:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  name:
                                    type: string
                              sslEnabled:
                                type: boolean
                              storageMode:
                                type: string
                              storagePool:
                                type: string
                              system:
                                type: string
                              volumeName:
                                type: string
                          secret:
                            type: object
                            properties:
                              defaultMode:
                                type: integer
                                format: int32
                              items:
                                type: array
                                items:
                                  type: object
                                  required:
                                    - key
                                    - path
                                  properties:
                                    key:
                                      type: string
                                    mode:
                                      type: integer
                                      format: int32
                                    path:
                                      type: string
                              optional:
                                type: boolean
                              secretName:
                                type: string
                          storageos:
                            type: object
                            properties:
                              fsType:
                                type: string
                              readOnly:
                                type: boolean
                              secretRef:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  name:
                                    type: string
                              volumeName:
                                type: string
                              volumeNamespace:
                                type: string
                          vsphereVolume:
                            type: object
                            required:
                              - volumePath
                            properties:
                              fsType:
                                type: string
                              storagePolicyID:
                                type: string
                              storagePolicyName:
                                type: string
                              volumePath:
                                type: string
                    mountPath:
                      type: array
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
                          subPath:
                            type: string
                          subPathExpr:
                            type: string
                  description: Further volumes, and where the server, the exporter and the init container mount them.
                affinity:
                  type: object
                  properties:
                    nodeAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                          items:
                                            type: string
                                  matchFields:
                                    type: array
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
                              items:
                                type: object
                                x-kubernetes-map-type: atomic
                                properties:
                                  matchExpressions:
                                    type: array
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
                                          items:
                                            type: string
                                  matchFields:
                                    type: array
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
                                          items:
                                            type: string
                    podAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaces:
                                type: array
                                items:
                                  type: string
                              topologyKey:
                                type: string
                    podAntiAffinity:
                      type: object
                      properties:
                        preferredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                              items:
                                                type: string
                                      matchLabels:
                                        type: object
                                        additionalProperties:
                                          type: string
                                  namespaces:
                                    type: array
                                    items:
                                      type: string
                                  topologyKey:
                                    type: string
                              weight:
                                type: integer
                                format: int32
                        requiredDuringSchedulingIgnoredDuringExecution:
                          type: array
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
                                          items:
                                            type: string
                                  matchLabels:
                                    type: object
                                    additionalProperties:
                                      type: string
                              namespaces:
                                type: array
                                items:
                                  type: string
                              topologyKey:
                                type: string
                nodeSelector:
                  type: object
                  additionalProperties:
                    type: string
                  description: Labels that a node must have.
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
                securityContext:
                  type: object
                  properties:
                    allowPrivilegeEscalation:
                      type: boolean
                    capabilities:
                      type: object
                      properties:
                        add:
                          type: array
                          items:
                            type: string
                        drop:
                          type: array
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
                terminationGracePeriodSeconds:
                  type: integer
                  format: int64
                readinessProbe:
                  type: object
                  properties:
                    exec:
                      type: object
                      properties:
                        command:
                          type: array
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
                  description: Without a handler it sends PING.
                livenessProbe:
                  type: object
                  properties:
                    exec:
                      type: object
                      properties:
                        command:
                          type: array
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
                  description: Without a handler it sends PING.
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
                pdb:
                  type: object
                  properties:
                    enabled:
                      type: boolean
                    minAvailable:
                      type: integer
                      description: By default a majority.
                      format: int32
                    maxUnavailable:
                      type: integer
                      description: Wins if both are set.
                      format: int32
                  description: A PodDisruptionBudget.
                podManagementPolicy:
                  type: string
                  description: Takes effect only when the StatefulSet is made.
                  enum:
                    - OrderedReady
                    - Parallel
            status:
              type: object
          description: Sentinels that fail a RedisReplication over.
