// The syntax tree of Go's text/template.
import type { Value } from '../data/value.ts';

/** Offsets into the template's text. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

export interface Located extends Extent {
  /** The offset that Go names in an error. For `.a.b` it is that of `.b`. */
  readonly position: number;
}

export type Term = Located &
  (
    | { readonly kind: 'literal'; readonly value: Value }
    | { readonly kind: 'nil' }
    /** With no fields, this is the dot itself. */
    | { readonly kind: 'dot'; readonly fields: readonly string[] }
    | { readonly kind: 'variable'; readonly name: string; readonly fields: readonly string[] }
    | { readonly kind: 'function'; readonly name: string; readonly fields: readonly string[] }
    | { readonly kind: 'pipeline'; readonly pipeline: Pipeline; readonly fields: readonly string[] }
  );

export interface Command extends Located {
  readonly head: Term;
  readonly operands: readonly Term[];
}

export interface Pipeline {
  readonly variables: readonly string[];
  /** `=`, and not `:=`. */
  readonly assigns: boolean;
  readonly commands: readonly Command[];
}

export interface Block extends Extent {
  readonly statements: readonly Statement[];
}

/** Its extent is that of the opening action. */
export interface Branch extends Extent {
  readonly kind: 'if' | 'with' | 'range';
  readonly pipeline: Pipeline;
  readonly body: Block;
  readonly otherwise: Block | undefined;
}

export interface Invocation extends Located {
  readonly kind: 'template';
  readonly name: string;
  readonly pipeline: Pipeline | undefined;
}

export type Statement =
  | Branch
  | Invocation
  | (Extent & { readonly kind: 'text'; readonly bytes: string })
  | (Extent & { readonly kind: 'action'; readonly pipeline: Pipeline })
  | (Extent & { readonly kind: 'break' | 'continue' });

export interface ParsedTemplate {
  readonly body: Block;
  readonly definitions: ReadonlyMap<string, Block>;
}

/** An empty definition never replaces another. */
export function isBlank({ statements }: Block): boolean {
  return statements.every((statement) => statement.kind === 'text' && /^[\t-\r ]*$/.test(statement.bytes));
}

export class TemplateSyntaxError extends Error {
  readonly extent: Extent;

  constructor(problem: string, extent: Extent) {
    super(problem);
    this.extent = extent;
  }
}
