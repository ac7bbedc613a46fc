import { fileURLToPath } from 'node:url';
import hooks from 'eslint-plugin-react-hooks';
import { moteRules } from '../web/eslint.base.js';

export default [
  ...moteRules(fileURLToPath(new URL('.', import.meta.url))),
  {
    plugins: { 'react-hooks': hooks },
    rules: {
      'react-hooks/rules-of-hooks': 'error',
      'react-hooks/exhaustive-deps': 'error',
      'no-restricted-syntax': [
        'error',
        {
          selector: ':matches(Identifier, JSXIdentifier)[name=/^(dangerouslySetInnerHTML|innerHTML|outerHTML)$/]',
          message: 'Text from a file must stay text on the page.',
        },
      ],
    },
  },
];
