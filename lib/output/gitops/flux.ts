import { createHash } from 'node:crypto';
import type { Diagnostics } from '../../compile/diagnostics';
import type { Synthesis } from '../../compile/synthesis';
import type { Files } from '../../construct/owned-files';
import { textsOf } from '../../import/manifests/texts';
import { isCrd } from '../../kubernetes/crd';
import { formatPath, valueAt } from '../../kubernetes/field-path';
import { hasText } from '../../kubernetes/json';
import { annotate, describeObject, groupKindOf, type KubernetesObject } from '../../kubernetes/object';
import { listSome } from '../../kubernetes/problem';
import { isBuiltInNamespaced } from '../../kubernetes/scope';
import type { DeployStep } from '../../plan/deploy-steps';
import type { Resource } from '../../plan/program';
import { holdsProbeScript, noSubstitution, substitutionKey } from '../../pod/substitution';
import { manifestText } from '../manifest-files';
import { celHealthCheck } from './cel-health';
import { kustomizationText } from './kustomize';
import type { FluxOptions } from './props';

// Flux waits for a claim to bind, which most storage classes put off until a pod of a later step mounts it.
const claimHealth = {
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  current: 'status.phase in ["Bound", "Pending"]',
  failed: 'status.phase == "Lost"',
};

// Flux puts a Kustomization's name into a label of each object.
const maxNameLength = 63;

function kustomizationName(app: string, step: DeployStep): string {
  const name = `${app}-${step.name}`;
  if (name.length <= maxNameLength) return name;
  const digest = createHash('sha256').update(name).digest('hex').slice(0, 8);
  return `${name.slice(0, maxNameLength - digest.length - 1)}-${digest}`;
}

/** Our constructs mark their own objects. A probe of ours can be in any, and a CRD's descriptions are prose. */
function holdsForeignVariables(object: KubernetesObject): boolean {
  return isCrd(object) ? hasText(object.spec.versions, '${') : holdsProbeScript(object);
}

/** Flux passes over a whole object for the sake of one script in it, and so over the user's variables beside that. */
function warnOfUnfilled({ id, object }: Resource, diagnostics: Diagnostics): void {
  const mark = object.metadata?.annotations?.[substitutionKey];
  if (mark === undefined ? !holdsProbeScript(object) : mark !== 'disabled') return;
  const texts = textsOf(object);
  const scripts = texts.filter(({ key, holder }) => key.endsWith('.sh') || holdsProbeScript({ exec: holder }));
  const unfilled =
    scripts.length > 0 ? texts.filter((each) => each.text.includes('${') && !scripts.includes(each)) : [];
  if (unfilled.length === 0) return;
  const fields = listSome(unfilled.map(({ path }) => formatPath(path)));
  const message = `Flux fills in no variable in ${fields} of ${describeObject(object)}, which holds scripts; give the value in your program`;
  diagnostics.warning(id, 'not-substituted', message);
}

function prepare({ id, object, prune }: Resource, diagnostics: Diagnostics): KubernetesObject {
  const isJob = groupKindOf(object) === 'batch/Job';
  if (isJob && valueAt(object, ['spec', 'ttlSecondsAfterFinished']) !== undefined) {
    diagnostics.warning(
      id,
      'job-runs-again',
      `Flux applies ${describeObject(object)} again each time that it is cleaned away; remove spec.ttlSecondsAfterFinished`,
    );
  }
  if (object.metadata?.namespace === undefined && isBuiltInNamespaced(object)) {
    diagnostics.error(
      id,
      `${describeObject(object)} has no namespace, and Flux has no default one; give its chart a namespace`,
    );
  }
  const wanted = {
    'kustomize.toolkit.fluxcd.io/prune': prune ? undefined : 'disabled',
    // A Job's template cannot change, so a changed Job has to be made anew.
    'kustomize.toolkit.fluxcd.io/force': isJob ? 'enabled' : undefined,
    ...(holdsForeignVariables(object) && noSubstitution),
  };
  return annotate(object, { ...wanted, ...object.metadata?.annotations });
}

/** A folder and a Kustomization for each step. The top folder lists only the Kustomizations, for Flux to be pointed at. */
export function fluxFiles(
  { steps, health, diagnostics }: Synthesis,
  app: string,
  path: string,
  options: FluxOptions,
): Files {
  const { namespace = 'flux-system', interval = '10m', prune = true, serviceAccountName, postBuild } = options;
  const { sourceRef = { kind: 'GitRepository', name: 'flux-system' } } = options;
  const checks = [
    ...health.map(({ apiVersion, kind, ...tests }) => ({ apiVersion, kind, ...celHealthCheck(tests) })),
    claimHealth,
  ];
  const checksByKind = new Map(checks.reverse().map((check) => [groupKindOf(check), check] as const));
  const files = new Map<string, string>();

  const kustomizations = steps.map((step) => {
    const folder = `steps/${step.name}`;
    if (postBuild) for (const resource of step.resources) warnOfUnfilled(resource, diagnostics);
    files.set(`${folder}/objects.yaml`, manifestText(step.resources.map((resource) => prepare(resource, diagnostics))));
    files.set(`${folder}/kustomization.yaml`, kustomizationText(['objects.yaml']));
    const kinds = new Set(step.resources.map(({ object }) => groupKindOf(object)));
    const healthCheckExprs = [...kinds].flatMap((kind) => checksByKind.get(kind) ?? []);
    return {
      apiVersion: 'kustomize.toolkit.fluxcd.io/v1',
      kind: 'Kustomization',
      metadata: { name: kustomizationName(app, step), namespace },
      spec: {
        sourceRef,
        path: `./${path}/${folder}`,
        interval,
        retryInterval: '1m',
        timeout: `${step.timeoutSeconds}s`,
        prune,
        wait: true,
        ...(serviceAccountName && { serviceAccountName }),
        ...(postBuild && { postBuild }),
        ...(step.after.length > 0 && {
          dependsOn: step.after.map((earlier) => ({ name: kustomizationName(app, earlier) })),
        }),
        ...(healthCheckExprs.length > 0 && { healthCheckExprs }),
      },
    };
  });
  return files
    .set('steps.yaml', manifestText(kustomizations))
    .set('kustomization.yaml', kustomizationText(['steps.yaml']));
}
