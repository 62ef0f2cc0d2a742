import { Construct } from 'constructs';
import { checkOperatorReference } from '../bundle/operator-reference';
import { identityKeys, pickProps } from '../bundle/props';
import { platformOf } from '../compile/target';
import { type Connection, type SecretKey, withClientEnv } from '../construct/connection';
import { addReview, declare, declareOrigins, reportProblems } from '../construct/declare';
import { Manifest } from '../construct/manifest';
import { OperatorBundle } from '../import/operator-bundle';
import { valueAt } from '../kubernetes/field-path';
import { type JsonRecord, recordOf } from '../kubernetes/json';
import type { KubernetesObject } from '../kubernetes/object';
import type { Health } from '../plan/health-check';
import { meshAnnotations } from '../pod/platform';
import { checkProps } from '../props/check-props';
import { anything, type Fields } from '../props/checks';
import { crdIn, releaseFor } from '../store/operator-releases';
import { soundName } from '../store/props';
import { Draft } from './draft';
import { ifRecord, pick } from './loose';
import { originsOf } from './origins';
import { commonChecks, requiredProps } from './prop-checks';
import type { CommonProps } from './props';
import { predictBudgets, type RedisKind, redisReleases, refuseIgnored, release } from './release';
import { settingsReview } from './settings';
import { expandShorthands } from './shorthands';
import { withoutSubstitution } from './substitution';

/** A resource's spec, and what follows from it. */
export interface Blueprint {
  readonly spec: JsonRecord;
  /** Ours to make, beside the resource. */
  readonly objects?: readonly KubernetesObject[];
  /** The longest ending that the operator adds to the name, for a StatefulSet. */
  readonly suffix: string;
  /** The operator's Services besides those that are named after a StatefulSet. */
  readonly otherServices?: readonly string[];
  readonly predict: (resource: KubernetesObject) => KubernetesObject[];
  /** Where clients connect. */
  readonly endpoint: { readonly service: string; readonly port: number; readonly masterName?: string };
  /** Those on which its pods talk among themselves. */
  readonly peerPorts?: readonly number[];
}

/** What sets one kind apart. */
export interface KindModel {
  readonly kind: RedisKind;
  /** Its props besides the common ones. */
  readonly fields: Fields;
  readonly health?: Health;
  readonly plan: (draft: Draft) => Blueprint;
}

function objectsMadeFor(blueprint: Blueprint, statefulSets: readonly KubernetesObject[], namespace: string): string[] {
  const names = statefulSets.map((each) => String(each.metadata?.name));
  const services = names.flatMap((name) => [name, `${name}-headless`, `${name}-additional`]);
  return [
    ...names.map((name) => `StatefulSet ${namespace}/${name}`),
    ...[...services, ...(blueprint.otherServices ?? [])].map((name) => `Service ${namespace}/${name}`),
  ];
}

function connectionTo({ spec, endpoint: { service, ...endpoint } }: Blueprint, namespace: string): Connection {
  const passwordSecret = valueAt(spec, ['kubernetesConfig', 'redisSecret']) as SecretKey | undefined;
  const { ca, secret } = recordOf(spec.TLS);
  return withClientEnv('REDIS', {
    host: `${service}.${namespace}.svc`,
    ...endpoint,
    tls: spec.TLS !== undefined,
    ...(typeof ca === 'string' && { caSecret: { name: String(recordOf(secret).secretName), key: ca } }),
    ...(passwordSecret && { passwordSecret }),
  });
}

/** What the four kinds have in common. */
export abstract class RedisResource extends OperatorBundle {
  /** How clients connect. */
  readonly connection: Connection;

  protected constructor(scope: Construct, id: string, given: CommonProps, { kind, fields, health, plan }: KindModel) {
    const { props, problems } = checkProps(given, { ...commonChecks, ...fields }, requiredProps);
    super(scope, id, pickProps(props, identityKeys));
    const { namespace } = this;
    const expanded = expandShorthands(kind, recordOf(props));
    const chosen = releaseFor(this, redisReleases, props.operator);
    const platform = platformOf(this);
    const { suffix } = plan(new Draft(this.name, namespace, expanded.props, chosen, platform));
    const name = soundName(this, suffix);
    const draft = new Draft(name, namespace, expanded.props, chosen, platform);
    const blueprint = plan(draft);
    refuseIgnored(draft, kind);
    reportProblems(this, [
      ...problems,
      ...checkOperatorReference(props.operator, namespace, { redisOperatorVersion: anything, release: anything }),
      ...expanded.problems,
      ...draft.problems.map(expanded.rename),
    ]);

    const { spec, predict } = blueprint;
    // The operator copies the resource's annotations to its pods.
    const { annotations: ours } = meshAnnotations(platform, blueprint.peerPorts);
    const annotations = ours && ifRecord(draft.props.annotations ?? {}, (own) => ({ ...ours, ...own }));
    const metadata = {
      name,
      namespace,
      ...pick(draft.props, 'labels', 'annotations'),
      ...pick({ annotations }, 'annotations'),
    };
    const resource = { apiVersion: release.apiVersion, kind, metadata, spec: chosen.adaptSpec(spec) };
    const keep = valueAt(spec, ['storage', 'volumeClaimTemplate']) !== undefined;
    const predictAll = (final: KubernetesObject): KubernetesObject[] => {
      const statefulSets = predict(final).map(chosen.adaptPrediction);
      return [...statefulSets, ...predictBudgets(final, statefulSets)];
    };
    new Manifest(this, 'Resource', withoutSubstitution(resource), {
      crd: () => crdIn(chosen, kind),
      health,
      keep,
      ...(!chosen.isUnknown && { predict: predictAll }),
    });
    for (const object of blueprint.objects ?? []) this.addObject(object);
    declare(this).claims = {
      holder: `${kind} ${name}`,
      objects: objectsMadeFor(blueprint, predict(resource), namespace),
    };
    declareOrigins(this, props, originsOf(recordOf(props)));
    this.connection = connectionTo(blueprint, namespace);
    addReview(this, (objects) => settingsReview(this.connection.host)(objects).map(expanded.rename));
  }
}
