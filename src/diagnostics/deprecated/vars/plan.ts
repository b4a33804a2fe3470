// The replacements that one kustomization needs, so that its build gives the same output without some of its vars.
import { kindAndName, type Edit } from '../../../analysis/index.ts';
import { formatPointer, groupBy, quoted } from '../../../base/index.ts';
import { firstState, type Trace } from '../../../engine/index.ts';
import type { Resource } from '../../../model/index.ts';
import {
  isString,
  nodeAt,
  replaceText,
  textAt,
  textOf,
  visibleSpan,
  type Node,
  type Span,
  type YamlFields,
} from '../../../yaml/index.ts';
import { asSpecPath } from '../../fixes/spec-path.ts';
import { fieldPathIn, sourceAddress, targetAddress, type Address } from './addresses.ts';
import { alignPieces, cutFor, piecesOf, type Cut, type Piece } from './cut.ts';
import {
  beforeClosing,
  counterparts,
  nameOfVar,
  resourcesOf,
  sourceOfVar,
  varNamesIn,
  varUsesIn,
  versionsOf,
  type VarSource,
  type VarUse,
} from './uses.ts';

export interface Plan {
  /** By the name of the var, in the order they must run. */
  readonly replacements: Map<string, YamlFields>;
  /** Edits of the fields themselves. */
  readonly edits: Edit[];
  readonly patches: YamlFields[];
  readonly nameReferences: YamlFields[];
  readonly obstacles: Obstacle[];
}

/** Why no replacement can do what these vars do at this place. */
export interface Obstacle {
  readonly names: readonly string[];
  readonly span: Span | undefined;
  readonly reason: string;
}

/** A use, as it stands when the replacements of the kustomization start. */
interface Field {
  readonly use: VarUse;
  readonly resource: Resource;
  readonly node: Node;
  readonly pieces: Piece[];
}

interface Target {
  readonly select: Address;
  readonly fieldPath: string;
  readonly cut: Cut;
}

/** `original` is the build with all its vars. `current` has the replacements that its bases have got so far. */
export function planReplacements(original: Trace, current: Trace, declarations: readonly Node[]): Plan {
  return new Planner(original, current).plan(declarations);
}

class Planner {
  readonly #original: Trace;
  readonly #current: Trace;
  readonly #resources: readonly Resource[];
  readonly #plan: Plan = { replacements: new Map(), edits: [], patches: [], nameReferences: [], obstacles: [] };

