// Reads YAML into a Go struct, as Helm does: keys in any letter case, and a number or a boolean where text is wanted.
import { LIMITS } from '../../base/index.ts';
import { goFloat32 } from '../../go/index.ts';
import { field, isNull, readAsJson, textOf, YamlError, type Node, type Source, type Span } from '../../yaml/index.ts';
import { cannotUnmarshal, TYPE_PROBLEM, YAML_PROBLEM } from '../functions/formats/read.ts';

/** Its message is Go's. */
export class DecodeError extends Error {
  readonly span: Span | undefined;

  constructor(problem: string, span: Span | undefined) {
    super(problem);
    this.span = span;
  }
}

/** Runs a parser, and words its errors as Helm does. */
export function decoding<Result>(parse: () => Result): Result {
  try {
    return parse();
  } catch (thrown) {
    throw thrown instanceof YamlError ? new DecodeError(YAML_PROBLEM + thrown.message, thrown.problem.span) : thrown;
  }
}

export function expectKind(node: Node | undefined, kind: Node['kind'], target: string): void {
  if (node && !isNull(node) && node.kind !== kind)
    throw new DecodeError(TYPE_PROBLEM + cannotUnmarshal(node, target), node.span);
}

export class Fields {
  readonly #node: Node | undefined;
  readonly #path: string;

  /** `type` is the name of the Go struct, with its package. */
  static of(source: Source, type: string): Fields {
    const root = decoding(() => readAsJson(source, { remaining: LIMITS.copiedNodes }));
    expectKind(root, 'mapping', `value of type ${type}`);
    return new Fields(root, type.slice(type.indexOf('.') + 1));
  }

  private constructor(node: Node | undefined, path: string) {
    this.#node = node;
    this.#path = path;
  }

  node(name: string): Node | undefined {
    const entries = this.#node?.kind === 'mapping' ? this.#node.entries : [];
    return (
      field(this.#node, name) ?? entries.find(({ key }) => textOf(key).toLowerCase() === name.toLowerCase())?.value
    );
  }

  readonly spanOf = (name: string): Span | undefined => this.node(name)?.span ?? this.#node?.span;

  #checked(node: Node | undefined, name: string, kind: Node['kind'], type: string): Node | undefined {
    expectKind(node, kind, `struct field ${this.#path}.${name} of type ${type}`);
    return isNull(node) ? undefined : node;
  }

  #textOf(node: Node | undefined, name: string): string {
    const text = textOf(this.#checked(node, name, 'scalar', 'string'));
    return node?.tag === '!!float' ? goFloat32(Number(text)) : text;
  }

  text(name: string): string {
    return this.#textOf(this.node(name), name);
  }

  items(name: string): readonly Node[] {
    const list = this.#checked(this.node(name), name, 'sequence', 'slice');
    return list?.kind === 'sequence' ? list.items : [];
  }

  texts(name: string): string[] {
    return this.items(name).map((item) => this.#textOf(item, name));
  }

  textMap(name: string): Map<string, string> {
    const map = this.#checked(this.node(name), name, 'mapping', 'map[string]string');
    return new Map(
      map?.kind === 'mapping' ? map.entries.map(({ key, value }) => [textOf(key), this.#textOf(value, name)]) : [],
    );
  }

  struct(name: string, node = this.node(name)): Fields {
    return new Fields(this.#checked(node, name, 'mapping', 'struct'), `${this.#path}.${name}`);
  }

  structs(name: string): Fields[] {
    return this.items(name).map((item) => this.struct(name, item));
  }
}
