import { dnsSubdomain, serviceName } from '../../kubernetes/names';
import { tryParseUrl } from '../custom/url';
import type { Site } from './site';

interface ClientConfig {
  readonly url?: string;
  readonly service?: {
    readonly name?: string;
    readonly namespace?: string;
    readonly path?: string;
    readonly port?: number;
  };
}

export interface Conversion {
  readonly strategy?: string;
  readonly webhook?: { readonly clientConfig?: ClientConfig; readonly conversionReviewVersions?: readonly string[] };
}

function checkClient({ url, service }: ClientConfig, site: Site): void {
  if ((url === undefined) === (service === undefined))
    return site.refuse('needs either a url or a service', 'give exactly one');
  if (!service) {
    const parsed = tryParseUrl(url?.replace(/#$/, '') ?? '');
    if (
      parsed?.scheme !== 'https' ||
      !parsed.host ||
      parsed.user !== undefined ||
      parsed.query ||
      /#./.test(url ?? '')
    ) {
      site.at('url').refuse('is no plain https URL', 'give https://, a host, and no user, query or fragment');
    }
    return;
  }
  const { name, namespace, path = '', port = 443 } = service;
  site.at('service', 'name').require(name);
  site.at('service', 'namespace').require(namespace);
  if (port < 1 || port > 65535) site.at('service', 'port').refuse('is no port', 'use 1 to 65535', 'out-of-range');
  const steps = path.slice(1).replace(/\/$/, '').split('/');
  if (path !== '' && path !== '/' && (!path.startsWith('/') || !steps.every(dnsSubdomain.test))) {
    site
      .at('service', 'path')
      .refuse('is no valid path', `start with /, and for each step use ${dnsSubdomain.description}`);
  }
}

export function checkConversion({ strategy, webhook = {} }: Conversion, site: Site): void {
  const { clientConfig, conversionReviewVersions: versions = [] } = webhook;
  if (site.at('strategy').require(strategy, 'use None or Webhook'))
    site.at('strategy').requireOneOf(strategy, ['None', 'Webhook']);
  if (strategy !== 'Webhook') {
    if (clientConfig || versions.length > 0) site.at('webhook').refuse('is only for strategy: Webhook', 'remove it');
    return;
  }
  const [clientSite, versionsSite] = [
    site.at('webhook', 'clientConfig'),
    site.at('webhook', 'conversionReviewVersions'),
  ];
  if (clientSite.require(clientConfig)) checkClient(clientConfig, clientSite);
  if (!versions.includes('v1') && !versions.includes('v1beta1'))
    versionsSite.refuse('names no version that the server speaks', 'add v1');
  versions.forEach((version, index) => {
    if (versions.indexOf(version) < index) versionsSite.at(index).refuse('is listed twice', 'remove one');
    else if (!serviceName.test(version))
      versionsSite.at(index).refuse('is no version', `use ${serviceName.description}`);
  });
}
