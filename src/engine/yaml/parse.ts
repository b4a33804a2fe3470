import { isMap, isScalar, isSeq, parseAllDocuments, type ParsedNode } from 'yaml';
import { LIMITS } from '../limits.ts';
import { attachComments } from './comments.ts';
import { mapping, revised, scalar, sequence, type Entry, type Node, type ScalarStyle } from './node.ts';
import { YamlError } from './problem.ts';
import { resolveTag, type Dialect } from './scalars.ts';
import { scanDocument, type Scanned } from './scan.ts';
import type { Source, Span } from './source.ts';
import { spanAt, type Input } from './syntax-error.ts';

/** How many nodes aliases may still add. One is shared by all that a build reads. */
export interface CopyBudget {
  remaining: number;
}

export interface Parsed {
  /** Undefined if the text holds no document. */
  readonly root: Node | undefined;
  /** Whether `removeAnchors` has anything to do: there is an anchor, a `<<` or a null key. */
  readonly hasReferences: boolean;
}

/**
 * The first document in a stretch of text, with each alias standing for its anchor's node.
 * `loneReturn` finds the carriage returns that end a line by themselves.
 */
export function parseDocument(stretch: Span, dialect: Dialect, budget: CopyBudget, loneReturn = /\r(?!\n)/g): Parsed {
  const input = inputOf(stretch, dialect, loneReturn);
  const { text, standIns, comments } = scanDocument(input);
  const [document] = parseAllDocuments(text, PARSE_OPTIONS);
  const [error] = document?.errors ?? [];
  if (error) {
    const span = spanAt(input, error.pos[0]);
    throw new YamlError({
      code: 'syntax',
      span,
      line: 0,
      text: 'did not find expected key',
      reason: `${error.message}.`,
    });
  }
  if (!document?.contents) return { root: undefined, hasReferences: false };
  const builder = new TreeBuilder(input, standIns, budget);
  const root = builder.build(document.contents, 0, 0);
  if (dialect === 'v3') attachComments(root, comments, input);
  return { root, hasReferences: builder.hasReferences };
}

/** Scalars stay text, and the check for repeated keys, which is quadratic, is off. */
const PARSE_OPTIONS = { schema: 'failsafe', resolveKnownTags: false, uniqueKeys: false, prettyErrors: false } as const;

function inputOf(piece: Span, dialect: Dialect, loneReturn: RegExp): Input {
  const stretch = piece.source.text[piece.start] === '\ufeff' ? { ...piece, start: piece.start + 1 } : piece;
  const raw = stretch.source.text.slice(stretch.start, stretch.end).replace(loneReturn, '\n');
  const text = raw.replaceAll('\r', ' ').replace(/[\x85\u2028\u2029]/g, '\n');
  return { stretch, dialect, raw, text };
}

/** A long string counts as several nodes, or aliases of it could fill the memory within the limit. */
const CHARACTERS_PER_NODE = 64;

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
  private readonly dialect: Dialect;
  private readonly budget: CopyBudget;
  private readonly standIns: Scanned['standIns'];
  private nodeCount = 0;
  private deepest = 0;
  /** The end of the latest span. A block collection ends there, and not after the white space that follows. */
  private lastEnd = 0;

  constructor({ stretch, dialect }: Input, standIns: Scanned['standIns'], budget: CopyBudget) {
    this.standIns = standIns;
    this.source = stretch.source;
    this.base = stretch.start;
    this.dialect = dialect;
    this.budget = budget;
  }

  /** `offset` places a node that was left out. */
  build(parsed: ParsedNode | null, depth: number, offset: number): Node {
    if (!parsed) return this.scalar('', 'plain', this.span(offset, offset));
    if (parsed.anchor === undefined) return this.tagged(parsed, depth);

    this.hasReferences = true;
    const anchor: Anchor = { size: 0, height: 0 };
    this.anchors.set(parsed.anchor, anchor);
    const { nodeCount, deepest } = this;
    this.deepest = depth;
    anchor.node = revised(this.tagged(parsed, depth), { anchor: parsed.anchor });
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
    this.reach(depth + anchor.height, span.start - this.base);
    return revised(anchor.node, { anchor: undefined, alias: { name, span } });
  }

  private tagged(parsed: ParsedNode, depth: number): Node {
    const node = this.content(parsed, depth);
    // A bare `!` makes a string for v2 only.
    if (parsed.tag === undefined || (parsed.tag === '!' && this.dialect === 'v3')) return node;
    return revised(node, { tag: parsed.tag.replace(/^tag:yaml\.org,2002:/, '!!'), tagged: true });
  }

  private content(parsed: ParsedNode, depth: number): Node {
    this.nodeCount++;
    const [start, end] = parsed.range;
    if (isScalar(parsed)) {
      const standIn = start < end ? this.standIns.get(start) : undefined;
      const span = standIn ? this.span(standIn.start, standIn.end) : this.span(start, end);
      if (standIn && 'alias' in standIn) return this.copy(standIn.alias, span, depth);
      const style =
        standIn?.style ??
        (parsed.type === 'QUOTE_DOUBLE' ? 'double' : parsed.type === 'QUOTE_SINGLE' ? 'single' : 'plain');
      return this.scalar(standIn?.value ?? parsed.source, style, span);
    }
    this.reach(depth + 1, start);
    if (isSeq(parsed)) {
      const items = parsed.items.map((item) => this.build(item, depth + 1, start));
      const flow = parsed.flow === true;
      return sequence(items, this.span(start, flow ? end : this.lastEnd), flow);
    }
    const entries = (isMap(parsed) ? parsed.items : []).map((pair): Entry => {
      const key = this.build(pair.key, depth + 1, start);
      if (key.tag === '!!null') this.hasReferences = true;
      return { key, value: this.build(pair.value, depth + 1, this.lastEnd) };
    });
    const flow = isMap(parsed) && parsed.flow === true;
    return mapping(entries, this.span(start, flow ? end : this.lastEnd), flow);
  }

  private scalar(value: string, style: ScalarStyle, span: Span): Node {
    const tag = style !== 'plain' ? '!!str' : value === '<<' ? '!!merge' : resolveTag(value);
    this.nodeCount += Math.floor(value.length / CHARACTERS_PER_NODE);
    if (value === '<<') this.hasReferences = true;
    return scalar(value, tag, style, span);
  }

  private reach(depth: number, offset: number): void {
    if (depth > LIMITS.nesting)
      throw new YamlError({ code: 'limit', limit: 'nesting', span: this.span(offset, offset + 1) });
    if (depth > this.deepest) this.deepest = depth;
  }

  private span(start: number, end: number): Span {
    this.lastEnd = end;
    return { source: this.source, start: this.base + start, end: this.base + end };
  }
}
