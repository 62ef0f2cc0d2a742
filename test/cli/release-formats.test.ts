import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseContents, parseRecord } from '../../lib/cluster/releases/store';
import { identityOf } from '../../lib/kubernetes/object';
import { folderOf } from '../../lib/output/synthesized-folder';

// ConfigMaps that a runner has written. Every later version must read them.
const sample = (name: string) => JSON.parse(readFileSync(join(__dirname, '../fixtures/releases', name), 'utf8'));
const [recordMap, revisionMap] = [sample('release-1.json'), sample('revision-1.json')];
const withData = (map, change: (data: string) => string) => ({
  ...map,
  binaryData: { 'data.json.gz': change(map.binaryData['data.json.gz']) },
});

test('opsynth-release 1 opens with its inventory and its revisions', () => {
  const { id, inventory, revisions } = parseRecord(recordMap);
  expect(id).toBe('stored/shop');
  expect(inventory.map(({ kind, name, policy }) => [kind, name, policy])).toEqual([
    ['Namespace', 'stored', 'keep'],
    ['Secret', 'login', undefined],
    ['ConfigMap', 'settings', undefined],
    ['PersistentVolumeClaim', 'reports', 'keep'],
    ['Deployment', 'web', undefined],
  ]);
  expect(revisions).toMatchObject([1, 2].map((number) => ({ number, outcome: 'deployed', parts: 1 })));
});

test('opsynth-revision 1 opens as a folder, with no value in its Secret', () => {
  const { planFile, objects } = parseContents([revisionMap], parseRecord(recordMap).revisions[0]);
  const manifests = objects.map((object) => ({ object, file: 'sample', lineOf: () => 1 }));
  expect(folderOf(planFile, manifests, 'sample').deployed.map(({ key }) => key)).toEqual(objects.map(identityOf));
  expect(objects).toHaveLength(6);
  expect(objects.find(({ kind }) => kind === 'Secret').stringData).toEqual({ password: '' });
});

test("contents that are cut short, or are another revision's, are not taken", () => {
  const [first, second] = parseRecord(recordMap).revisions;
  expect(parseContents([withData(revisionMap, (data) => data.slice(0, 100))], first)).toBeUndefined();
  expect(parseContents([revisionMap], second)).toBeUndefined();
});

test('a damaged record and a later format are refused with the way out', () => {
  expect(() => parseRecord(withData(recordMap, () => ''))).toThrow(/ConfigMap stored-state\/\S+ is damaged; delete it/);
  expect(() => parseRecord({ ...recordMap, data: { format: 'opsynth-release 2' } })).toThrow('upgrade opsynth');
});
