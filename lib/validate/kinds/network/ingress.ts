import { own } from '../../../kubernetes/json';
import { dnsLabel, dnsSubdomain, type NameFormat, portName } from '../../../kubernetes/names';
import type {
  HTTPIngressPath,
  Ingress,
  IngressBackend,
  IngressClass,
  IngressRule,
  TypedLocalObjectReference,
} from '../../../kubernetes/types';
import { checkPortNumber, parseAddress } from '../addresses';
import { exactlyOne, forbidden, matches, oneOf, required, requireOneOf } from '../expect';
import type { Field } from '../field';
import { absolutePath, domainPrefixedPath, hostOrWildcard, pathSegment, serviceNameFormat } from '../formats';

const plainPath: NameFormat = {
  test: (path) => path.startsWith('/') && !/\/\/|\/\.\.?(\/|$)|%2f/i.test(path),
  description: "a path that starts with '/' and has no '//', '%2F', or step of '.' or '..'",
};

function checkResource(resource: Field<TypedLocalObjectReference>): void {
  matches(resource.get('apiGroup'), dnsSubdomain);
  matches(required(resource.get('kind')), pathSegment);
  matches(required(resource.get('name')), pathSegment);
}

function checkBackend(backend: Field<IngressBackend>): void {
  exactlyOne(backend, ['service', 'resource']);
  backend.with('resource', checkResource);
  backend.with('service', (service) => {
    const port = service.get('port');
    matches(required(service.get('name')), serviceNameFormat(service));
    exactlyOne(port.holding({ name: port.value?.name, number: port.value?.number || undefined }), ['name', 'number']);
    matches(port.filled('name'), portName);
    checkPortNumber(port.filled('number'));
  });
}

function checkPath(path: Field<HTTPIngressPath>): void {
  const type = path.value?.pathType;
  requireOneOf(path.get('pathType'), ['Prefix', 'Exact', 'ImplementationSpecific']);
  if (type === 'Prefix' || type === 'Exact')
    matches(required(path.get('path'), "set it, to '/' for everything"), plainPath, 'invalid-path');
  else matches(path.filled('path'), absolutePath, 'invalid-path');
  checkBackend(path.get('backend'));
}

function checkRule(rule: Field<IngressRule>): void {
  const host = rule.filled('host');
  if (host.value && parseAddress(host.value))
    host.refuse('invalid-name', 'an IP address', 'use a host name, or leave it out to take every host');
  else matches(host, hostOrWildcard);
  rule.with('http', (http) => {
    required(http.get('paths'), 'add a path');
    http.items('paths').forEach(checkPath);
  });
}

export function checkIngress(ingress: Field<Ingress>): void {
  const spec = ingress.get('spec');
  if (!spec.value?.defaultBackend) required(spec.get('rules'), 'add a rule or a defaultBackend');
  spec.with('defaultBackend', checkBackend);
  spec.items('rules').forEach(checkRule);
  for (const tls of spec.items('tls')) {
    for (const host of tls.items('hosts')) matches(host, hostOrWildcard);
    matches(tls.filled('secretName'), dnsSubdomain);
  }
  const className = spec.get('ingressClassName');
  const annotated = own(ingress.value?.metadata?.annotations, 'kubernetes.io/ingress.class');
  matches(className, dnsSubdomain);
  if (className.value !== undefined && annotated !== undefined && annotated !== className.value) {
    className.refuse(
      'conflicting-fields',
      'differs from the annotation kubernetes.io/ingress.class',
      'remove the annotation',
    );
  }
}

export function checkIngressClass(ingressClass: Field<IngressClass>): void {
  const spec = ingressClass.get('spec');
  matches(required(spec.get('controller')), domainPrefixedPath(250));
  spec.with('parameters', (parameters) => {
    const namespace = parameters.get('namespace');
    checkResource(parameters);
    oneOf(parameters.get('scope'), ['Cluster', 'Namespace']);
    if (parameters.value?.scope === 'Namespace') matches(required(namespace), dnsLabel);
    else if (namespace.value !== undefined) forbidden(namespace.holding(true), 'unless scope is Namespace');
  });
}
