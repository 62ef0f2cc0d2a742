// prettier-ignore
const values = [
  null, true, false, 0, 1, -1, 2, 22, 80, 101, 0.5, 1.25, 10.5, 2 ** 31, 1e19, [], {}, [null], [1], ['a'], [{}], { a: 1 }, { a: null },
  '', ' ', 'a', 'x', 'A', '1', 'a b', 'a-b', 'a_b', 'a.b', 'a/b', 'a/b/c', 'é'.repeat(6), 'a'.repeat(64), 'slow', 'forbidden', '5%', 'a\nb',
  'object', 'array', 'string', 'integer', 'number', 'boolean', 'atomic', 'set', 'map', 'v1', 'v2', 'Cluster', 'Webhook', 'x.k8s.io',
  '.spec', '.spec.size', '.status.count', '.spec.tags', '.metadata.name', "['count']", '.size', 'true', 'self == oldSelf', '(',
];

// prettier-ignore
const formatted = [
  '/a', 'a:b', 'http://a b', 'http://a:b', 'http://a/%zz', '//a', 'A <a@b>', 'a@b', 'a@', 'a..b@c', 'my-host', 'a.b1', 'a-.com', '010.0.0.1', '1.2.3',
  '256.0.0.1', '::', '::1.2.3.4', 'fe80::1%a', '1::2::3', '10.0.0.1/08', '::/129', '0011.2233.4455', '00-11-22-33-44-55', '00:11:22:33:44',
  '3b241101e2bb42558caf4136c566a962', '3b241101-e2bb-1255-8caf-4136c566a962', 'YQ', 'YQ==\n', 'YWI=', '2023-02-29', '2024-1-1', '2024-01-31t12:00:00z',
  '2024-01-31T24:00:00Z', '2024-01-31T12:00:00', '2024-01-31T12:00:00.5+01:00', '3 days', '1.5h', '0', '1y', 'abcdef', '#ffff', '',
];

const rule = (source: string, more = {}) => ({ 'x-kubernetes-validations': [{ rule: source, ...more }] });

// prettier-ignore
const keywords = [
  ...[1, 'a', true, {}, [], { a: 1 }, ['a', 'a'], [{ port: 22 }], { level: 0 }].map((value) => ({ default: value })),
  ...['set', 'map', 'atomic', 'bag'].map((type) => ({ 'x-kubernetes-list-type': type })),
  ...['atomic', 'granular', 'x'].map((type) => ({ 'x-kubernetes-map-type': type })),
  ...['preserve-unknown-fields', 'embedded-resource', 'int-or-string'].flatMap((name) => [true, false].map((on) => ({ [`x-kubernetes-${name}`]: on }))),
  ...[true, false, {}, { type: 'string' }].map((schema) => ({ additionalProperties: schema })),
  ...[{ type: 'string' }, { required: ['a'] }, { description: 'a' }, { properties: { a: { minimum: 1 } } }, { items: {} }, { additionalProperties: false }]
    .flatMap((choice) => [{ anyOf: [choice] }, { allOf: [choice] }, { not: choice }]),
  { 'x-kubernetes-list-map-keys': ['name'] }, { nullable: true }, { uniqueItems: true }, { $ref: '#/a' }, { id: 'a' }, { $schema: 'a' },
  { items: [{ type: 'string' }] }, { items: { type: 'string' } }, { properties: { a: { type: 'string' } } }, { patternProperties: { a: {} } },
  { description: 'a' }, { title: 'a' }, { example: 1 }, { enum: [1] }, { minimum: 3 }, { maxLength: 1 }, { minProperties: 1 }, { required: ['a'] },
  { pattern: '(?!a)' }, { pattern: '\\pL{2}' }, { pattern: 'a{1001}' }, { format: 'date' }, { format: 'byte' }, { const: 1 },
  ...['true', 'false', 'self > 1', 'self.size() > 1', 'self == oldSelf', "self.contains('a')", "self.matches('^[a-z]+$')", 'has(self.name)', ' ',
    'self.all(a, self.all(b, a == b))', "self.all(a, a != '')", 'true ||\ntrue'].map((source) => rule(source)),
  rule('true', { messageExpression: '1' }), rule('true', { messageExpression: "'a' + string(self)" }), rule('true', { optionalOldSelf: true }),
  rule('oldSelf.hasValue()', { optionalOldSelf: true }), rule('true', { fieldPath: '.port' }), rule('true', { reason: 'a' }),
];

const service = { name: 'a', namespace: 'b', path: '/convert', port: 443 };
const webhooks = [{ service }, { url: 'https://example.com/a' }].map((clientConfig) => ({
  strategy: 'Webhook',
  webhook: { conversionReviewVersions: ['v1'], clientConfig },
}));

/** Every place below a value, as its holder, its key and its path. */
function placesIn(holder, path = '') {
  return Object.keys(holder).flatMap((key) => {
    const place = { holder, key, path: `${path}.${key}` };
    return [place, ...(typeof holder[key] === 'object' && holder[key] ? placesIn(holder[key], place.path) : [])];
  });
}

/** Makes one seeded change to a CRD or a custom resource at each call, and says what it was. */
export function mutator(seed: number) {
  let state = seed;
  const pick = (choices) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    const choice = choices[Math.floor((state / 2 ** 32) * choices.length)];
    return choice?.holder || typeof choice !== 'object' ? choice : JSON.parse(JSON.stringify(choice));
  };
  return (object) => {
    const isCrd = object.kind === 'CustomResourceDefinition';
    if (isCrd) {
      // The server is slow to take a large CRD, so each keeps one field beside those that its other parts refer to.
      const { spec } = object.spec.versions[0].schema.openAPIV3Schema.properties;
      const kept = ['mode', 'size', 'count', pick(Object.keys(spec.properties))];
      spec.properties = Object.fromEntries(kept.map((name) => [name, spec.properties[name]]));
    }
    const region = isCrd ? pick(['keyword', 'keyword', 'schema', 'frame']) : 'resource';
    // The server drops the connection if a schema that it cannot convert has selectable fields.
    if (isCrd && region !== 'frame') delete object.spec.versions[0].selectableFields;
    if (region === 'frame' && pick([true, false])) object.spec.conversion = pick(webhooks);
    const places = placesIn(object).filter(({ holder, key, path }) => {
      if (!isCrd) return /^\.(spec|status)/.test(path);
      if (region === 'keyword') return /(Schema|properties\.\w+|items)$/.test(path) && holder[key].type;
      return path.startsWith('.spec.') && path.includes('.openAPIV3Schema.') === (region === 'schema');
    });
    const { holder, key, path } = pick(places);
    const action = region === 'keyword' ? region : pick(['set', 'set', 'set', 'remove', 'grow']);
    let change;
    if (action === 'keyword') Object.assign(holder[key], (change = pick(keywords)));
    else if (action === 'remove' && Array.isArray(holder)) holder.splice(Number(key), 1);
    else if (action === 'remove') Reflect.deleteProperty(holder, key);
    else if (action === 'grow' && Array.isArray(holder[key])) holder[key].push((change = pick(holder[key])));
    else if (action === 'grow' && typeof holder[key] === 'object') holder[key].surplus = change = pick(values);
    else holder[key] = change = pick(!isCrd && path.includes('.formats.') ? formatted : values);
    return `${action} ${path.replace('.spec.versions.0.schema.openAPIV3Schema', '')} ${JSON.stringify(change) ?? ''}`;
  };
}
