import {
  checkProps,
  checks,
  type CrdDefinition,
  declareOrigins,
  Field,
  type k8s,
  type KubernetesObject,
  Manifest,
  OperatorBundle,
  reportProblems,
} from 'opsynth';

export interface WebsiteProps {
  /** An image that serves HTTP on port 8080. */
  readonly image: string;
  /** @default 2 */
  readonly replicas?: number;
  /** @default - none */
  readonly resources?: k8s.ResourceRequirements;
}

/** The API of a made-up operator, which runs a Deployment and a Service for each Website. */
export const websiteCrd: CrdDefinition = {
  group: 'sites.example.com',
  version: 'v1',
  kind: 'Website',
  spec: Field.object({
    image: Field.string({ required: true }),
    replicas: Field.integer(),
    resources: Field.core('ResourceRequirements'),
  }),
  status: Field.object({ conditions: Field.list(Field.core('Condition')) }),
  health: { ready: [{ condition: 'Serving' }], failed: [{ condition: 'ImageMissing' }] },
};

const fields = { image: checks.filledText, replicas: checks.wholeNumber(1), resources: checks.fragment };
const required = { image: { standIn: 'unnamed', advice: 'name the image that serves the site' } };

/** The Deployment that the operator will make. It is checked, and never written. */
function predict({ metadata, spec }: KubernetesObject): KubernetesObject[] {
  const { image, replicas, resources } = spec as WebsiteProps;
  const labels = { 'sites.example.com/website': metadata?.name };
  const template = { metadata: { labels }, spec: { containers: [{ name: 'web', image, resources }] } };
  return [
    {
      apiVersion: 'apps/v1',
      kind: 'Deployment',
      metadata,
      spec: { replicas, selector: { matchLabels: labels }, template },
    },
  ];
}

function fetchJob(site: string): KubernetesObject {
  const containers = [{ name: 'fetch', image: 'busybox:1.35', command: ['wget', '-qO-', `http://${site}:8080/`] }];
  return {
    apiVersion: 'batch/v1',
    kind: 'Job',
    metadata: { name: `${site}-check` },
    spec: { backoffLimit: 1, template: { spec: { restartPolicy: 'Never', containers } } },
  };
}

/** A Website resource, with the plan `check`, which fetches its front page. */
export class Website extends OperatorBundle {
  constructor(scope: ConstructorParameters<typeof OperatorBundle>[0], id: string, givenProps: WebsiteProps) {
    // The bundle knows the CRD, for its schema and its health, and leaves installing it to the operator's bundle.
    super(scope, id, { crds: [websiteCrd], install: 'without-crds' });
    const { props, problems } = checkProps(givenProps, fields, required);
    const { image, replicas = 2, resources } = props;
    if (replicas === 1) {
      const message = 'the site is down while its pod restarts; use 2 or more';
      problems.push({ rule: 'website-one-pod', path: ['replicas'], value: replicas, message });
    }
    reportProblems(this, problems);

    const metadata = { name: this.name, namespace: this.namespace };
    const spec = { image, replicas, resources };
    new Manifest(
      this,
      'Resource',
      { apiVersion: 'sites.example.com/v1', kind: 'Website', metadata, spec },
      { predict },
    );
    // A mistake in one of these fields is reported under the prop that filled it.
    declareOrigins(this, props, { '': ['spec', 'pod.spec.containers.web'] });

    this.addTask('fetch', { kind: 'apply', resources: [fetchJob(this.name)] });
    this.addPlan('check', { phases: [{ name: 'check', steps: [{ name: 'fetch', tasks: ['fetch'] }] }] });
  }
}
