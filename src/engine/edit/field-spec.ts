import type { FieldSpec } from '../config/field-specs.ts';
import { fail, rethrow } from '../failure/stop.ts';
import { memoize } from '../memo.ts';
import type { Behaviours } from '../releases.ts';
import { idOfNode, selectsGvk, type Gvk } from '../resource/id.ts';
import type { Pen } from '../trace/pen.ts';
import type { Cause } from '../trace/write.ts';
import { mapItems } from '../yaml/children.ts';
import { isNull, revised, type Mapping, type Node } from '../yaml/node.ts';
import { createFor, updateAt, updateField } from './lookup.ts';
import { emptyNode } from './set.ts';
import { splitPath } from './split-path.ts';

/** What a transformer does to each field that a field spec leads to. */
export interface FieldEdit {
  readonly pen: Pen;
  readonly behaviours: Behaviours;
  /** What to make where the field is missing and the spec says `create`. Without it, nothing is made. */
  readonly creates?: { readonly kind: Node['kind']; readonly cause: Cause };
  readonly change: (node: Node) => Node;
}

/** Applies the edit through each of the specs that is for this group, version and kind. */
export function editFields(document: Mapping, gvk: Gvk, specs: readonly FieldSpec[], edit: FieldEdit): Mapping {
  let edited = document;
  for (const spec of specs) if (selectsGvk(spec, gvk)) edited = editField(edited, spec, edit);
  return edited;
}

/** A spec's path goes through every item of each list on its way. */
export function editField(document: Mapping, spec: FieldSpec, edit: FieldEdit): Mapping {
  const { pen, behaviours, creates, change } = edit;
  const parts = behaviours['path-leading-delimiter'] ? partsOf(spec) : parse(splitPath(spec.path, '/', false));

  function descend(node: Node, depth: number): Node {
    const part = parts[depth];
    if (!part) return change(node);
    if (isNull(node)) return node;
    if (node.kind === 'mapping') return descendField(node, part, depth + 1);
    if (node.kind === 'scalar') fail({ code: 'path-through-scalar', span: node.span, node });
    try {
      return mapItems(node, (item) => descend(item, depth));
    } catch (thrown) {
      return rethrow(thrown, { in: 'list-items', path: parts.slice(depth).map(({ written }) => written) });
    }
  }

  function descendField(node: Mapping, { name, isList, isPlainKey }: Part, depth: number): Node {
    if (name === '') fail({ code: 'bad-path', span: spec.span, why: 'empty-field', part: name });
    const creation =
      spec.create && creates && !isList
        ? { kind: depth === parts.length ? creates.kind : 'mapping', pen, cause: creates.cause }
        : undefined;
    const next = (child: Node): Node => {
      // A null on the way becomes what the path expects there, also when nothing is then put into it.
      if (!isNull(child) || !(creation || isList)) return descend(child, depth);
      const filled =
        creation?.kind === 'scalar' ? revised(child, { tag: '' }) : emptyNode(creation?.kind ?? 'sequence');
      return descend(pen.write(filled, child, creation?.cause ?? pen.sideEffect), depth);
    };
    if (isPlainKey) return updateField(node, name, creation && (() => createFor(undefined, creation)), next);
    try {
      updateAt(node, [name], undefined, (child) => child);
    } catch (thrown) {
      rethrow(thrown, { in: 'field-name', name });
    }
    return updateAt(node, [name], creation, next);
  }

  try {
    return descend(document, 0) as Mapping;
  } catch (thrown) {
    return rethrow(thrown, { in: 'field-spec', spec, id: idOfNode(document) });
  }
}

interface Part {
  readonly written: string;
  readonly name: string;
  readonly isList: boolean;
  /** Whether it can only be a key, and not an index or a selector. */
  readonly isPlainKey: boolean;
}

const partsOf = memoize((spec: FieldSpec) => parse(splitPath(spec.path, '/', true)));

function parse(path: string[]): Part[] {
  return path.map((written) => {
    const isList = written.endsWith('[]');
    const name = isList ? written.slice(0, -2) : written;
    return { written, name, isList, isPlainKey: /^[a-z]\S*$/i.test(name) };
  });
}
