apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: shelves.sample.example.com }
spec:
  group: sample.example.com
  scope: Namespaced
  names: { kind: Shelf, plural: shelves, shortNames: [sh], categories: [shop] }
  conversion:
    strategy: Webhook
    webhook:
      { conversionReviewVersions: [v1], clientConfig: { service: { name: hooks, namespace: sample, path: /convert } } }
  versions:
    - name: v1
      served: true
      storage: true
      subresources: { status: {}, scale: { specReplicasPath: .spec.size, statusReplicasPath: .status.size } }
      additionalPrinterColumns: [{ name: Size, type: integer, jsonPath: .spec.size }]
      selectableFields: [{ jsonPath: .spec.colour }]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [size]
              x-kubernetes-validations: [{ rule: "self.size > 1 || self.colour == 'red'", message: too small }]
              properties:
                size: { type: integer, minimum: 0 }
                colour: { type: string, enum: [red, blue], default: red }
                tags: { type: array, x-kubernetes-list-type: set, items: { type: string, pattern: '^[a-z]+$' } }
            status: { type: object, x-kubernetes-preserve-unknown-fields: true }
