// What the editor needs only for charts. The file's name starts with `helm-`, so that the service worker stores it only
// once a chart has needed it.
import type * as monaco from 'monaco-editor/editor';

export { completeValues, valuesHelpAt } from '../../../language/index.ts';

const ACTION_START: monaco.languages.IMonarchLanguageRule[] = [
  [/\{\{(?:- )?\/\*/, 'comment', '@comment'],
  [/\{\{-?/, 'action', '@action'],
];

/**
 * Go's templates around YAML. The YAML is coloured line by line: a quote or a block that an action opens or closes would
 * mislead a grammar that keeps state.
 */
export const TEMPLATE_TOKENS: monaco.languages.IMonarchLanguage = {
  tokenPostfix: '.yaml',
  defaultToken: 'string',
  tokenizer: {
    root: [
      ...ACTION_START,
      [/^\s*#(?:(?!\{\{).)*|\s+#(?:\s(?:(?!\{\{).)*|$)/, 'comment'],
      [/^(\s*(?:- +)*)([\w./"'-]+)(:)(?=\s|$)/, ['operators', 'type', 'operators']],
      [/^---|^\s*-(?=\s|$)/, 'operators'],
      [/(?:true|false|null|\d+(?:\.\d+)?)\s*$/, 'keyword'],
      [/[^\s{]+/, 'string'],
    ],
    action: [
      [/-?\}\}/, 'action', '@pop'],
      [/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/, 'keyword'],
      [/`/, 'keyword', '@rawString'],
      [/(?:if|else|end|range|with|define|template|block|break|continue)\b/, 'action.control'],
      [/(?:true|false|nil|\d[\w.]*)\b/, 'keyword'],
      [/[$.\w]+|./, 'action'],
    ],
    rawString: [
      [/`/, 'keyword', '@pop'],
      [/[^`]+/, 'keyword'],
    ],
    comment: [
      [/\*\/(?: -)?\}\}/, 'comment', '@pop'],
      [/[^*]+|./, 'comment'],
    ],
  },
};
