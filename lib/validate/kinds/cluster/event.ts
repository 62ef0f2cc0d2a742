import { qualifiedName } from '../../../kubernetes/names';
import type { Event } from '../../../kubernetes/types';
import { atMostBytes, forbidden, inRange, matches, required, requireOneOf } from '../expect';
import type { Field } from '../field';

/** The fields that events.k8s.io names differently. */
type NewerEvent = Event & {
  readonly regarding?: Event['involvedObject'];
  readonly note?: string;
  readonly reportingController?: string;
  readonly deprecatedFirstTimestamp?: string;
  readonly deprecatedLastTimestamp?: string;
  readonly deprecatedCount?: number;
  readonly deprecatedSource?: Event['source'];
};

/** An event that names no namespace is not judged, since it may be applied to any. */
function checkNamespace(event: Event | undefined, ofSubject: Field<string>): void {
  const namespace = event?.metadata?.namespace;
  if (!namespace) return;
  const homes = event.eventTime ? ['default', 'kube-system'] : ['default'];
  if (ofSubject.value ? event.eventTime || ofSubject.value === namespace : homes.includes(namespace)) return;
  const fix = `make them equal; an event about an object with no namespace belongs in ${homes.join(' or ')}`;
  ofSubject.refuse('conflicting-fields', `differs from the event's namespace, ${namespace}`, fix);
}

function checkReport(event: Field<Event>, controller: Field<string>, text: Field<string>): void {
  matches(required(controller), qualifiedName);
  for (const key of ['reportingInstance', 'action', 'reason'] as const) atMostBytes(required(event.get(key)), 128);
  atMostBytes(text, 1024);
}

export function checkCoreEvent(event: Field<Event>): void {
  checkNamespace(event.value, event.get('involvedObject').get('namespace'));
  if (event.value?.eventTime) checkReport(event, event.get('reportingComponent'), event.get('message'));
}

export function checkEvent(event: Field<NewerEvent>): void {
  if (required(event.get('eventTime')).value) checkNamespace(event.value, event.get('regarding').get('namespace'));
  checkReport(event, event.get('reportingController'), event.get('note'));
  requireOneOf(event.get('type'), ['Normal', 'Warning']);
  event.with('series', (series) => {
    inRange(required(series.get('count')), 2);
    required(series.get('lastObservedTime'));
  });
  const source = event.get('deprecatedSource');
  const times = [event.get('deprecatedFirstTimestamp'), event.get('deprecatedLastTimestamp')];
  for (const field of [...times, event.filled('deprecatedCount'), source.get('component'), source.get('host')]) {
    forbidden(field, 'in a new event');
  }
}
