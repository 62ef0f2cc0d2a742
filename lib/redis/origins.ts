import { itemsOf, type JsonRecord, recordOf } from '../kubernetes/json';
import type { Origins } from '../props/origins';

const server = 'pod.spec.containers.0';
const roles = ['spec.redisLeader', 'spec.redisFollower'];

/** Where props end up, in the resource and in the operator's StatefulSets. Most keep their names there. */
export function originsOf({ containers, sidecars }: JsonRecord): Origins {
  const patches = itemsOf(containers).flatMap((each, index) =>
    recordOf(each).name === 'server' ? [[`containers.${index}`, ['spec', 'spec.kubernetesConfig', server]]] : [],
  );
  const mounts = itemsOf(sidecars).map((_, index) => [
    `sidecars.${index}.mountPath`,
    'pod.spec.containers.*.volumeMounts',
  ]);
  return {
    redisLeader: ['pod.spec', server],
    redisFollower: ['pod.spec', server],
    '': ['spec', 'spec.kubernetesConfig', ...roles, 'metadata', 'pod.metadata', 'pod.spec', server],
    ...(Object.fromEntries([...patches, ...mounts]) as Origins),
    'probes.readiness': ['spec', ...roles, server].map((owner) => `${owner}.readinessProbe`),
    'probes.liveness': ['spec', ...roles, server].map((owner) => `${owner}.livenessProbe`),
    containers: ['spec.sidecars', 'pod.spec.containers'],
    sidecars: 'pod.spec.containers',
    initContainer: 'pod.spec.initContainers.0',
    exporter: ['spec.redisExporter', 'pod.spec.containers.redis-exporter'],
    kubernetesConfig: ['spec', 'pod.spec', server],
    scheduling: ['spec', ...roles, 'pod.spec'],
    podDisruptionBudget: ['spec.pdb', 'spec'],
    podSecurityContext: 'pod.spec.securityContext',
    persistence: ['spec.storage.volumeClaimTemplate.spec', 'spec.volumeClaimTemplates.*.spec'],
    'storage.volumeClaimTemplate': 'spec.volumeClaimTemplates.*',
    'storage.volumeMount.volume': 'pod.spec.volumes',
    'storage.volumeMount.mountPath': 'pod.spec.containers.*.volumeMounts',
    'volumeMount.volume': 'pod.spec.volumes',
    'volumeMount.mountPath': 'pod.spec.containers.*.volumeMounts',
    sentinel: ['pod.spec', server],
    ...Object.fromEntries(['pdb', 'redisLeader.pdb', 'redisFollower.pdb'].map((prop) => [prop, 'spec'])),
  };
}
