import { ApiObjectMetadataDefinition, App, Chart, Lazy } from 'cdk8s';
import { addedMetadataOf } from '../../lib/construct/added-metadata';
import { Manifest } from '../../lib/construct/manifest';

const upperCase = { resolve: (context) => context.value === 'shop' && context.replaceValue('SHOP') };

test.each([
  ['nothing more', {}, () => {}, 0],
  ["a chart's namespace and labels", { namespace: 'shop', labels: { z: '', b: '2' } }, () => {}, 0],
  ['an added label', {}, (metadata) => metadata.addLabel('a', '1'), 0],
  ['a late label', {}, (metadata) => metadata.addLabel('a', Lazy.any({ produce: () => '1' })), 1],
  ['a removed label', { labels: { a: '1' } }, (metadata) => metadata.addLabel('a', undefined), 1],
  ['an annotation', {}, (metadata) => metadata.addAnnotation('a', '1'), 1],
  ['a finalizer', {}, (metadata) => metadata.addFinalizers('example.com/a'), 1],
  ['an owner', {}, (metadata) => metadata.addOwnerReference({ name: 'a' }), 1],
  ['another field', {}, (metadata) => metadata.add('generateName', 'a'), 1],
  ['a field of a later cdk8s', {}, (metadata) => (metadata.later = 1), 1],
  ['a resolver', { namespace: 'shop', resolvers: [upperCase] }, () => {}, 1],
])("metadata with %s is what cdk8s's toJson gives", (_, props, change, calls) => {
  const chart = new Chart(new App({ resolvers: props.resolvers }), 'chart', props);
  const manifest = new Manifest(chart, 'a', { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'a' } });
  change(manifest.metadata);
  const expected = JSON.stringify(manifest.metadata.toJson());
  const toJson = jest.spyOn(ApiObjectMetadataDefinition.prototype, 'toJson');
  try {
    expect(JSON.stringify(addedMetadataOf(manifest))).toBe(expected);
    expect(toJson).toHaveBeenCalledTimes(calls);
  } finally {
    toJson.mockRestore();
  }
});
