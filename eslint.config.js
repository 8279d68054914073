import js from '@eslint/js';
import angular from 'angular-eslint';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const tests = ['**/*.spec.ts', '**/fixtures/**', 'e2e/**'];
const wires = ['ngx-sortie/langgraph', 'ngx-sortie/ag-ui', '@langchain/*', '@ag-ui/*'];
const views = ['ngx-sortie/chat', 'ngx-sortie/markdown', '@angular/cdk/*'];

/** Keeps one entry point from importing what it should know nothing of. */
const layer = (folder, group, message, rules = {}) => ({
  files: [`projects/ngx-sortie/${folder}/**/*.ts`],
  ignores: tests,
  rules: { 'no-restricted-imports': ['error', { patterns: [{ group, message }] }], ...rules },
});

export default defineConfig(
  globalIgnores(['dist', 'out-tsc', '**/.angular', '**/.cache', '**/.venv', 'test-results']),
  {
    files: ['**/*.{ts,tsx,js,mjs}'],
    extends: [js.configs.recommended, typescript.configs.strict, typescript.configs.stylistic],
    rules: {
      'no-undef': 'off',
      curly: ['error', 'multi-line'],
      '@typescript-eslint/no-extraneous-class': ['error', { allowWithDecorator: true }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }],
    },
  },
  {
    files: ['**/*.ts'],
    extends: [angular.configs.tsRecommended],
    processor: angular.processInlineTemplates,
  },
  {
    files: ['**/*.ts'],
    ignores: tests,
    rules: {
      '@angular-eslint/prefer-on-push-component-change-detection': 'error',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: tests,
    ignores: ['**/*.html'],
    plugins: { '@typescript-eslint': typescript.plugin },
    rules: {
      '@typescript-eslint/no-explicit-any': 'off',
      '@typescript-eslint/no-non-null-assertion': 'off',
    },
  },
  {
    files: ['**/*.html'],
    extends: [angular.configs.templateRecommended, angular.configs.templateAccessibility],
  },
  layer('src', [...wires, ...views], 'The store knows no wire and no DOM.', {
    'no-restricted-globals': ['error', 'window', 'document', 'fetch', 'localStorage'],
  }),
  layer('markdown', ['ngx-sortie', 'ngx-sortie/*', ...wires], 'Markdown knows no agent.'),
  layer('{chat,devtools}', wires, 'Components know no wire.'),
  layer('{http,langchain,langgraph,ag-ui}', views, 'Transports know no view.'),
);
