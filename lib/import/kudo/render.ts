import type { Variables } from './check-template';
import { type Rendering, tryRender } from './helm';
import type { KudoPackage, Template } from './read-package';
import type { Use } from './read-plans';
import type { Report } from './report';

/** One install of a package. */
export interface Instance {
  readonly name: string;
  readonly namespace: string;
  readonly package: KudoPackage;
}

export interface Rendered {
  readonly template: Template;
  readonly text: string;
}

/** What KUDO calls a Pipe's pod and the objects that it stores. */
export function pipeName(instance: string, { plan, phase, step, name }: Use, suffix: string): string {
  return [instance, plan, phase, step, name, suffix]
    .map((part) => part.toLowerCase().replace(/[^a-z0-9]/g, ''))
    .join('.');
}

/** A plan's own pipes. For a key that it does not fill itself, it gets what the first plan that does has stored. */
function pipesOf(instance: string, uses: readonly Use[], plan: string): Variables['Pipes'] {
  const ordered = [...[...uses].reverse(), ...uses.filter((use) => use.plan === plan)];
  return Object.fromEntries(
    ordered.flatMap((use) =>
      (use.task.kind === 'pipe' ? use.task.entries : []).map(({ handle, name }) => [
        handle,
        name ?? pipeName(instance, use, handle),
      ]),
    ),
  );
}

/** The templates of each task in each step, and under the key `namespace` the Namespace's, if it is wanted. */
export function tryRenderPackage(
  { name, namespace, package: kudo }: Instance,
  params: Variables['Params'],
  { helm = 'helm', createNamespace }: { readonly helm?: string; readonly createNamespace?: boolean },
  report: Report,
): Map<Use | 'namespace', Rendered[]> | undefined {
  const uses = [...kudo.uses.values()].flat();
  const renderings = new Map<string, Rendering>();

  function request(template: Template, { plan, phase, step }: Pick<Use, 'plan' | 'phase' | 'step'>): string {
    const dependsOnStep = /PlanName|PhaseName|StepName|Pipes/.test(template.text);
    const key = JSON.stringify([template.name, ...(dependsOnStep ? [plan, phase, step] : [])]);
    const variables = {
      Name: name,
      Namespace: namespace,
      OperatorName: kudo.name,
      OperatorVersion: kudo.metadata.version ?? '',
      AppVersion: kudo.metadata.appVersion ?? '',
      PlanName: plan,
      PhaseName: phase,
      StepName: step,
      Params: params,
      Pipes: pipesOf(name, uses, plan),
    };
    if (!renderings.has(key)) renderings.set(key, { template, variables });
    return key;
  }

  const keys = new Map<Use | 'namespace', string[]>(
    uses.map((use) => [
      use,
      use.task.templates.flatMap((field) => kudo.templates.get(field) ?? []).map((each) => request(each, use)),
    ]),
  );
  if (createNamespace && kudo.namespaceManifest) {
    keys.set('namespace', [request(kudo.namespaceManifest, { plan: 'deploy', phase: '', step: '' })]);
  }
  const outputs = tryRender(helm, [...renderings.values()], report);
  if (!outputs) return undefined;
  const results = new Map(
    [...renderings].map(([key, { template }], at) => [key, { template, text: outputs[at] ?? '' }]),
  );
  return new Map([...keys].map(([use, own]) => [use, own.flatMap((key) => results.get(key) ?? [])]));
}
