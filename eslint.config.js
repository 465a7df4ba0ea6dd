import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// A layer imports only the layers before it. See docs/architecture.md.
const core = ['corpus', 'formats', 'tokenize', 'runtime', 'model', 'extract', 'review', 'jobs'];
const browser = ['storage', 'workers', 'app'];
const layers = [...core, ...browser, 'cli'];

const browserPackages = ['react', 'react-*', 'zustand', 'dexie', 'dexie-*', 'onnxruntime-web'];
const nodePackages = ['node:*', 'onnxruntime-node'];
const hostGlobals = ['window', 'document', 'navigator', 'indexedDB', 'process', 'Buffer'];

function layerRules(layer) {
  const below = layer === 'cli' ? browser : layers.slice(layers.indexOf(layer) + 1);
  const packages = [
    ...(browser.includes(layer) ? [] : browserPackages),
    ...(layer === 'cli' ? [] : nodePackages),
  ];
  const patterns = [
    { regex: `^(\\.\\./)+(${below.join('|')})/`, message: `${layer}/ cannot import this layer.` },
    { group: packages, message: `${layer}/ cannot depend on this host.` },
  ];
  return {
    files: [`src/${layer}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns }],
      'no-restricted-globals': ['error', ...(core.includes(layer) ? hostGlobals : [])],
    },
  };
}

export default defineConfig(
  { ignores: ['dist', '.cache', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  ts.configs.recommended,
  { languageOptions: { globals: { ...globals.browser, ...globals.node } } },
  {
    files: ['src/**'],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  { files: ['src/app/**'], extends: [reactHooks.configs.flat.recommended] },
  layers.map(layerRules),
);