  constructor(original: Trace, current: Trace) {
    [this.#original, this.#current] = [original, current];
    this.#resources = resourcesOf(current).map(beforeClosing);
  }

  plan(declarations: readonly Node[]): Plan {
    const names = new Set(declarations.map(nameOfVar));
    const fields = this.#fields(names);
    if ([...varNamesIn(this.#original)].every((name) => names.has(name)))
      fields.forEach((each) => this.#unescape(each));
    for (const declaration of declarations) {
      const source = sourceOfVar(this.#original, declaration);
      if (source) this.#replace(declaration, source, fields);
    }
    return this.#plan;
  }

  #fields(names: ReadonlySet<string>): Field[] {
    const now = counterparts(this.#original, this.#current);
    return varUsesIn(this.#original).flatMap((use) => {
      const final = now.get(use.resource);
      const resource = final && beforeClosing(final);
      const node = nodeAt(resource?.node, use.path);
      if (!resource || !node) return [];
      const values = versionsOf(node).flatMap((version) => [version, ...(version.write?.because ?? [])].map(textOf));
      const pieces = alignPieces(piecesOf(use.template.value, names), textOf(node), values);
      return pieces ? { use, resource, node, pieces } : [];
    });
  }

  /** `$$` stands for `$` only in a build that has a var. */
  #unescape({ node, pieces }: Field): void {
    const escapes = pieces.filter(({ text, name }) => text === '$$' && name === undefined);
    if (escapes.length === 0 || !node.span) return;
    for (const piece of escapes) piece.text = '$';
    this.#plan.edits.push(...replaceText(node.span, textAt(node.span).split('$$').join('$')));
  }

  #replace(declaration: Node, source: VarSource, fields: readonly Field[]): void {
    const name = nameOfVar(declaration);
    const targets = fields.flatMap((each) => this.#targetsIn(each, name, source));
    if (targets.length === 0) return;
    const address = sourceAddress(
      source.resource,
      resourcesOf(this.#original).map(beforeClosing),
      this.#original.flags,
    );
    if (!address) {
      const reason = `A replacement cannot tell its source, the ${kindAndName(source.resource.id)}, from another resource.`;
      this.#plan.obstacles.push({ names: [name], span: declaration.span, reason });
    }
    this.#plan.replacements.set(name, {
      source: { ...address, fieldPath: source.fieldPath },
      targets: groupBy(targets, ({ select, cut }) => JSON.stringify([select, cut])).map((group) => ({
        select: group[0].select,
        fieldPaths: group.map(({ fieldPath }) => fieldPath),
        options: group[0].cut.delimiter === undefined ? undefined : group[0].cut,
      })),
    });
  }

  /** From the last piece to the first, so that a value which holds the delimiter shifts no index. */
  #targetsIn(field: Field, name: string, source: VarSource): Target[] {
    const { use, resource, pieces } = field;
    const refuse = (reason: string): [] => {
      this.#plan.obstacles.push({ names: [name], span: use.template.span ?? use.template.write?.span, reason });
      return [];
    };
    return [...pieces.entries()].toReversed().flatMap(([at, piece]) => {
      if (piece.name !== name || piece.text === source.value) return [];
      if (resource.buildAnnotations.needsHash && ['data', 'binaryData', 'stringData'].includes(String(use.path[0])))
        return refuse(
          `The hash in the name of the ${kindAndName(resource.id)} is made before a var is put in, but after a replacement. So the name would change.`,
        );
      if (source.getsHash && pieces.length > 1)
        return refuse(
          `The name of the ${kindAndName(source.resource.id)} gets its hash after all replacements. Only a field that holds the name alone can follow that.`,
        );
      const cut = cutFor(pieces, at, source.value);
      if (!cut) return refuse(whyNoCut(piece, name));
      const select = targetAddress(resource, this.#resources, this.#current.flags);
      if (!select) return refuse(`A replacement cannot tell the ${kindAndName(resource.id)} from another resource.`);
      piece.text = source.value;
      if (source.getsHash) this.#followHash(field, source);
      if (!isString(use.final) && isString(field.node)) this.#retype(field, select);
      return { select, fieldPath: fieldPathIn(resource.node, use.resource.node, use.path), cut };
    });
  }

  /** A field gets the hash of a name only if kustomize knows it as a reference. */
  #followHash({ use, resource }: Field, source: VarSource): void {
    const references = this.#current.layer?.steps.find(({ kind }) => kind === 'nameReferences')?.fields;
    if (!references?.test(resource, use.path)) return;
    const fieldSpecs = [{ kind: resource.id.kind, path: asSpecPath(use.path) }];
    this.#plan.nameReferences.push({ kind: source.resource.id.kind, version: 'v1', fieldSpecs });
  }

  /**
   * A var gives a field its own type, but a replacement keeps the type of the field. So the field must be a number or a
   * boolean already. In a resource of a base we patch it, because the base's own output must stay.
   */
  #retype({ use, resource, node }: Field, target: Address): void {
    const { value } = use.final;
    const dir = this.#current.layer?.dir;
    if ((node.write?.step ?? firstState(resource).step).layer === dir && node.span) {
      this.#plan.edits.push(...replaceText(visibleSpan(node.span), value));
      return;
    }
    const pointer = formatPointer(use.path);
    this.#plan.patches.push({ target, patch: `- op: replace\n  path: ${pointer}\n  value: ${value}` });
  }
}

function whyNoCut({ text }: Piece, name: string): string {
  const use = `$(${name})`;
  return text === use
    ? `A replacement sets a whole field, or a part between two equal delimiters. No delimiter cuts ${quoted(use)} out of this text.`
    : `A base puts its own value in the place of ${quoted(use)}, and no delimiter cuts that value out again for an overlay.`;
}
