import { dnsSubdomain, serviceName } from '../../../kubernetes/names';
import type { ObjectMeta, ServiceReference } from '../../../kubernetes/types';
import { checkPortNumber } from '../addresses';
import { forbidden, inRange, matches, required, requireAll } from '../expect';
import type { Field } from '../field';

interface ApiService {
  readonly metadata?: ObjectMeta;
  readonly spec?: {
    readonly group?: string;
    readonly version?: string;
    readonly groupPriorityMinimum?: number;
    readonly versionPriority?: number;
    readonly service?: ServiceReference;
    readonly caBundle?: string;
    readonly insecureSkipTLSVerify?: boolean;
  };
}

export function checkApiService(apiService: Field<ApiService>): void {
  const spec = apiService.get('spec');
  const { group = '', version = '', service, caBundle } = spec.value ?? {};
  const name = apiService.get('metadata').get('name');
  if (name.value && name.value !== `${version}.${group}`) {
    name.refuse('invalid-name', 'must be the version, a dot and the group', `use ${version}.${group}`);
  }
  matches(version === 'v1' ? spec.filled('group') : required(spec.get('group')), dnsSubdomain);
  matches(required(spec.get('version')), serviceName);
  inRange(required(spec.get('groupPriorityMinimum')), 1, 20_000);
  inRange(required(spec.get('versionPriority')), 1, 1000);
  if (!service) {
    for (const field of [spec.get('caBundle'), spec.filled('insecureSkipTLSVerify')])
      forbidden(field, 'without a service');
    return;
  }
  requireAll(spec.get('service'), 'name', 'namespace');
  checkPortNumber(spec.get('service').get('port'));
  if (caBundle) forbidden(spec.filled('insecureSkipTLSVerify'), 'with a caBundle');
}
