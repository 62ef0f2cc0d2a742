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

const layerRules = layers.flatMap((layer, index) =>
  layer.map((folder) => {
    const later = layers.slice(index).flat();
    const barred = [...later, ...(['output', 'diff'].includes(folder) ? products : [])].filter(
      (other) => other !== folder,
    );
    // One entry for each depth, so that a sub-folder may share its name with a layer.
    return [0, 1, 2, 3].map((depth) => ({
      files: [`lib/${folder}/${'*/'.repeat(depth)}*.ts`],
      rules: {
        'no-restricted-imports': [
          'error',
          {
            patterns: [
              {
                regex: `^(\\.\\./){${depth + 1}}(${[...barred, 'index'].join('|')})(/|$)`,
                message: `lib/${folder} may import only from the layers before it.`,
              },
            ],
          },
        ],
      },
    }));
  }),
);

module.exports = defineConfig(
  { ignores: ['build/', 'dist/', 'imports/', 'coverage/', 'generated/'] },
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
  ...layerRules.flat(),
);
