import { validate } from '../../../lib/validate/validate';

const metadata = { name: 'web' };

test.each([
  ['password=hunter2', 'stringData[password=…]'],
  ['password:hunter2', 'stringData[password:…]'],
  ['hunter2!', 'stringData[…]'],
  ['hunter2==', 'stringData[…]'],
])("a Secret's value that has run into its key stays hidden: %s", (key, field) => {
  const findings = validate([{ apiVersion: 'v1', kind: 'Secret', metadata, stringData: { [key]: null } }]);
  expect(findings).toContainEqual(expect.objectContaining({ severity: 'error', field }));
  expect(JSON.stringify(findings)).not.toContain('hunter2');
});

test('a huge name or key is cut short', () => {
  const long = 'x'.repeat(100_000);
  const findings = validate([{ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: long }, [long]: 1 }]);
  expect(findings.map(({ rule }) => rule)).toContain('unknown-field');
  expect(JSON.stringify(findings).length).toBeLessThan(3000);
});

test("a secret volume's name is one mistake, with the right field", () => {
  const spec = { containers: [{ name: 'a', image: 'a' }], volumes: [{ name: 'v', secret: { name: 'login' } }] };
  expect(validate([{ apiVersion: 'v1', kind: 'Pod', metadata, spec }])).toMatchObject([
    { fix: "did you mean 'secretName'?" },
  ]);
});

test.each([
  ['objet.spec.paused', ["did you mean 'object'?"]],
  ['has(request.object.spec)', ['write object by itself']],
  ["request.userinfo.username == 'a'", ["did you mean 'userInfo'?"]],
  ['object.items.all(request, request.size > 0) && request.namespace == object.?spec.orValue("")', []],
  ['object.items.exists(item, item.ok) || item.ok', [expect.any(String)]],
  ['type(object.at) == google.protobuf.Timestamp', []],
])("a webhook's condition reads only what there is: %s", (expression, fixes) => {
  const webhook = {
    name: 'check.example.com',
    sideEffects: 'None',
    admissionReviewVersions: ['v1'],
    clientConfig: { url: 'https://example.com' },
    matchConditions: [{ name: 'only', expression }],
  };
  const apiVersion = 'admissionregistration.k8s.io/v1';
  const findings = validate([{ apiVersion, kind: 'ValidatingWebhookConfiguration', metadata, webhooks: [webhook] }]);
  expect(findings.map(({ fix }) => fix)).toEqual(fixes);
});
