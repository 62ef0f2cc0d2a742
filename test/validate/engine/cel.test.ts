import { validate, validateTransition } from '../../../lib/validate/validate';
import { celCases, crdWithRules, subject } from './cel-cases';
import { gadget, gadgetCrd, summarize, thing, thingCrd } from './support';

const withRules = (schema: object, ...rules: object[]) => thingCrd({ ...schema, 'x-kubernetes-validations': rules });

test.each(celCases)('$verdict: $rule', ({ verdict, rule }) => {
  const findings = validate([crdWithRules([rule]), subject]);
  const expected = { holds: [], breaks: ['cel-rule'], refused: [expect.stringMatching(/^(invalid-cel|cel-cost)$/)] };
  const relevant = findings.filter(
    ({ object }) => verdict !== 'refused' || object.startsWith('CustomResourceDefinition'),
  );
  expect(relevant.map((finding) => finding.rule)).toEqual(expected[verdict]);
});

test('a library is refused on a target that lacks it', () => {
  const crd = crdWithRules(['isIP(self.s)']);
  expect(validate([crd], { kubernetesVersion: '1.30' })[0].message).toContain('needs Kubernetes 1.31');
  expect(validate([crd], { kubernetesVersion: '1.31' })).toEqual([]);
});

test('a rule that cannot be evaluated is a warning', () => {
  expect(summarize([subject], { crds: [crdWithRules(['self.s.fromTheFuture()'])] })).toEqual([
    'warning cel-not-evaluated spec',
  ]);
});

test('a finding has the messageExpression and the fieldPath of its rule', () => {
  const resource = gadget();
  resource.spec.count = 9;
  expect(validate([resource], { crds: [gadgetCrd()] })).toMatchObject([
    { rule: 'cel-rule', field: 'spec.count', value: 9, message: 'count is above 7' },
  ]);
});

test('a messageExpression that fails gives way to the message', () => {
  const crd = withRules(
    { type: 'integer' },
    { rule: 'self > 0', messageExpression: 'string(1 / self)', message: 'plain' },
  );
  expect(validate([thing(0)], { crds: [crd] })[0].message).toBe('plain');
});

test('a rule with an optional oldSelf runs on create', () => {
  const crd = withRules({ type: 'integer' }, { rule: 'oldSelf.hasValue() || self == 1', optionalOldSelf: true });
  expect([1, 2].map((value) => summarize([crd, thing(value)]))).toEqual([[], ['error cel-rule spec']]);
});

test('a rule ends once it has run for longer than the server would let it', () => {
  const crd = withRules(
    { type: 'array', items: { type: 'integer' } },
    { rule: 'self.all(a, self.all(b, self.all(c, true)))' },
  );
  expect(validate([thing(Array(1000).fill(1))], { crds: [crd] })[0].message).toContain('costs more');
});

test('the rules of a schema are refused if together they cost too much', () => {
  const rules = Array.from({ length: 25 }, (_, index) => ({ rule: `self.all(a, a != ${index})` }));
  const list = { type: 'array', items: { type: 'integer' } };
  expect(summarize([withRules(list, rules[0])])).toEqual([]);
  expect(summarize([withRules(list, ...rules)])).toEqual(['error cel-cost spec.versions[0].schema.openAPIV3Schema']);
});

describe('validateTransition', () => {
  function fieldsRefused(change: (spec) => void) {
    const after = gadget();
    change(after.spec);
    return validateTransition(gadget(), after, { crds: [gadgetCrd()] }).map(({ field }) => field);
  }

  test('refuses a change to an immutable field', () =>
    expect(fieldsRefused((spec) => (spec.mode = 'slow'))).toEqual(['spec']));
  test('leaves other rules alone', () => expect(fieldsRefused((spec) => (spec.count = 99))).toEqual([]));
  test('matches list items by their keys, defaults included', () => {
    const reordered = (name: string) => (spec) =>
      (spec.ports = [
        { port: 1, name: 'new' },
        { port: 80, protocol: 'TCP', name },
      ]);
    expect(fieldsRefused(reordered('web'))).toEqual([]);
    expect(fieldsRefused(reordered('other'))).toEqual(['spec.ports[1]']);
  });
});
