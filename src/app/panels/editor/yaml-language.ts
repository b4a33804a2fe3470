// Monaco's YAML, with our own indenting.
import * as monaco from 'monaco-editor/editor';
// @ts-expect-error -- The package has no types for this file.
import { conf, language } from 'monaco-editor/languages/definitions/yaml/yaml';
import { loadHelmEditing } from './load-helm-editing.ts';

const { Indent } = monaco.languages.IndentAction;

/**
 * For files of megabytes. Monaco keeps colours for every line, which makes each garbage collection of the page slow.
 */
export const UNCOLORED_YAML = 'uncolored-yaml';

/** A chart's template is not YAML until it is rendered. */
export const TEMPLATE = 'helm-template';

const configuration = {
  ...conf,
  onEnterRules: [
    // After `- patch: |` or `- pairs:`, one level of indent would only reach the column of the key itself.
    { beforeText: /^\s*- [^#]*:(\s+[|>][+-]?)?\s*$/, action: { indentAction: Indent, appendText: '  ' } },
    { beforeText: /^[^#]*:(\s+[|>][+-]?)?\s*$/, action: { indentAction: Indent } },
  ],
};

for (const id of ['yaml', UNCOLORED_YAML, TEMPLATE]) {
  monaco.languages.register({ id });
  monaco.languages.setLanguageConfiguration(id, configuration);
}
monaco.languages.setMonarchTokensProvider('yaml', language);
monaco.languages.registerTokensProviderFactory(TEMPLATE, {
  create: async () => (await loadHelmEditing())?.TEMPLATE_TOKENS,
});
