import type { Chart } from 'cdk8s';
import { declarationsOf } from '../../../lib/compile/declarations';
import { synth } from '../../redis/support';
import { apply, eventually, get } from '../../support/kubectl';

/** Applies what `define` makes, and gives the StatefulSets that were predicted for it. */
export const deployIn = (namespace: string) => (define: (chart: Chart) => unknown) => {
  const predicted = [];
  const objects = synth((chart) => {
    define(chart);
    predicted.push(
      ...chart.node.findAll().flatMap((each) => declarationsOf(each).object?.predict?.(each.toJson()) ?? []),
    );
  }, namespace);
  apply(objects);
  return JSON.parse(JSON.stringify(predicted));
};

const namesOf = (list = []) => list.map(({ name }) => name).sort();

/** The real one has further variables and Kubernetes' defaults, and nothing else may differ. */
export async function expectAsPredicted(predicted) {
  const { spec } = await eventually(
    () => get('statefulset', predicted.metadata.name, '-n', predicted.metadata.namespace),
    240,
  );
  const expected = structuredClone(predicted.spec);
  const fromSecrets = ({ template }) =>
    namesOf(template.spec.containers[0].env?.filter((each) => each.valueFrom?.secretKeyRef));
  if (expected.template.spec.containers[0].env) expect(fromSecrets(spec)).toEqual(fromSecrets(expected));
  expected.template.spec.containers.forEach((container, index) => {
    if (container.env) container.env = expect.arrayContaining(container.env);
    if (container.volumeMounts?.length === 0) delete container.volumeMounts;
    expect(namesOf(spec.template.spec.containers[index].volumeMounts)).toEqual(namesOf(container.volumeMounts));
  });
  const byName = (left, right) => left.name.localeCompare(right.name);
  for (const each of [spec, expected]) each.template.spec.volumes?.sort(byName);
  expect(spec).toMatchObject(expected);
  return spec.template.spec.containers[0];
}
