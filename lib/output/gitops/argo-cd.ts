import type { Synthesis } from '../../compile/synthesis';
import type { Files } from '../../construct/owned-files';
import { withoutHook } from '../../import/helm/hooks';
import { isCrd } from '../../kubernetes/crd';
import { annotate, describeObject, groupKindOf, groupOf, type KubernetesObject } from '../../kubernetes/object';
import { tryFindPodTemplate } from '../../kubernetes/pod-template';
import type { DeployStep } from '../../plan/deploy-steps';
import type { HealthCheck } from '../../plan/health-check';
import { defaultStepSeconds } from '../../plan/model';
import type { Resource } from '../../plan/program';
import { formatYaml } from '../../yaml/write';
import { manifestFiles } from '../manifest-files';
import { luaHealthCheck } from './lua-health';
import type { ArgoCdOptions } from './props';

const waveKey = 'argocd.argoproj.io/sync-wave';
const hookKey = 'argocd.argoproj.io/hook';
const optionsKey = 'argocd.argoproj.io/sync-options';

/**
 * Argo CD waits for a claim to bind, which most storage classes put off until a pod mounts it. So a claim joins the
 * wave of the first pod that does, or else the last wave.
 */
function claimWaves(steps: readonly DeployStep[]): (claim: KubernetesObject, step: DeployStep) => number {
  const firstUse = new Map<string, number>();
  for (const { position, resources } of steps) {
    // A CronJob's pods come at some later time.
    for (const { object } of resources.filter((each) => each.object.kind !== 'CronJob')) {
      for (const { persistentVolumeClaim } of tryFindPodTemplate(object)?.template.spec?.volumes ?? []) {
        const key = `${object.metadata?.namespace}/${persistentVolumeClaim?.claimName}`;
        if (!firstUse.has(key)) firstUse.set(key, position);
      }
    }
  }
  return ({ metadata }, { position }) =>
    Math.max(position, firstUse.get(`${metadata?.namespace}/${metadata?.name}`) ?? steps.at(-1)?.position ?? 0);
}

/** One annotation holds them all. An option that the object sets itself wins. */
function syncOptionsOf({ object, keep, prune }: Resource): string | undefined {
  const own = (object.metadata?.annotations?.[optionsKey] ?? '')
    .split(',')
    .map((option) => option.trim())
    .filter(Boolean);
  const wanted = [
    ...(isCrd(object) ? ['ServerSideApply=true'] : []),
    ...(prune ? [] : ['Prune=false']),
    ...(keep ? ['Delete=false'] : []),
  ];
  const added = wanted.filter((option) => !own.some((each) => each.split('=')[0] === option.split('=')[0]));
  return added.length > 0 ? [...own, ...added].join(',') : undefined;
}

/** A Job's template cannot change, so it runs as a hook, which Argo CD makes anew at each sync. */
function hookOf(object: KubernetesObject): Record<string, string> {
  const annotations = object.metadata?.annotations ?? {};
  if (groupKindOf(object) !== 'batch/Job' || hookKey in annotations || 'helm.sh/hook' in annotations) return {};
  return { [hookKey]: 'Sync', 'argocd.argoproj.io/hook-delete-policy': 'BeforeHookCreation' };
}

function application(name: string, path: string, options: ArgoCdOptions): KubernetesObject {
  const {
    repoUrl,
    targetRevision = 'HEAD',
    project = 'default',
    namespace = 'argocd',
    cluster = 'in-cluster',
  } = options;
  const { automated = false, prune = true } = options;
  return {
    apiVersion: 'argoproj.io/v1alpha1',
    kind: 'Application',
    metadata: { name, namespace },
    spec: {
      project,
      source: { repoURL: repoUrl, targetRevision, path: `${path}/manifests` },
      destination: { name: cluster, namespace: 'default' },
      syncPolicy: { ...(automated && { automated: { prune, selfHeal: true } }), syncOptions: ['ServerSideApply=true'] },
    },
  };
}

function healthPatch(health: readonly HealthCheck[], namespace: string): string {
  const keyOf = ({ apiVersion, kind }: HealthCheck): string => [groupOf(apiVersion), kind].filter(Boolean).join('_');
  const data = Object.fromEntries(
    health.map((check) => [`resource.customizations.health.${keyOf(check)}`, luaHealthCheck(check)]),
  );
  const usage = `kubectl -n ${namespace} patch configmap argocd-cm --patch-file argocd-cm-patch.yaml`;
  const patch = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'argocd-cm', namespace }, data };
  return `# A patch, not a whole ConfigMap. Without these checks, waves do not wait for custom resources.\n# ${usage}\n${formatYaml(patch)}`;
}

/** The manifests with waves and hooks, the Application that syncs them, and the health checks that it needs. */
export function argoCdFiles(
  { steps, bundles, health, diagnostics }: Synthesis,
  name: string,
  path: string,
  options: ArgoCdOptions,
): Files {
  const waveOfClaim = claimWaves(steps);
  const manifests = manifestFiles(steps, '.yaml', (resource, step) => {
    const { id, bundle } = resource;
    // Argo CD would run a Helm hook before or after all waves, and not where the plan has put it.
    const object = bundles.get(bundle)?.plans.deploy?.once ? withoutHook(resource.object) : resource.object;
    const wave = groupKindOf(object) === '/PersistentVolumeClaim' ? waveOfClaim(object, step) : step.position;
    if (object.metadata?.annotations?.[waveKey] !== undefined) {
      diagnostics.warning(
        id,
        'sync-wave-replaced',
        `${describeObject(object)} has a sync wave of its own, and gets ${wave} from the plan instead; order it with addDependency or a plan`,
      );
    }
    return annotate(object, { [waveKey]: String(wave), [optionsKey]: syncOptionsOf(resource), ...hookOf(object) });
  });
  for (const step of steps.filter((each) => each.timeoutSeconds !== defaultStepSeconds)) {
    diagnostics.warning(
      step.resources[0]?.bundle ?? '',
      'runner-only',
      `step ${step.name} has a time limit of ${step.timeoutSeconds} s; Argo CD has none for a wave, and waits on`,
    );
  }
  const files = new Map([...manifests].map(([file, text]) => [`manifests/${file}`, text]));
  files.set('application.yaml', formatYaml(application(name, path, options)));
  if (health.length > 0) files.set('argocd-cm-patch.yaml', healthPatch(health, options.namespace ?? 'argocd'));
  return files;
}
