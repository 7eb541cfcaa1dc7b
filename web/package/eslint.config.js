// For the package and the race. `npm run lint` runs it from the folder above, so that it reaches both.

import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

export default typescript.config(
  { ignores: ['**/dist/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': ['error', { destructuring: 'all' }] } },
  { files: ['**/*.js'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { project: true, tsconfigRootDir: import.meta.dirname } },
  },
);
