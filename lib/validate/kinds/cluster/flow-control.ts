import { dnsLabel, dnsSubdomain, type NameFormat } from '../../../kubernetes/names';
import {
  forbidden,
  inRange,
  matches,
  notNegative,
  oneOf,
  onlyFieldFor,
  required,
  requireOneOf,
  wildcardAlone,
} from '../expect';
import type { Field } from '../field';

type Lists<Key extends string> = Partial<Record<Key, readonly string[]>>;

interface Named {
  readonly name?: string;
}

interface Subject {
  readonly kind?: string;
  readonly user?: Named;
  readonly group?: Named;
  readonly serviceAccount?: Named & { readonly namespace?: string };
}

interface FlowRule {
  readonly subjects?: readonly Subject[];
  readonly resourceRules?: readonly (Lists<'verbs' | 'apiGroups' | 'resources' | 'namespaces'> & {
    readonly clusterScope?: boolean;
  })[];
  readonly nonResourceRules?: readonly Lists<'verbs' | 'nonResourceURLs'>[];
}

interface FlowSchema {
  readonly metadata?: Named;
  readonly spec?: {
    readonly matchingPrecedence?: number;
    readonly distinguisherMethod?: { readonly type?: string };
    readonly priorityLevelConfiguration?: Named;
    readonly rules?: readonly FlowRule[];
  };
}

type Queuing = Partial<Record<'queues' | 'handSize' | 'queueLengthLimit', number>>;
type Shares = Partial<Record<'nominalConcurrencyShares' | 'lendablePercent' | 'borrowingLimitPercent', number>>;

interface PriorityLevel {
  readonly metadata?: Named;
  readonly spec?: {
    readonly type?: string;
    readonly exempt?: Shares;
    readonly limited?: Shares & { readonly limitResponse?: { readonly type?: string; readonly queuing?: Queuing } };
  };
}

const verbs = ['get', 'list', 'create', 'update', 'delete', 'deletecollection', 'patch', 'watch', 'proxy', '*'];

const urlPath: NameFormat = {
  test: (path) => path === '*' || (path.startsWith('/') && !/ |\/\/|\*/.test(path.replace(/\/\*$/, '/'))),
  description: "'*', or a path that starts with '/', has no space or '//', and may end in '/*'",
};

function checkSubject(subject: Field<Subject>): void {
  const keys = { User: 'user', Group: 'group', ServiceAccount: 'serviceAccount' } as const;
  if (!onlyFieldFor(subject, subject.get('kind'), keys)) return;
  for (const key of ['user', 'group'] as const) subject.with(key, (named) => required(named.get('name')));
  subject.with('serviceAccount', (account) => {
    if (account.value?.name !== '*') matches(required(account.get('name')), dnsSubdomain);
    matches(required(account.get('namespace')), dnsLabel);
  });
}

function checkLists<Key extends string>(rule: Field<Lists<'verbs' | NoInfer<Key>>>, ...keys: Key[]): void {
  for (const key of ['verbs' as const, ...keys]) wildcardAlone(required(rule.get(key), "list one, or '*' for all"));
  for (const verb of (rule as Field<Lists<'verbs'>>).items('verbs')) oneOf(verb, verbs);
}

function checkFlowRule(rule: Field<FlowRule>): void {
  required(rule.get('subjects'), 'add a subject');
  rule.items('subjects').forEach(checkSubject);
  if (!rule.value?.nonResourceRules?.length)
    required(rule.get('resourceRules'), 'add resourceRules or nonResourceRules');
  for (const each of rule.items('resourceRules')) {
    checkLists(each, 'apiGroups', 'resources');
    if (!each.value?.clusterScope) required(each.get('namespaces'), "list one or '*', or set clusterScope");
    wildcardAlone(each.get('namespaces'));
    for (const namespace of each.items('namespaces')) if (namespace.value !== '*') matches(namespace, dnsLabel);
  }
  for (const each of rule.items('nonResourceRules')) {
    checkLists(each, 'nonResourceURLs');
    for (const path of each.items('nonResourceURLs')) matches(path, urlPath, 'invalid-path');
  }
}

export function checkFlowSchema(schema: Field<FlowSchema>): void {
  const spec = schema.get('spec');
  inRange(spec.filled('matchingPrecedence'), schema.value?.metadata?.name === 'exempt' ? 1 : 2, 10_000);
  spec.with('distinguisherMethod', (method) => requireOneOf(method.get('type'), ['ByUser', 'ByNamespace']));
  matches(required(spec.get('priorityLevelConfiguration').get('name')), dnsSubdomain);
  spec.items('rules').forEach(checkFlowRule);
}

function checkQueuing(queuing: Field<Queuing>): void {
  const [queues, handSize] = [queuing.value?.queues || 64, queuing.value?.handSize || 8];
  inRange(queuing.filled('queueLengthLimit'), 1);
  inRange(queuing.filled('queues'), 1, 10_000_000);
  if (queues < 1) return;
  // A hand is dealt from 60 bits of a hash.
  const most = Math.min(queues, Math.floor(60 / Math.log2(queues)));
  if (handSize >= 1 && handSize <= most) return;
  queuing
    .get('handSize')
    .refuse('out-of-range', `a hand of ${handSize} cannot be dealt from ${queues} queues`, `use 1 to ${most}`);
}

export function checkPriorityLevel(level: Field<PriorityLevel>): void {
  const spec = level.get('spec');
  const type = spec.value?.type;
  requireOneOf(spec.get('type'), [level.value?.metadata?.name === 'exempt' ? 'Exempt' : 'Limited']);
  for (const shares of [spec.get('exempt'), spec.get('limited')]) {
    notNegative(shares, 'nominalConcurrencyShares', 'borrowingLimitPercent');
    inRange(shares.get('lendablePercent'), 0, 100);
  }
  if (type === 'Exempt') forbidden(spec.get('limited'), 'when type is Exempt');
  if (type !== 'Limited') return;
  forbidden(spec.get('exempt'), 'when type is Limited');
  if (!required(spec.get('limited')).value) return;
  const response = spec.get('limited').get('limitResponse');
  requireOneOf(response.get('type'), ['Queue', 'Reject']);
  if (response.value?.type === 'Reject') forbidden(response.get('queuing'), 'when type is Reject');
  if (response.value?.type === 'Queue') checkQueuing(required(response.get('queuing')));
}
