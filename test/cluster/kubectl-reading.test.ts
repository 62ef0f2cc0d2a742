import { join } from 'node:path';
import { parseManifests } from '../../lib/yaml/manifest-files';
import { files, refused, scalars, withValue } from '../yaml/cases';
import { describeOnCluster, tryKubectl } from '../support/kubectl';
import { temporaryFolder } from '../support/temporary';

/** The objects that kubectl reads from some files, each by its name. It goes on past a file that it refuses. */
function readByKubectl(contents: (string | Buffer)[]) {
  const folder = temporaryFolder(Object.fromEntries(contents.map((content, index) => [`${index}.yaml`, content])));
  const { ok, stdout } = tryKubectl(['label', '--local', '-o', 'json', 'seen=yes', '-f', join(folder)]);
  return { ok, objects: parseManifests(stdout, 'output').map(({ object }) => object) };
}

describeOnCluster('the cases that the reader is tested with', () => {
  test('are what kubectl makes of each value', () => {
    const { objects } = readByKubectl(
      scalars.map(([text], index) => withValue(text).replace('name: a', `name: a${index}`)),
    );
    const read = new Map(objects.map((object) => [object.metadata.name, object.value]));
    expect(scalars.map(([text], index) => [text, read.has(`a${index}`) ? read.get(`a${index}`) : refused])).toEqual(
      scalars,
    );
  });

  test.each(files)('are what kubectl makes of %s', (_, content, names) => {
    const { ok, objects } = readByKubectl([content]);
    expect(ok ? objects.map((object) => object.metadata.name) : refused).toEqual(names);
  });
});
