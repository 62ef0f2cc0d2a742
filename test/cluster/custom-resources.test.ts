import { formatFinding } from '../../lib/validate/format';
import { apply, describeOnCluster, eventually, kubectl } from '../support/kubectl';
import { celCases, crdWithRules, subject } from '../validate/engine/cel-cases';
import { mutator } from '../validate/engine/custom-mutations';
import { errorsOf, gadget, gadgetCrd } from '../validate/engine/support';
import { connectForDryRuns, type Server } from './differential/server';

// Of each of the two sorts. docs/validation.md has the figures of a long run.
const mutations = Number(process.env.OPSYNTH_TEST_CUSTOM_MUTATIONS ?? 150);

/** The CRD under another group, so that a dry run creates it rather than updates the installed one. */
function uninstalled(crd) {
  crd.spec.group = `new.${crd.spec.group}`;
  crd.metadata.name = `${crd.spec.names.plural}.${crd.spec.group}`;
  return crd;
}

describeOnCluster('CRDs and custom resources, compared with the API server', () => {
  let server: Server;
  const refusalOf = (object) => server.refusalOf(object, 'default');
  const ourErrors = (object, crds = []) => errorsOf([object], { kubernetesVersion: server.version, crds });

  beforeAll(() => {
    server = connectForDryRuns();
  });
  afterAll(() => {
    server.close();
    kubectl(['delete', 'crd', '--ignore-not-found', gadgetCrd().metadata.name, crdWithRules([]).metadata.name]);
  });

  function servedGadgetCrd() {
    const crd = gadgetCrd();
    if (server.version === '1.29') {
      const [version] = crd.spec.versions;
      delete version.selectableFields;
      delete version.schema.openAPIV3Schema.properties.spec['x-kubernetes-validations'][0].messageExpression;
    }
    return crd;
  }

  async function compare(title: string, make: () => object, crds = []) {
    const mutate = mutator(Number(process.env.OPSYNTH_TEST_SEED ?? 1));
    const [wronglyRefused, missed] = [[], []];
    let refused = 0;
    for (let count = 0; count < mutations; count++) {
      const object = make();
      const change = mutate(object);
      const [refusal, [error]] = [await refusalOf(object), ourErrors(object, crds)];
      if (refusal !== undefined) refused++;
      if (error && refusal === undefined) wronglyRefused.push(`${change} => ${formatFinding(error)}`);
      if (!error && refusal !== undefined) missed.push(`${change} => ${refusal.slice(-250)}`);
    }
    const figures = `${mutations} mutations, ${refused} refused, ${missed.length} missed, ${wronglyRefused.length} wrongly refused`;
    process.stderr.write([`${title} on ${server.version}: ${figures}`, ...missed, ''].join('\n'));
    expect(wronglyRefused).toEqual([]);
    expect(refused).toBeGreaterThan(mutations / 4);
    expect(missed.length).toBeLessThanOrEqual(refused * 0.02);
  }

  const limit = 120_000 + mutations * 500;

  test('mutated CRDs get the same verdict', () => compare('CRDs', () => uninstalled(servedGadgetCrd())), limit);

  test(
    'mutated custom resources get the same verdict',
    async () => {
      apply([servedGadgetCrd()]);
      await eventually(async () => expect(await refusalOf(gadget())).toBeUndefined());
      await compare('Custom resources', gadget, [servedGadgetCrd()]);
    },
    limit,
  );

  test('each CEL rule compiles, holds or breaks for us as for the server', async () => {
    const [compiling, disagreements] = [[], []];
    for (const { rule } of celCases) {
      const crd = uninstalled(crdWithRules([rule]));
      const [refusal, [error]] = [await refusalOf(crd), ourErrors(crd)];
      if (refusal === undefined) compiling.push(rule);
      // Older servers overestimate the cost of more rules, which is a stated gap.
      if (server.version !== '1.34' && refusal?.includes('exceeds budget')) continue;
      if ((refusal === undefined) !== (error === undefined))
        disagreements.push(`${rule} => ${refusal?.slice(-300) ?? error.message}`);
    }
    const crd = crdWithRules(compiling);
    apply([crd]);
    const refusal = await eventually(async () => {
      const message = await refusalOf(subject);
      expect(message).toMatch(/#\d+#/);
      return message;
    });
    const brokenIn = (text) => compiling.filter((_, index) => text.includes(`#${index}#`));
    expect({ disagreements, broken: brokenIn(JSON.stringify(ourErrors(subject, [crd]))) }).toEqual({
      disagreements: [],
      broken: brokenIn(refusal),
    });
  });
});
