import { changed } from './support';

type Row = [sample: string, changes: Record<string, unknown>, error?: string];

const base64 = (text: string) => Buffer.from(text).toString('base64');
const request = Buffer.from(changed('CertificateSigningRequest/sample-shop').spec.request, 'base64').toString();

const [claim, slice, flows] = ['ResourceClaim/gpu', 'ResourceSlice/sample-gpus', 'FlowSchema/sample-batch'];
const [level, signing] = ['PriorityLevelConfiguration/sample-batch', 'CertificateSigningRequest/sample-shop'];
const [node, policy] = ['Node/sample-worker', 'ValidatingAdmissionPolicy/sample-replicas'];
const [requests, attributes] = ['spec devices requests', 'spec devices 0 attributes'];
const avoid = 'scheduler.alpha.kubernetes.io/preferAvoidPods';
const [queuing, rule] = ['spec limited limitResponse queuing', 'spec rules 0'];

/** A row whose one error is at the field that it sets. */
function refused(sample: string, field: string, value: unknown, ruleName: string): Row {
  return [sample, { [field]: value }, `${ruleName} ${field.replace(/ (\d+)/g, '[$1]').replaceAll(' ', '.')}`];
}

function expressions(sample: string, field: string, valid: string[], invalid: string[]): Row[] {
  return [
    ...valid.map((text): Row => [sample, { [field]: text }]),
    ...invalid.map((text) => refused(sample, field, text, 'invalid-value')),
  ];
}

function nestedLoops(depth: number): string {
  return depth === 0 ? 'true' : `device.attributes.all(d${depth}, ${nestedLoops(depth - 1)})`;
}

