// Run from the project's root, as scripts/lint-web.sh does, so that the back end's script is in reach.
import js from '@eslint/js';
import typescript from 'typescript-eslint';

export default [
    js.configs.recommended,
    ...typescript.configs.strictTypeChecked,
    {
        languageOptions: {
            parserOptions: { project: './tsconfig.json', tsconfigRootDir: import.meta.dirname },
        },
        rules: {
            '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
        },
    },
];
