import type { Source } from '../../yaml/index.ts';
import { isBlank, type Block, type ParsedTemplate } from './syntax.ts';

export interface Template {
  readonly name: string;
  readonly body: Block;
  /** Helm's name for the file that it is written in. */
  readonly file: string;
  readonly source: Source;
  /** Whether it was written in a string that `tpl` got. The text of its source is then bytes, and in no file. */
  readonly isInline: boolean;
}

/** The name of the whole set in Helm, and so of each string that `tpl` renders. */
export const SET_NAME = 'gotpl';

/** The templates that can be called by name. A call of `tpl` has a set of its own, over that of its caller. */
export class TemplateSet {
  readonly #templates = new Map<string, Template>();
  readonly #outer: TemplateSet | undefined;

  constructor(outer?: TemplateSet) {
    this.#outer = outer;
  }

  get(name: string): Template | undefined {
    return this.#templates.get(name) ?? this.#outer?.get(name);
  }

  /** The names that `define` and `block` gave. */
  definedNames(): string[] {
    const own = [...this.#templates.values()].filter(({ name, file }) => name !== file).map(({ name }) => name);
    return [...(this.#outer?.definedNames() ?? []), ...own];
  }

  /** Adds a file and its definitions, which replace earlier ones. Returns the file's own template. */
  add(file: string, source: Source, { body, definitions }: ParsedTemplate): Template {
    const isInline = this.#outer !== undefined;
    const own = { name: file, body, file, source, isInline };
    this.#templates.set(file, own);
    for (const [name, block] of definitions) {
      if (!isBlank(block) || !this.get(name)) this.#templates.set(name, { name, body: block, file, source, isInline });
    }
    return own;
  }
}
