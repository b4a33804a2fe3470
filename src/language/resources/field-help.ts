// The Markdown that describes a field of a resource. A CRD's words and the user's names are escaped.
import { listed } from '../../base/index.ts';
import { KUBERNETES_VERSION, referenceUrl } from '../../cluster/schema/index.ts';
import { markdownText } from '../markdown-text.ts';
import type { KnownField } from './known-fields.ts';
import type { ListMerge } from './layer-facts.ts';

const LONGEST_DESCRIPTION = 600;
const MOST_VALUES = 20;

export function fieldHelp(known: KnownField | undefined, kind: string, merge?: ListMerge): string | undefined {
  const { description = '', documentedIn } = known ?? {};
  const values = known?.typeName === 'boolean' ? [] : ((known?.items ?? known)?.values ?? []);
  const shown = values.map((value) => value || '""');
  const ellipsis = description.length > LONGEST_DESCRIPTION ? '…' : '';
  const paragraphs = [
    known && `**Type:** ${markdownText(known.typeName)}${known.isRequired ? ', required' : ''}`,
    markdownText(description.slice(0, LONGEST_DESCRIPTION)) + ellipsis,
    shown.length > 0 && `**Allowed:** ${markdownText(listed(shown, MOST_VALUES))}`,
    merge && mergeHelp(merge, markdownText(kind)),
    documentedIn &&
      `[${documentedIn.name} in the reference of Kubernetes ${KUBERNETES_VERSION.split('.', 2).join('.')}](${referenceUrl(documentedIn)})`,
  ];
  return paragraphs.filter(Boolean).join('\n\n') || undefined;
}

function mergeHelp(merge: ListMerge, kind: string): string {
  if (merge.effect === 'merges') {
    const keys = merge.keys.map((key) => `*${markdownText(key)}*`).join(' and ');
    return `**A patch merges this list** by ${keys || 'value'}. Items that the patch does not name stay.`;
  }
  const replaces = '**A patch replaces this whole list**';
  const help = 'To change one item, use a JSON patch.';
  if (merge.effect === 'replaces-outer')
    return `${replaces}, because it replaces all of *${markdownText(merge.outer)}*. ${help}`;
  if (merge.isKindKnown) return `${replaces}: kustomize knows no merge key for it. ${help}`;
  return `${replaces}: kustomize has no schema for this version of ${kind}. The \`openapi\` field can give it one. ${help}`;
}
