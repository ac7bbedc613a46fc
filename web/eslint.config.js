import { fileURLToPath } from 'node:url';
import { moteRules } from './eslint.base.js';

export default [
  // client.d.ts describes the user's files, and is no part of this project's own.
  { ignores: ['client.d.ts'] },
  ...moteRules(fileURLToPath(new URL('.', import.meta.url))),
  // three.js types a node as an intersection, which this rule does not see is an instance of the class in it.
  { files: ['src/three/webgpu/*'], rules: { '@typescript-eslint/no-unsafe-class-instance-assignment': 'off' } },
];
