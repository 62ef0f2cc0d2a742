import { symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { readManifests, tryReadManifests } from '../../lib/yaml/manifest-files';
import { temporaryFolder } from '../support/temporary';

const manifest = (name: string) => `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: ${name}}\n`;

test('a folder gives its manifests in order, once each, and passes over the rest', () => {
  const folder = temporaryFolder({
    'b.YML': manifest('b'),
    'a/deep/a.yaml': manifest('a'),
    'README.md': '# {{',
    '.github/ci.yaml': '{{',
    'node_modules/x/x.yaml': '{{',
    'kustomization.yaml': 'kind: Kustomization',
    'package.json': '{"name": "x"}',
    'chart/Chart.yaml': 'apiVersion: v2',
    'chart/templates/x.yaml': '{{ .Values }}',
    'chart/crds/c.yaml': manifest('c'),
  });
  symlinkSync(folder, join(folder, 'loop'));
  const { manifests, problems, skipped } = tryReadManifests([folder, join(folder, 'b.YML')]);
  expect(problems).toEqual([]);
  expect(manifests.map(({ object }) => object.metadata.name)).toEqual(['a', 'b', 'c']);
  expect(skipped.map((path) => relative(folder, path))).toEqual([
    'chart/Chart.yaml',
    'chart/templates',
    'kustomization.yaml',
    'package.json',
  ]);
});

test('a file that is named, or half a manifest, is never passed over', () => {
  const folder = temporaryFolder({ 'values.yaml': 'a: 1', 'half/a.yaml': '\nkind: Pod' });
  const paths = ['values.yaml', 'half', 'absent'].map((path) => join(folder, path));
  expect(() => readManifests(paths)).toThrow(
    /values.yaml:1: .*no apiVersion and no kind.*\n.*a.yaml:2: .*no apiVersion;.*\n.*absent: there is no such/,
  );
});

test('an item of a List knows its lines', () => {
  const folder = temporaryFolder({
    'a.yaml': 'apiVersion: v1\nkind: List\nitems:\n- apiVersion: v1\n  kind: Pod\n  spec: {}',
  });
  expect(readManifests([folder])[0].lineOf(['spec'])).toBe(6);
});
