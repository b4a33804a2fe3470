// Parses what stands inside one action.
import { goQuote } from '../../go/index.ts';
import type { Value } from '../data/value.ts';
import { characterValue, numberValue, unquote } from './literals.ts';
import { scan, type Token } from './scan.ts';
import { TemplateSyntaxError, type Command, type Extent, type Pipeline, type Term } from './syntax.ts';

export interface ParseOptions {
  readonly isFunction: (name: string) => boolean;
  /** Turns a piece of the template into bytes. */
  readonly toBytes: (text: string) => string;
}

const KEYWORDS = new Set('block break continue define else end if range template with'.split(' '));
const NO_FIELDS: readonly string[] = [];

export class PipelineParser {
  /** The variables in scope. */
  protected readonly variables = ['$'];
  protected readonly options: ParseOptions;
  readonly #tokens: readonly Token[];
  #at = 0;

  constructor(text: string, options: ParseOptions) {
    this.#tokens = scan(text);
    this.options = options;
  }

  protected peek(ahead = 0): Token {
    return this.#tokens[Math.min(this.#at + ahead, this.#tokens.length - 1)] as Token;
  }

  protected next(): Token {
    const token = this.peek();
    if (token.kind === 'error') this.fail(token.text, token);
    this.#at++;
    return token;
  }

  /** The token that was read last. */
  protected get last(): Token {
    return this.peek(-1);
  }

  protected fail(problem: string, extent: Extent = this.last): never {
    throw new TemplateSyntaxError(problem, extent);
  }

  protected unexpected(token: Token, context: string): never {
    const quoted = token.text.length > 10 ? `${goQuote(token.text.slice(0, 10))}...` : goQuote(token.text);
    const name = token.kind === 'end' ? 'EOF' : KEYWORDS.has(token.text) ? `<${token.text}>` : quoted;
    return this.fail(token.kind === 'error' ? token.text : `unexpected ${name} in ${context}`, token);
  }

  protected string(token: Token): string {
    return unquote(this.options.toBytes(token.text)) ?? this.fail('invalid syntax', token);
  }

  /** Reads the closer too. */
  protected pipeline(context: string, closer: '}}' | ')' = '}}'): Pipeline {
    const { variables, assigns } = this.#declarations(context);
    const commands: Command[] = [];
    while (this.peek().text !== closer) commands.push(this.#command(context));
    this.next();
    if (commands.length === 0) this.fail(`missing value for ${context}`);
    const inert = commands.findIndex(({ head }, at) => at > 0 && isConstant(head));
    if (inert >= 0) this.fail(`non executable command in pipeline stage ${inert + 1}`);
    return { variables, assigns, commands };
  }

  #declarations(context: string): Pick<Pipeline, 'variables' | 'assigns'> {
    const variables: string[] = [];
    while (this.peek().kind === 'variable' && [':=', '=', ','].includes(this.peek(1).text)) {
      const name = this.next().text;
      variables.push(name);
      this.variables.push(name);
      if (this.next().text !== ',') return { variables, assigns: this.last.text === '=' };
      if (context !== 'range' || variables.length > 1) this.fail(`too many declarations in ${context}`);
      if (this.peek().kind !== 'variable') this.fail('range can only initialize variables');
    }
    return { variables, assigns: false };
  }

  #command(context: string): Command {
    const head = this.#operand(context);
    const operands: Term[] = [];
    for (let token = this.peek(); token.kind !== 'close' && token.text !== ')'; token = this.peek()) {
      if (token.text === '|') {
        this.next();
        break;
      }
      if (!token.followsSpace) this.unexpected(token, 'operand');
      operands.push(this.#operand('operand'));
    }
    return { start: head.start, end: (operands.at(-1) ?? head).end, position: head.start, head, operands };
  }

  #operand(context: string): Term {
    const token = this.next();
    const { start, text } = token;
    const literal = this.#literal(token);
    const pipeline = text === '(' ? this.pipeline('parenthesized pipeline', ')') : undefined;
    const position = this.#hasField() ? this.peek().start : start;
    if (this.#hasField() && (literal !== undefined || text === 'nil' || text === '.')) {
      this.fail(`unexpected . after term ${goQuote(text)}`);
    }
    let fields = token.kind === 'field' && text !== '.' ? [this.options.toBytes(text.slice(1))] : NO_FIELDS;
    while (this.#hasField()) fields = [...fields, this.options.toBytes(this.next().text.slice(1))];
    const { end } = this.last;
    if (token.kind === 'field') return { kind: 'dot', start, end, position, fields };
    if (literal !== undefined) return { kind: 'literal', start, end, position, value: literal };
    if (pipeline) return { kind: 'pipeline', start, end, position, pipeline, fields };
    if (text === 'nil') return { kind: 'nil', start, end, position };
    if (token.kind === 'variable') {
      if (!this.variables.includes(text)) this.fail(`undefined variable ${goQuote(text)}`, token);
      return { kind: 'variable', start, end, position, name: text, fields };
    }
    if (token.kind !== 'word' || KEYWORDS.has(text)) this.unexpected(token, context);
    if (!this.options.isFunction(text)) this.fail(`function ${goQuote(text)} not defined`, token);
    return { kind: 'function', start, end, position, name: text, fields };
  }

  #hasField(): boolean {
    const { kind, text, followsSpace } = this.peek();
    return kind === 'field' && text !== '.' && !followsSpace;
  }

  #literal(token: Token): Value {
    const { kind, text } = token;
    if (kind === 'string') return this.string(token);
    if (kind === 'number') return numberValue(text) ?? this.fail(`illegal number syntax: ${goQuote(text)}`);
    if (kind !== 'character') return text === 'true' ? true : text === 'false' ? false : undefined;
    return characterValue(this.options.toBytes(text)) ?? this.fail(`malformed character constant: ${text}`);
  }
}

function isConstant(term: Term): boolean {
  return term.kind === 'literal' || term.kind === 'nil' || (term.kind === 'dot' && term.fields.length === 0);
}
