import { join } from 'node:path';
import { offerPlan } from '../../bundle/bundle-plans';
import type { OperatorBundle } from '../../import/operator-bundle';
import type { PodTemplateSpec } from '../../kubernetes/types';
import type { Parameter } from '../../plan/parameters';
import { meshAnnotations } from '../../pod/platform';
import { restrictedContainerSecurity } from '../../pod/security';
import { jobLabels, jobPodLabels, tlsPart } from '../jobs/pod';
import { readScript } from '../read-scripts';
import { findServer, headlessServiceName, type ServerProps } from '../server/layout';
import { commonPodSpec, passwordEnv } from '../server/pod';

const planName = 'hand-over';
const deadlineSeconds = 300;
const tlsArguments = '--tls --cacert /tls/ca.crt --cert /tls/tls.crt --key /tls/tls.key';

let script: string | undefined;

interface Shape {
  readonly replicas?: number;
  readonly shards?: number;
  readonly operator?: unknown;
}

/** For the store's own parameters. There are none where no primary has a replica to hand over to. */
export function handOverParameters({ replicas, shards, operator }: Shape): Record<string, Parameter> {
  const description = 'the pod that is to stop being a primary';
  return replicas && !operator ? { primary: { runTime: true, required: shards !== undefined, description } } : {};
}

/** Adds the plan, to a store that has `handOverParameters`. Its Job takes the image and the ids of the servers' pod. */
export function addHandOver(store: OperatorBundle, props: ServerProps, { spec: servers }: PodTemplateSpec): void {
  const { name, replicas, tls } = props;
  if (!replicas) return;
  script ??= readScript(join(__dirname, 'hand-over.sh'));
  const { volumes, mounts: volumeMounts } = tlsPart(props);
  const container = {
    name: planName,
    image: findServer(servers?.containers)?.image,
    command: ['sh', '-c', script],
    env: [
      { name: 'PRIMARY', value: store.parameter('primary') },
      { name: 'VALKEY_HOST', value: `${name}.${store.namespace}.svc` },
      { name: 'POD_DOMAIN', value: `${headlessServiceName(name)}.${store.namespace}.svc` },
      ...(tls ? [{ name: 'TLS_ARGUMENTS', value: tlsArguments }] : []),
      ...passwordEnv('VALKEYCLI_AUTH', props),
    ],
    // A namespace with a quota takes no pod without these.
    resources: { requests: { cpu: '10m', memory: '16Mi' }, limits: { cpu: '200m', memory: '64Mi' } },
    securityContext: restrictedContainerSecurity,
    volumeMounts,
  };
  const template = {
    metadata: { labels: jobPodLabels(name, props, planName), ...meshAnnotations(props.platform) },
    spec: {
      ...commonPodSpec(props),
      securityContext: servers?.securityContext,
      restartPolicy: 'Never',
      containers: [container],
      volumes,
    },
  };
  const spec = { backoffLimit: 0, activeDeadlineSeconds: deadlineSeconds, template };
  const labels = jobLabels(name, props, planName);
  const job = { apiVersion: 'batch/v1', kind: 'Job', metadata: { name: `${name}-${planName}`, labels }, spec };
  offerPlan(store, {
    name: planName,
    job,
    task: planName,
    planOf: (task) => ({
      description: 'Make a replica the primary, with no write lost and no restart.',
      resume: false,
      phases: [{ name: planName, steps: [{ name: planName, tasks: [task] }] }],
    }),
  });
}
