import type { KubernetesObject } from '../kubernetes/object';
import type { ObjectMeta } from '../kubernetes/types';
import { fragment, labels, matching, objectOf, orFlag } from '../props/checks';

export interface OperatorServiceMonitor {
  /**
   * Labels of the object, by which a Prometheus selects it.
   * @default - none
   */
  readonly labels?: Readonly<Record<string, string>>;
  /**
   * The time between scrapes, such as `30s`.
   * @default - that of the Prometheus
   */
  readonly interval?: string;
  /**
   * Further fields of its endpoint, such as `path`, `scheme` or `tlsConfig`.
   * @default - plain HTTP, at `/metrics`
   */
  readonly endpoint?: Readonly<Record<string, unknown>>;
}

export const scrapeInterval = matching(/^(?=.)(\d+h)?(\d+m)?(\d+s)?(\d+ms)?$/, "use a duration such as '30s'");

export const checkServiceMonitor = orFlag(objectOf({ labels, interval: scrapeInterval, endpoint: fragment }));

/** For the port `metrics` of the Services with these labels. */
export function serviceMonitorFor(
  metadata: ObjectMeta,
  matchLabels: Readonly<Record<string, string>>,
  given: OperatorServiceMonitor | true,
): KubernetesObject {
  const { labels, interval, endpoint } = given === true ? {} : given;
  return {
    apiVersion: 'monitoring.coreos.com/v1',
    kind: 'ServiceMonitor',
    metadata: { ...metadata, labels: { ...metadata.labels, ...labels } },
    spec: { selector: { matchLabels }, endpoints: [{ port: 'metrics', interval, ...endpoint }] },
  };
}
