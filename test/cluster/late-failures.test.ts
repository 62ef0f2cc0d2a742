import type { KubernetesObject } from '../../lib/kubernetes/object';
import { validate } from '../../lib/validate/validate';
import { apply, describeOnCluster, eventually, get, kubectl } from '../support/kubectl';
import { lateFailures } from '../validate/kinds/late-failures';

describeOnCluster('late failures under the real controllers', () => {
  const namespace = `late-failures-${process.pid}`;
  // A CronJob makes its first Job only at the next full minute.
  const cases = lateFailures.filter(({ object }) => object.kind !== 'CronJob' || process.env.OPSYNTH_TEST_MUTATIONS);

  beforeAll(async () => {
    kubectl(['create', 'namespace', namespace]);
    await eventually(() => get('-n', namespace, 'serviceaccount', 'default'));
    apply(
      cases.map(({ object }) => object),
      ['-n', namespace],
    );
  });

  afterAll(() => kubectl(['delete', 'namespace', '--wait=false', namespace]));

  test('the server accepts each object, and refuses what is made from it', async () => {
    const isLate = (object: KubernetesObject) => validate([object]).some(({ rule }) => rule.startsWith('late-'));
    await eventually(() => {
      const events: { involvedObject: { name: string }; message: string }[] = get(
        '-n',
        namespace,
        'events',
        '--field-selector=reason=FailedCreate',
      ).items;
      for (const { object, refusal } of cases) {
        expect(isLate(object)).toBe(true);
        const messages = events.filter(({ involvedObject }) =>
          involvedObject.name.startsWith(object.metadata?.name ?? ''),
        );
        expect(messages.map(({ message }) => message).join('\n')).toMatch(refusal);
      }
    }, 150);
    expect(get('-n', namespace, 'pods').items).toEqual([]);
  }, 180_000);
});
