import { fileURLToPath } from 'node:url';
import { moteRules } from './eslint.base.js';

// client.d.ts describes the user's files, and is no part of this project's own.
export default [{ ignores: ['client.d.ts'] }, ...moteRules(fileURLToPath(new URL('.', import.meta.url)))];
