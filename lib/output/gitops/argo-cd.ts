import { createHash } from 'node:crypto';
import type { Synthesis } from '../../compile/synthesis';
import type { Files } from '../../construct/owned-files';
import { withoutHook } from '../../import/helm/hooks';
import { isCrd } from '../../kubernetes/crd';
import { annotate, describeObject, groupKindOf, groupOf, type KubernetesObject } from '../../kubernetes/object';
import { defaultStepSeconds } from '../../plan/model';
import { appId, type Resource } from '../../plan/program';
import { formatYaml } from '../../yaml/write';
import { manifestFiles } from '../manifest-files';
import { claimHealthCheck, ignoreHealthKey, placeClaims, warnOfTrackedClaims } from './argo-claims';
import { listDefaulter } from './argo-defaults';
import { luaHealthCheck } from './lua-health';
import type { ArgoCdOptions } from './props';

const waveKey = 'argocd.argoproj.io/sync-wave';
const hookKey = 'argocd.argoproj.io/hook';
const optionsKey = 'argocd.argoproj.io/sync-options';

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
const syncHook = { [hookKey]: 'Sync', 'argocd.argoproj.io/hook-delete-policy': 'BeforeHookCreation' };

const isJob = (object: KubernetesObject): boolean => groupKindOf(object) === 'batch/Job';

const ownHookOf = ({ metadata }: KubernetesObject): string | undefined =>
  metadata?.annotations?.[hookKey] ?? metadata?.annotations?.['helm.sh/hook'];

/** Whether it is a hook that runs in its wave or after all waves. */
function holdsSyncOpen(object: KubernetesObject): boolean {
  const own = ownHookOf(object);
  return own === undefined ? isJob(object) : /\b(Post)?Sync\b|post-(install|upgrade)/.test(own);
}

/** Argo CD compares no hooks. This object changes with the Job, so that a commit of nothing else is synced too. */
function digestOf(job: KubernetesObject): KubernetesObject {
  const { name, generateName, namespace } = job.metadata ?? {};
  const sha256 = createHash('sha256').update(formatYaml(job)).digest('hex');
  const metadata = { name: `${name ?? `${generateName}${sha256.slice(0, 8)}`}-job-digest`, namespace };
  return { apiVersion: 'v1', kind: 'ConfigMap', metadata, data: { sha256 } };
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

function healthPatch(checks: readonly (readonly [kind: string, script: string])[], namespace: string): string {
  const data = Object.fromEntries(checks.map(([kind, script]) => [`resource.customizations.health.${kind}`, script]));
  const usage = `kubectl -n ${namespace} patch configmap argocd-cm --patch-file argocd-cm-patch.yaml`;
  const patch = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'argocd-cm', namespace }, data };
  return `# A patch, not a whole ConfigMap. It tells the waves what to wait for, and replaces other checks of these kinds.\n# ${usage}\n${formatYaml(patch)}`;
}

/** A sync waits without limit for a wave that another follows or that has a hook, and no later commit gets its turn. */
function warnOfBlockedRevert({ steps, health, diagnostics }: Synthesis, hooks: ReadonlySet<Resource>): void {
  // Unlike a Deployment, these have no deadline after which they count as failed.
  const endless = new Set(['apps/StatefulSet', 'apps/DaemonSet', ...health.map(groupKindOf)]);
  const last = steps.at(-1)?.position;
  const isLastAwaited = steps.some((step) => step.position === last && step.resources.some((each) => hooks.has(each)));
  const awaited = steps.flatMap(({ position, resources }) => (isLastAwaited || position !== last ? resources : []));
  const first = awaited.find(({ object }) => endless.has(groupKindOf(object)));
  if (!first) return;
  diagnostics.warning(
    appId,
    'sync-blocks-revert',
    `Argo CD waits for ${describeObject(first.object)} without limit, and would not sync the revert of a bad commit meanwhile; set controller.sync.timeout.seconds in its argocd-cmd-params-cm, and suppress this warning`,
  );
}

/** The manifests with waves and hooks, the Application that syncs them, and the health checks that it needs. */
export function argoCdFiles(synthesis: Synthesis, name: string, path: string, options: ArgoCdOptions): Files {
  const { steps, bundles, health, diagnostics } = synthesis;
  // Argo CD would run a Helm hook before or after all waves, and not where the plan has put it.
  const objectOf = ({ bundle, object }: Resource): KubernetesObject =>
    bundles.get(bundle)?.plans.deploy?.once ? withoutHook(object) : object;
  const hooks = new Set(steps.flatMap(({ resources }) => resources.filter((each) => holdsSyncOpen(objectOf(each)))));
  const claims = placeClaims(steps, (resource) => hooks.has(resource));
  const withListDefaults = listDefaulter(synthesis);

  const manifests = manifestFiles(steps, '.yaml', (resource, step) => {
    const object = objectOf(resource);
    const { wave = step.position, isIdle = false } = claims.get(resource) ?? {};
    const own = object.metadata?.annotations ?? {};
    if (own[waveKey] !== undefined) {
      diagnostics.warning(
        resource.id,
        'sync-wave-replaced',
        `${describeObject(object)} has a sync wave of its own, and gets ${wave} from the plan instead; order it with addDependency or a plan`,
      );
    }
    warnOfTrackedClaims(resource, name, diagnostics);
    const inWave = { [waveKey]: String(wave) };
    const prepared = annotate(withListDefaults(object), {
      ...inWave,
      [optionsKey]: syncOptionsOf(resource),
      ...(isIdle && { [ignoreHealthKey]: own[ignoreHealthKey] ?? 'true' }),
      ...(isJob(object) && ownHookOf(object) === undefined && syncHook),
    });
    return isJob(object) ? [prepared, annotate(digestOf(object), inWave)] : [prepared];
  });
  for (const step of steps.filter((each) => each.timeoutSeconds !== defaultStepSeconds)) {
    diagnostics.warning(
      step.resources[0]?.bundle ?? '',
      'runner-only',
      `step ${step.name} has a time limit of ${step.timeoutSeconds} s; Argo CD has none for a wave, and waits on`,
    );
  }
  if (options.automated) warnOfBlockedRevert(synthesis, hooks);

  const checks = health.map(
    (check) => [[groupOf(check.apiVersion), check.kind].filter(Boolean).join('_'), luaHealthCheck(check)] as const,
  );
  if ([...claims.values()].some(({ isIdle }) => isIdle)) checks.unshift(['PersistentVolumeClaim', claimHealthCheck]);
  const files = new Map([...manifests].map(([file, text]) => [`manifests/${file}`, text]));
  files.set('application.yaml', formatYaml(application(name, path, options)));
  if (checks.length > 0) files.set('argocd-cm-patch.yaml', healthPatch(checks, options.namespace ?? 'argocd'));
  return files;
}
