// The nodes of a document, each with its parent and its key.
import { textOf, type Node, type Span } from '../../../yaml/index.ts';
import { asSpecPath } from '../../fixes/spec-path.ts';
import type { Mark } from '../../finding.ts';

export interface DocumentField {
  readonly node: Node;
  /** A key or an index; empty for the root. */
  readonly key: string | number;
  readonly parent: DocumentField | undefined;
}

/** Parents come before their children. */
export function fieldsOf<Owner>(root: Node, resource: Owner): (DocumentField & { readonly resource: Owner })[] {
  const fields: (DocumentField & { resource: Owner })[] = [];
  const visit = (node: Node, key: string | number, parent: DocumentField | undefined): void => {
    const field = { node, key, parent, resource };
    fields.push(field);
    if (node.kind === 'sequence') node.items.forEach((item, index) => visit(item, index, field));
    if (node.kind === 'mapping') for (const entry of node.entries) visit(entry.value, textOf(entry.key), field);
  };
  visit(root, '', undefined);
  return fields;
}

export function pathOf(field: DocumentField): (string | number)[] {
  return field.parent ? [...pathOf(field.parent), field.key] : [];
}

/** The path without its list indexes. */
export function keysOf(field: DocumentField): string[] {
  return pathOf(field).filter((part) => typeof part === 'string');
}

/** Such as `spec.ports[0].name`. */
export function dotted(path: readonly (string | number)[]): string {
  return path.map((part, at) => (typeof part === 'number' ? `[${part}]` : at > 0 ? `.${part}` : part)).join('');
}

export function specPathOf(field: DocumentField): string {
  return asSpecPath(pathOf(field));
}

/** The user's text behind a node of a resource. */
export function causeSpanOf(node: Node | undefined): Span | undefined {
  return node?.write?.span ?? node?.span;
}

export function markCause(node: Node | undefined, label: string): Mark {
  return { span: causeSpanOf(node), label };
}

/** On one line, for a message. */
export function summaryOf(node: Node): string {
  if (node.kind === 'scalar') return node.value || '""';
  if (node.kind === 'sequence') return `[${node.items.map(summaryOf).join(', ')}]`;
  return `{${node.entries.map(({ key, value }) => `${textOf(key)}: ${summaryOf(value)}`).join(', ')}}`;
}