// prettier-ignore
const rows: Row[] = [
  refused(claim, `${requests} 0 exactly count`, -1, 'out-of-range'),
  refused(claim, `${requests} 1 firstAvailable 0 count`, 2, 'forbidden-field'),
  refused(claim, `${requests} 1 firstAvailable 1 name`, 'fast', 'duplicate-value'),
  refused(claim, 'spec devices constraints 0 requests 1', 'nic/slow', 'unknown-reference'),
  refused(claim, 'spec devices constraints 0 matchAttribute', 'numa', 'invalid-name'),
  refused(claim, 'spec devices config 0 opaque parameters', { text: 'a'.repeat(10_240) }, 'too-large'),
  [claim, { 'spec devices constraints 0 requests 1': 'nic' }],
  [claim, { 'spec devices config 0 opaque driver': 'GPU.example.com' }],
  refused('ResourceClaimTemplate/gpu', 'spec metadata labels app', 'two words', 'invalid-label'),
  ['ResourceClaimTemplate/gpu', { 'spec spec devices constraints': [{ distinctAttribute: 'https://example.com' }] }],
  refused(slice, 'spec allNodes', true, 'conflicting-fields'),
  refused(slice, 'spec pool resourceSliceCount', 0, 'out-of-range'),
  refused(slice, 'spec pool name', 'rack//worker', 'invalid-name'),
  refused(slice, 'spec devices 1 name', 'gpu-0', 'duplicate-value'),
  refused(slice, `${attributes} firmware version`, 'v1.2.3', 'invalid-value'),
  refused(slice, `${attributes} model`, {}, 'required-field'),
  [slice, { [`${attributes} model string`]: '' }],
  [slice, { 'spec devices 1 taints': [{ key: 'two words', effect: 'Never' }] }],

  refused(flows, 'spec matchingPrecedence', 1, 'out-of-range'),
  refused(flows, `${rule} subjects 1 group`, { name: 'staff' }, 'forbidden-field'),
  refused(flows, `${rule} resourceRules 0 verbs`, ['get', '*'], 'conflicting-fields'),
  refused(flows, `${rule} resourceRules 0 namespaces`, [], 'required-field'),
  refused(flows, `${rule} nonResourceRules 0 nonResourceURLs 0`, '/debug*', 'invalid-path'),
  [flows, { 'spec matchingPrecedence': 0 }],
  refused(level, `${queuing} handSize`, 16, 'out-of-range'),
  refused(level, 'spec limited lendablePercent', 101, 'out-of-range'),
  refused(level, 'spec exempt', {}, 'forbidden-field'),
  [level, { [`${queuing} handSize`]: 15 }],

  refused(signing, 'spec request', base64(request.replaceAll(' REQUEST', '')), 'invalid-value'),
  // One letter of the subject changes, so the signature no longer fits.
  refused(signing, 'spec request', base64(request.replace('c2hvc', 'c2hpc')), 'invalid-value'),
  refused(signing, 'spec signerName', 'clients', 'invalid-name'),
  refused(signing, 'spec signerName', 'kubernetes.io/legacy-unknown', 'unsupported-value'),
  refused(signing, 'spec expirationSeconds', 599, 'out-of-range'),
  refused(signing, 'spec usages 1', 'client', 'unsupported-value'),
  [signing, { 'spec request': base64(`Made for the shop\r\n${request.replaceAll('\n', '\r\n')}`) }],

  refused('CSIDriver/disks.example.com', 'spec tokenRequests 0 expirationSeconds', 599, 'out-of-range'),
  refused('CSINode/sample-worker', 'spec drivers 0 topologyKeys 1', 'example.com/zone', 'duplicate-value'),
  refused('CSIStorageCapacity/zone-a', 'capacity', '-1Gi', 'out-of-range'),
  ['VolumeAttachment/sample-inline', { 'spec source inlineVolumeSpec volumeAttributesClassName': '50%' }],
  refused('VolumeAttachment/sample-named', 'spec source', {}, 'required-field'),
  refused('VolumeAttachment/sample-inline', 'spec source inlineVolumeSpec storageClassName', 'fast', 'forbidden-field'),

  refused(node, 'spec podCIDRs 1', '10.10.0.0/24', 'duplicate-value'),
  refused(node, 'spec taints 1', { key: 'example.com/gpu', effect: 'NoSchedule' }, 'duplicate-value'),
  [node, { status: { capacity: { cpu: -1 } } }, 'out-of-range status.capacity.cpu'],
  [node, { status: { nodeInfo: { swap: { capacity: 0 } } } }, 'out-of-range status.nodeInfo.swap.capacity'],
  [node, { 'metadata annotations': { [avoid]: '{"preferAvoidPods":[{}]}' } }, `invalid-annotation metadata.annotations[${avoid}]`],
  [node, { 'metadata annotations': { [avoid]: '{"preferAvoidPods":[{"podSignature":{"podController":{"controller":true}}}]}' } }],
  refused(node, 'metadata generation', -1, 'out-of-range'),
  [flows, { 'metadata generation': -1 }],
  ...['PodDisruptionBudget/web', 'Event/started', signing].map((sample): Row => [sample, { 'metadata generateName': '.' }]),
  refused('Role/shop:reader', 'metadata generateName', '.', 'invalid-name'),
  ['Event/started', { 'metadata finalizers': ['tidy'] }],
  [node, { 'spec podCIDRs': ['nonsense'] }],
  refused('ServiceCIDR/sample-extra', 'spec cidrs 0', '10.200.0.1/24', 'invalid-address'),
  refused('ServiceCIDR/sample-extra', 'spec cidrs 1', '2001:DB8:2::/112', 'invalid-address'),
  refused('IPAddress/10.200.0.7', 'metadata name', '010.200.0.7', 'invalid-address'),
  refused('Event/started', 'involvedObject namespace', 'shop', 'conflicting-fields'),
  refused('Event/scaled', 'series count', 1, 'out-of-range'),
  refused('Event/scaled', 'deprecatedCount', 1, 'forbidden-field'),
  refused('ControllerRevision/web-1', 'data', undefined, 'required-field'),

  ...expressions(policy, 'spec validations 0 expression',
    [
      'variables.replicas <= int(params.data.most)',
      "request.userInfo.groups.exists(group, group.endsWith(':masters'))",
      "authorizer.requestResource.check('delete').allowed()",
      "authorizer.group('apps').resource('deployments').namespace('shop').check('create').allowed()",
      "authorizer.serviceAccount('shop', 'web').path('/healthz').check('get').allowed()",
      "namespaceObject.metadata.labels['team'] == 'shop'",
    ],
    ['object.spec.paused', 'variables.replica < 9', "request.user == 'a'", 'request.name > 1', 'cel.bind(a, true, a)',
      'has(authorizer.requestResource)'],
  ),
  ...expressions(policy, 'spec validations 0 messageExpression',
    ["'%d is too many'.format([variables.replicas])"],
    ["authorizer.path('/').check('get').reason()", "'%d'.format([request.name])", 'variables.replicas'],
  ),
  ...expressions(policy, 'spec variables 0 expression', ['[1, 2]'], ['variables.replicas']),
  ...expressions('ValidatingWebhookConfiguration/sample-checks', 'webhooks 0 matchConditions 0 expression',
    ['has(object.spec)'],
    ['has(params.data)', 'request.operation'],
  ),
  ...expressions('DeviceClass/sample-gpu', 'spec selectors 0 cel expression',
    ["device.attributes['a.b'].ecc", "string(device.attributes['a.b'].cores).matches('^1')", "cel.bind(gpu, device.attributes['a.b'], gpu.cores > 8)"],
    ['device.driver', "device.capacity['a.b'].memory > 8", "device.name == 'a'", "device.attributes['a.b'].ecc.on"],
  ),
  ['DeviceClass/sample-gpu', { 'spec selectors 0 cel expression': nestedLoops(3) }],
  refused('DeviceClass/sample-gpu', 'spec selectors 0 cel expression', nestedLoops(4), 'too-large'),
];

/** Objects of the rarer kinds, each with its one error or none. differential.test.ts holds them to a server. */
export const rareCases = rows.map(([sample, changes, error]) => ({
  title: `${sample} with ${JSON.stringify(changes).slice(0, 120)}`,
  object: changed(sample, changes),
  error,
}));
