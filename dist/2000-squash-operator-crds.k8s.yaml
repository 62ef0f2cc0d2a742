---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: squashes.app.example.com
spec:
  group: app.example.com
  scope: Namespaced
  names:
    kind: Squash
    listKind: SquashList
    plural: squashes
    singular: squash
  versions:
    - name: v1alpha1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - name: Successful
          type: string
          jsonPath: ".status.conditions[?(@.type==\"Successful\")].status"
        - name: Age
          type: date
          jsonPath: ".metadata.creationTimestamp"
      schema:
        openAPIV3Schema:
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
                server:
                  type: object
                  properties:
                    image:
                      type: string
                      description: Its image.
                      pattern: "^\\S+$"
                  description: The server, which takes requests for debuggers.
                client:
                  type: object
                  properties:
                    image:
                      type: string
                      description: Its image.
                      pattern: "^\\S+$"
                  description: The privileged client, which starts them.
                criSocket:
                  type: string
                  description: The container runtime's socket on each node.
                  pattern: "^/"
            status:
              type: object
              properties:
                conditions:
                  type: array
                  items:
                    type: object
                    properties:
                      type:
                        type: string
                        description: Running, Successful or Failure.
                      status:
                        type: string
                      reason:
                        type: string
                      message:
                        type: string
                      lastTransitionTime:
                        type: string
                        nullable: true
                      ansibleResult:
                        type: object
                        description: Counts of tasks.
                        x-kubernetes-preserve-unknown-fields: true
              description: The outcome of the playbook's last run.
          description: Squash's server, and its client on every node. What is left out takes the operator's default.
          x-kubernetes-validations:
            - rule: self.metadata.name.matches('^[a-z]([-a-z0-9]{0,54}[a-z0-9])?$')
              message: the name becomes part of a Service's; use at most 56 lower-case letters, digits and dashes, starting with a letter
