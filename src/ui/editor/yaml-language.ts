// Monaco's YAML, with our own indenting.
import * as monaco from 'monaco-editor/editor';
// @ts-expect-error -- The package has no types for this file.
import { conf, language } from 'monaco-editor/languages/definitions/yaml/yaml';

const { Indent } = monaco.languages.IndentAction;

monaco.languages.register({ id: 'yaml' });
monaco.languages.setMonarchTokensProvider('yaml', language);
monaco.languages.setLanguageConfiguration('yaml', {
  ...conf,
  onEnterRules: [
    // After `- patch: |` or `- pairs:`, one level would only reach the key's own column.
    { beforeText: /^\s*- [^#]*:(\s+[|>][+-]?)?\s*$/, action: { indentAction: Indent, appendText: '  ' } },
    { beforeText: /^[^#]*:(\s+[|>][+-]?)?\s*$/, action: { indentAction: Indent } },
  ],
});
