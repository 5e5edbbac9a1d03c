// Run from the repository's root, so that the examples are covered too.
import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/node_modules/', '**/wasm_exec.js'] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error', 'no-eval': 'error' },
  },
  { ignores: ['**/test/**', '**/testdata/**'], rules: { 'one-var': ['error', 'never'] } },
  {
    files: ['**/test/**', '**/*.test.js'],
    languageOptions: { globals: globals.node },
  },
];
