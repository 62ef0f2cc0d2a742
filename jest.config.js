const shared = {
  testEnvironment: 'node',
  roots: ['<rootDir>/test'],
  transform: { '\\.ts$': ['@swc/jest', { jsc: { target: 'es2022', parser: { syntax: 'typescript' } } }] },
  moduleNameMapper: {
    '^opsynth$': '<rootDir>/lib/index.ts',
    '^opsynth/pulumi$': '<rootDir>/lib/pulumi.ts',
    // The generator of types loads Prettier without using it, and Jest cannot load Prettier's main file.
    '^prettier$': 'prettier/standalone',
  },
};

module.exports = {
  testTimeout: 120_000,
  // Jest would leave one core free, which is half of a small machine, though many tests wait for other programs.
  maxWorkers: '100%',
  projects: [
    {
      ...shared,
      displayName: 'unit',
      testMatch: ['**/*.test.ts'],
      testPathIgnorePatterns: ['<rootDir>/test/(cluster|package)/'],
    },
    { ...shared, displayName: 'cluster', testMatch: ['<rootDir>/test/cluster/**/*.test.ts'] },
    { ...shared, displayName: 'package', testMatch: ['<rootDir>/test/package/*.test.ts'] },
  ],
};
