import { type JsonRecord, recordOf } from '../../kubernetes/json';

export type Flavour = 'cdk8s' | 'pulumi';

type Versions = Readonly<Record<string, string>>;

const devDependencies: Versions = {
  '@types/jest': '^30.0.0',
  '@types/node': '^20.19.0',
  jest: '^30.0.0',
  'ts-jest': '^29.4.0',
  tsx: '^4.20.0',
  typescript: '~5.9.0',
};

export function dependsOnOpsynth(file: JsonRecord): boolean {
  return 'opsynth' in recordOf(file.dependencies) || 'opsynth' in recordOf(file.devDependencies);
}

/** The project's package.json with what a starter needs. Whatever it has already stays. */
export function completePackageFile(file: JsonRecord, flavour: Flavour, peers: Versions, opsynth: string): JsonRecord {
  const isPulumi = flavour === 'pulumi';
  const needed = Object.entries(peers).filter(([name]) => isPulumi || !name.startsWith('@pulumi/'));
  // Later releases need Node 22.
  const pulumiForOldNode = isPulumi && parseInt(process.versions.node, 10) < 22 && { '@pulumi/pulumi': '3.248.0' };
  const present = { ...recordOf(file.dependencies), ...recordOf(file.devDependencies) };
  const withMissing = (section: string, wanted: Versions): JsonRecord => ({
    ...recordOf(file[section]),
    ...Object.fromEntries(Object.entries(wanted).filter(([name]) => !(name in present))),
  });
  // `npm init` writes a test script that only fails.
  const scripts = Object.entries(recordOf(file.scripts)).filter(
    ([, text]) => !String(text).includes('no test specified'),
  );
  return {
    ...file,
    scripts: { synth: 'node --require tsx/cjs main.ts', test: 'jest', ...Object.fromEntries(scripts) },
    dependencies: withMissing('dependencies', { ...Object.fromEntries(needed), ...pulumiForOldNode, opsynth }),
    devDependencies: withMissing('devDependencies', {
      ...devDependencies,
      ...(!isPulumi && { 'cdk8s-cli': '^2.207.0' }),
    }),
  };
}
