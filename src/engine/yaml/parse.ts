import { Composer, Lexer, Parser, isAlias, isMap, isPair, isScalar, type CST, type ParsedNode } from 'yaml';
import { LIMITS } from '../limits.ts';
import type { Entry, Node, ScalarStyle } from './node.ts';
import { YamlError } from './problem.ts';
import { resolveTag, type Dialect } from './scalars.ts';
import type { Source, Span } from './source.ts';

/** How many nodes aliases may still add. One is shared by all that a build reads. */
export interface CopyBudget {
  remaining: number;
}

export interface Parsed {
  /** Undefined if the text holds no document. */
  readonly root: Node | undefined;
  /** Whether there is any anchor, alias or merge key. */
  readonly hasReferences: boolean;
}

/** The first document in a stretch of text, with each alias standing for its anchor's node. */
export function parseDocument(stretch: Span, _dialect: Dialect, budget: CopyBudget): Parsed {
  const contents = compose(stretch.source.text.slice(stretch.start, stretch.end), stretch);
  if (!contents) return { root: undefined, hasReferences: false };
  const builder = new TreeBuilder(stretch, budget);
  return { root: builder.build(contents, 0, 0), hasReferences: builder.hasReferences };
}

function compose(text: string, stretch: Span): ParsedNode | undefined {
  const parser = new Parser();
  const tokens: CST.Token[] = [];
  const spanAt = (offset: number) => ({ ...stretch, start: stretch.start + offset, end: stretch.start + offset + 1 });
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    // The stack also holds the document and a scalar.
    if (parser.stack.length > LIMITS.nesting + 2) {
      throw new YamlError({ code: 'limit', limit: 'nesting', span: spanAt(parser.offset - 1) });
    }
  }
  tokens.push(...parser.end());
  const [document] = new Composer({ schema: 'failsafe', uniqueKeys: false, resolveKnownTags: false }).compose(tokens);
  const error = document?.errors[0];
  if (error) {
    const line = text.slice(0, error.pos[0]).split('\n').length;
    throw new YamlError({
      code: 'syntax',
      span: spanAt(error.pos[0]),
      line,
      text: error.message,
      reason: error.message,
    });
  }
  return document?.contents ?? undefined;
}

const STYLES: Readonly<Record<string, ScalarStyle>> = {
  PLAIN: 'plain',
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_LITERAL: 'literal',
  BLOCK_FOLDED: 'folded',
};

/** An anchor's node and what a copy of it costs. It has no node while it is being read. */
interface Anchor {
  node?: Node;
  size: number;
  height: number;
}

class TreeBuilder {
  hasReferences = false;
  private readonly anchors = new Map<string, Anchor>();
  private readonly source: Source;
  private readonly base: number;
  private readonly budget: CopyBudget;
  private nodeCount = 0;
  private deepest = 0;

  constructor(stretch: Span, budget: CopyBudget) {
    this.source = stretch.source;
    this.base = stretch.start;
    this.budget = budget;
  }

  /** `offset` places a node that was left out. */
  build(parsed: ParsedNode | null, depth: number, offset: number): Node {
    if (!parsed) return { kind: 'scalar', tag: '!!null', span: this.span(offset, offset), value: '', style: 'plain' };
    if (isAlias(parsed)) return this.copy(parsed.source, this.span(parsed.range[0], parsed.range[1]), depth);
    if (parsed.anchor === undefined) return this.tagged(parsed, depth);

    this.hasReferences = true;
    const anchor: Anchor = { size: 0, height: 0 };
    this.anchors.set(parsed.anchor, anchor);
    const { nodeCount, deepest } = this;
    this.deepest = depth;
    anchor.node = { ...this.tagged(parsed, depth), anchor: parsed.anchor };
    anchor.size = this.nodeCount - nodeCount;
    anchor.height = this.deepest - depth;
    this.deepest = Math.max(deepest, this.deepest);
    return anchor.node;
  }

  private copy(name: string, span: Span, depth: number): Node {
    const anchor = this.anchors.get(name);
    if (!anchor) throw new YamlError({ code: 'unknown-anchor', name, span });
    if (!anchor.node) throw new YamlError({ code: 'recursive-alias', name, span });
    this.nodeCount += anchor.size;
    this.budget.remaining -= anchor.size;
    if (this.budget.remaining < 0) throw new YamlError({ code: 'limit', limit: 'copiedNodes', span });
    this.reach(depth + anchor.height, span);
    return { ...anchor.node, anchor: undefined, alias: { name, span } };
  }

  private tagged(parsed: ParsedNode, depth: number): Node {
    const node = this.content(parsed, depth);
    if (parsed.tag === undefined || parsed.tag === '!') return node;
    return { ...node, tag: parsed.tag.replace(/^tag:yaml\.org,2002:/, '!!'), tagged: true };
  }

  private content(parsed: ParsedNode, depth: number): Node {
    this.nodeCount++;
    const [start, end] = parsed.range ?? [0, 0];
    const span = this.span(start, end);
    if (isScalar(parsed) || isAlias(parsed)) {
      const value = parsed.source;
      const style = STYLES[(isScalar(parsed) && parsed.type) || 'PLAIN'] ?? 'plain';
      const tag = style !== 'plain' ? '!!str' : value === '<<' ? '!!merge' : resolveTag(value);
      if (tag === '!!merge') this.hasReferences = true;
      return { kind: 'scalar', tag, span, value, style };
    }
    this.reach(depth + 1, span);
    const flow = parsed.flow === true;
    if (isMap(parsed)) {
      const entries = parsed.items.map((pair): Entry => {
        const key = this.build(pair.key, depth + 1, start);
        return { key, value: this.build(pair.value, depth + 1, pair.key?.range[1] ?? start) };
      });
      return { kind: 'mapping', tag: '!!map', span, entries, flow };
    }
    const items = parsed.items.map((item) => this.build(isPair(item) ? null : item, depth + 1, start));
    return { kind: 'sequence', tag: '!!seq', span, items, flow };
  }

  private reach(depth: number, span: Span): void {
    if (depth > LIMITS.nesting) throw new YamlError({ code: 'limit', limit: 'nesting', span });
    if (depth > this.deepest) this.deepest = depth;
  }

  private span(start: number, end: number): Span {
    return { source: this.source, start: this.base + start, end: this.base + end };
  }
}
