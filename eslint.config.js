const js = require('@eslint/js');
const { defineConfig } = require('eslint/config');
const typescript = require('typescript-eslint');

// A folder of lib/ may import only from the layers before its own.
const layers = [
  ['kubernetes'],
  ['yaml'],
  ['pod'],
  ['validate'],
  ['plan'],
  ['props'],
  ['compile'],
  ['construct'],
  ['bundle'],
  ['import'],
  ['ansible'],
  ['store'],
  ['valkey', 'redis', 'squash'],
  ['output'],
  ['diff'],
  ['cluster'],
  ['cli'],
];
const products = ['store', 'valkey', 'redis', 'squash'];

// In lib/valkey/, what one server needs knows no topology, and no topology knows another.
const topologies = ['cluster', 'replicated', 'operator'];
const ofOneRelease = {
  regex: '/(v\\d+\\.\\d+|main-[0-9a-f]{7})(/|$)',
  message: "Import an operator's release through its release.ts.",
};

function restricting(files, ...patterns) {
  return { files: [files], rules: { 'no-restricted-imports': ['error', { patterns }] } };
}

/** Bars the named folders that lie `steps` above the importing file. */
function barring(steps, folders, message) {
  return { regex: `^(\\.\\./){${steps}}(${folders.join('|')})(/|$)`, message };
}

// Of the entries that match a file, the last one counts.
const layerRules = [
  restricting('lib/*/**/*.ts', { regex: '^\\.\\./', message: 'Give this folder a layer in eslint.config.js.' }),
  ...layers.flatMap((layer, index) =>
    layer.flatMap((folder) => {
      const later = [...layers.slice(index).flat(), ...(['output', 'diff'].includes(folder) ? products : [])];
      const barred = [...later.filter((other) => other !== folder), 'index', 'pulumi'];
      // One entry for each depth, so that a sub-folder may share its name with a layer.
      return [0, 1, 2, 3].flatMap((depth) => {
        const upward = barring(depth + 1, barred, `lib/${folder} may import only from the layers before it.`);
        const parts = folder === 'valkey' && depth > 0 ? ['server', ...topologies] : [];
        return [
          restricting(`lib/${folder}/${'*/'.repeat(depth)}*.ts`, upward, ofOneRelease),
          ...parts.map((part) => {
            const others = topologies.filter((other) => other !== part);
            const sideways = barring(depth, others, `lib/valkey/${part} may import no other topology.`);
            return restricting(`lib/valkey/${part}/${'*/'.repeat(depth - 1)}*.ts`, upward, sideways, ofOneRelease);
          }),
          restricting(`lib/${folder}/${'*/'.repeat(depth)}release.ts`, upward),
          // A later release states how it differs from an earlier one.
          ...(depth > 0
            ? [restricting(`lib/${folder}/${'*/'.repeat(depth - 1)}{v[0-9]*,main-*}/index.ts`, upward)]
            : []),
        ];
      });
    }),
  ),
];

module.exports = defineConfig(
  {
    ignores: [
      'build/',
      'dist/',
      'imports/',
      'coverage/',
      'generated/',
      'test/fixtures/released/',
      'test/fixtures/import/',
    ],
  },
  js.configs.recommended,
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strict],
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
      // Named factories on a class are the convention among constructs.
      '@typescript-eslint/no-extraneous-class': ['error', { allowStaticOnly: true }],
      eqeqeq: ['error', 'smart'],
    },
  },
  {
    files: ['{lib,apps,scripts,bench}/**/*.ts'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['**/*.js'],
    languageOptions: {
      sourceType: 'commonjs',
      globals: { __dirname: 'readonly', console: 'readonly', process: 'readonly' },
    },
  },
  ...layerRules,
);
