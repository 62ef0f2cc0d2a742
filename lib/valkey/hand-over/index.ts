import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { offerPlan } from '../../bundle/bundle-plans';
import type { OperatorBundle } from '../../import/operator-bundle';
import type { PodTemplateSpec } from '../../kubernetes/types';
import type { Parameter } from '../../plan/parameters';
import { nameOf } from '../../pod/references';
import { restrictedContainerSecurity } from '../../pod/security';
import { findServer, headlessServiceName, instanceLabels, type ServerProps } from '../server/layout';
import { commonPodSpec, passwordEnv } from '../server/pod';
import { shorten } from '../server/scripts';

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
  script ??= shorten(readFileSync(join(__dirname, 'hand-over.sh'), 'utf8'));
  const labels = { ...props.labels, 'app.kubernetes.io/name': 'valkey-hand-over', 'app.kubernetes.io/part-of': name };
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
    ...(tls && { volumeMounts: [{ name: 'tls', mountPath: '/tls', readOnly: true }] }),
  };
  const template = {
    // As for backups, that label is left to the servers unless the NetworkPolicy needs it.
    metadata: { labels: { ...labels, ...(props.networkPolicy && instanceLabels(name)) } },
    spec: {
      ...commonPodSpec(props),
      securityContext: servers?.securityContext,
      restartPolicy: 'Never',
      containers: [container],
      ...(tls && { volumes: [{ name: 'tls', secret: { secretName: nameOf(tls.secretName) } }] }),
    },
  };
  const spec = { backoffLimit: 0, activeDeadlineSeconds: deadlineSeconds, template };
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
