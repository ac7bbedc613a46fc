import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** The rules for the package and the editor. `folder` holds the project's tsconfig.json. */
export function moteRules(folder) {
  return defineConfig(
    { ignores: ['dist', 'build'] },
    js.configs.recommended,
    { languageOptions: { globals: { ...globals.browser, ...globals.node } }, rules: { eqeqeq: 'error' } },
    {
      files: ['**/*.ts', '**/*.tsx'],
      extends: [typescript.configs.strictTypeChecked],
      languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: folder } },
      rules: {
        '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
        '@typescript-eslint/no-confusing-void-expression': ['error', { ignoreArrowShorthand: true }],
      },
    },
  );
}
