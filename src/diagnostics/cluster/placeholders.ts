// Values that another tool fills in between the build and the cluster.
import { field, nodeAt, nodesIn, textOf } from '../../yaml/index.ts';
import type { Refusal } from './refusals.ts';

const PLACEHOLDER = new RegExp(
  [
    /\$\{[^{}\n]+\}|\$[A-Z_][A-Z\d_]+\b/, // envsubst, Flux and shells
    /\{\{[^{}\n]+\}\}/, // Go templates and Jinja
    /<[A-Za-z][^<>\n]*>/, // Argo CD's Vault plugin, and text to replace by hand
    /#\{[^{}\n]+\}#?|__[A-Z][A-Z\d_]*__|%[A-Z][A-Z\d_]+%|@[A-Z][A-Z\d_]+@/, // Tokens of release pipelines
    /^ENC(?=\[AES256_GCM,)/, // SOPS
  ]
    .map(({ source }) => source)
    .join('|'),
);

const PIPELINE_VARIABLE = /\$\([A-Za-z_][\w.]*\)/;

/** The placeholder that a refusal is about. In a build with `vars`, a `$(NAME)` was kustomize's to fill in. */
export function placeholderOf(refusal: Refusal, hasVars: boolean): string | undefined {
  const { resource, path, code } = refusal;
  if (code === 'unknown-field' && path.join() === 'sops' && field(resource.node, 'sops', 'mac')) return 'ENC';
  for (const text of textsJudged(refusal)) {
    // Nobody takes `NUM_NODES` for a number. As a name, such a word is more likely a mistake.
    if (code === 'wrong-type' && /^[A-Z]+(?:_[A-Z\d]+)+$/.test(text)) return text;
    const [found] = PLACEHOLDER.exec(text) ?? (hasVars ? undefined : PIPELINE_VARIABLE.exec(text)) ?? [];
    if (found) return found;
  }
  return undefined;
}

/** Filling in a value cannot help a field that is unknown, missing, or not allowed beside another. */
function textsJudged({ resource, path, code, facts }: Refusal): string[] {
  if (facts.isKey) return [String(path.at(-1))];
  if (code === 'required' || code === 'conflict' || code === 'duplicate') return [];
  const nodes = (facts.changed ?? [path, ...(facts.related ?? [])]).flatMap(
    (each) => nodeAt(resource.node, each) ?? [],
  );
  return (code === 'selector-mismatch' ? nodes.flatMap((node) => nodesIn(node)) : nodes).map(textOf);
}
