import { type Origins, podOrigins } from '../../props/origins';

/** Where the props of every Valkey construct end up: in its own objects, or in an operator's resource and pods. */
export const valkeyOrigins: Origins = {
  ...podOrigins('server'),
  '': ['spec', 'pod.spec', 'metadata', 'pod.metadata'],
  'probes.startup': ['pod.spec.containers.server.startupProbe', 'spec.containers.server.startupProbe'],
  'probes.liveness': ['pod.spec.containers.server.livenessProbe', 'spec.containers.server.livenessProbe'],
  'probes.readiness': ['pod.spec.containers.server.readinessProbe', 'spec.containers.server.readinessProbe'],
  exporter: 'pod.spec.containers.metrics-exporter',
  scheduling: 'pod.spec',
  podSecurityContext: 'pod.spec.securityContext',
  service: 'spec',
  'service.nodePort': 'spec.ports.*.nodePort',
  'networkPolicy.clients': 'spec.ingress.*.from',
  'networkPolicy.scrapers': 'spec.ingress.*.from',
  ...podOrigins('*', 'backup.'),
  ...podOrigins('migrate', 'migrateFrom.'),
};
