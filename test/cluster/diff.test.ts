import { jarCrd, surprises, updates } from '../diff/updates';
import { apply, describeOnCluster, kubectl, tryKubectl } from '../support/kubectl';

const inNamespace = ['-n', 'diff-test'];
const originals = [...new Set([...updates, ...surprises].map(({ before }) => before))];

describeOnCluster('the updates that `opsynth diff` is tested on', () => {
  beforeAll(() => {
    apply([{ apiVersion: 'v1', kind: 'Namespace', metadata: { name: 'diff-test' } }, jarCrd]);
    kubectl(['wait', '--for=condition=Established', `crd/${jarCrd.metadata.name}`]);
    kubectl(['wait', ...inNamespace, '--for=create', 'serviceaccount/default']);
    apply(originals, inNamespace);
    kubectl(['wait', '--for=condition=Established', 'crd/lids.diff.example.com']);
  });

  afterAll(() => {
    tryKubectl(
      ['delete', ...inNamespace, '--wait=false', '-f', '-'],
      JSON.stringify({ apiVersion: 'v1', kind: 'List', items: [...originals, jarCrd] }),
    );
    tryKubectl(['delete', '--wait=false', 'namespace/diff-test']);
  });

  test.each(updates)('refused is $refused for $title', ({ after, refused }) => {
    const { ok, stderr } = tryKubectl(
      ['apply', ...inNamespace, '--server-side', '--force-conflicts', '--dry-run=server', '-f', '-'],
      JSON.stringify(after),
    );
    expect(ok ? 'accepted' : stderr).toMatch(refused ? /is invalid/ : /^accepted$/);
  });

  test.each(surprises)('$path is $stored after $title', ({ after, path, stored }) => {
    expect(JSON.parse(apply([after], [...inNamespace, '--dry-run=server', '-o', 'json']))).toHaveProperty(path, stored);
  });
});
