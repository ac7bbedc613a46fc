import { fileURLToPath } from 'node:url';
import { moteRules } from './eslint.base.js';

export default moteRules(fileURLToPath(new URL('.', import.meta.url)));
