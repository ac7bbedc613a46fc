import { moteRules } from './eslint.base.js';

export default moteRules(import.meta.dirname);
