apiVersion: v1
kind: Service
metadata: { name: web }
spec:
  selector: { app: web }
  sessionAffinity: ClientIP
  sessionAffinityConfig: { clientIP: { timeoutSeconds: 600 } }
  internalTrafficPolicy: Local
  trafficDistribution: PreferClose
  ipFamilyPolicy: PreferDualStack
  ipFamilies: [IPv4]
  ports:
    - { name: http, port: 80, targetPort: http, appProtocol: kubernetes.io/h2c }
    - { name: direct, port: 8080, targetPort: 8080, protocol: TCP }
---
apiVersion: v1
kind: Service
metadata: { name: store }
spec: { clusterIP: None, clusterIPs: [None], selector: { app: store }, publishNotReadyAddresses: true }
---
apiVersion: v1
kind: Service
metadata: { name: front }
spec:
  type: LoadBalancer
  selector: { app: web }
  externalTrafficPolicy: Local
  externalIPs: [192.0.2.7]
  allocateLoadBalancerNodePorts: true
  loadBalancerClass: example.com/edge
  loadBalancerSourceRanges: [192.0.2.0/24]
  ports: [{ port: 443, targetPort: http, nodePort: 31443 }]
---
apiVersion: v1
kind: Service
metadata: { name: bank }
spec: { type: ExternalName, externalName: bank.example.com }
---
apiVersion: v1
kind: Endpoints
metadata: { name: till }
subsets:
  - addresses: [{ ip: 192.0.2.8, hostname: till, nodeName: node1 }]
    notReadyAddresses: [{ ip: 192.0.2.9 }]
    ports: [{ name: http, port: 80, protocol: TCP }, { name: admin, port: 81, appProtocol: http }]
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: { name: till-1, labels: { kubernetes.io/service-name: till } }
addressType: IPv4
endpoints: [{ addresses: [192.0.2.8], hostname: till, nodeName: node1, hints: { forZones: [{ name: a }] } }]
ports: [{ name: http, port: 80, protocol: TCP, appProtocol: http }]
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata: { name: web, annotations: { kubernetes.io/ingress.class: edge } }
spec:
  ingressClassName: edge
  defaultBackend: { resource: { apiGroup: example.com, kind: Bucket, name: pages } }
  tls: [{ hosts: ['*.example.com'], secretName: web-tls }]
  rules:
    - host: shop.example.com
      http:
        paths:
          - { path: /, pathType: Prefix, backend: { service: { name: web, port: { name: http } } } }
          - {
              path: /api/.*,
              pathType: ImplementationSpecific,
              backend: { service: { name: web, port: { number: 8080 } } },
            }
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata: { name: edge }
spec:
  controller: example.com/edge
  parameters: { apiGroup: example.com, kind: Settings, name: edge, scope: Namespace, namespace: edge }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: { name: web }
spec:
  podSelector: { matchLabels: { app: web } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        [
          {
            podSelector: { matchLabels: { app: till } },
            namespaceSelector: { matchExpressions: [{ key: team, operator: Exists }] },
          },
        ]
      ports: [{ port: http, protocol: TCP }]
  egress:
    - to: [{ ipBlock: { cidr: 10.0.0.0/8, except: [10.1.0.0/16] } }, { ipBlock: { cidr: '2001:db8::/32' } }]
      ports: [{ port: 5000, endPort: 5100 }]
---
apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata: { name: sample-extra }
spec: { cidrs: [10.200.0.0/24, '2001:db8:2::/112'] }
---
apiVersion: networking.k8s.io/v1
kind: IPAddress
metadata: { name: 10.200.0.7 }
spec: { parentRef: { group: example.com, resource: gateways, namespace: sample, name: web } }
