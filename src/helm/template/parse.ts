// Parses the text and the control structures of a template.
import { LIMITS } from '../../base/index.ts';
import { quote } from '../data/bytes.ts';
import { PipelineParser, type ParseOptions } from './parse-pipeline.ts';
import type { Token } from './scan.ts';
import { isBlank, type Block, type Branch, type ParsedTemplate, type Pipeline, type Statement } from './syntax.ts';

/** Throws a `TemplateSyntaxError`. */
export function parseTemplate(text: string, options: ParseOptions): ParsedTemplate {
  return new Parser(text, options).template();
}

class Parser extends PipelineParser {
  readonly #definitions = new Map<string, Block>();
  #rangeDepth = 0;
  #depth = 0;

  template(): ParsedTemplate {
    const body = this.#block(0, true);
    if (this.peek().kind !== 'end') this.fail(`unexpected {{${this.peek(1).text}}}`, this.peek(1));
    return { body, definitions: this.#definitions };
  }

  protected override pipeline(context: string, closer?: '}}' | ')'): Pipeline {
    return this.#nested(() => super.pipeline(context, closer));
  }

  #nested<Result>(parse: () => Result): Result {
    if (++this.#depth > LIMITS.nesting) this.fail(`nested deeper than the playground's limit of ${LIMITS.nesting}`);
    const result = parse();
    this.#depth--;
    return result;
  }

  /** Stops before an `{{ end }}`, an `{{ else }}` or the end of the text. */
  #block(start: number, isTop = false): Block {
    const statements: Statement[] = [];
    for (let token = this.peek(); token.kind !== 'end'; token = this.peek()) {
      const word = token.kind === 'open' ? this.peek(1).text : undefined;
      if (word === 'end' || word === 'else') return { start, end: token.start, statements };
      this.next();
      if (word === undefined) {
        statements.push({ kind: 'text', start: token.start, end: token.end, bytes: this.options.toBytes(token.text) });
      } else if (word === 'define' && isTop) this.#define();
      else statements.push(this.#action(token, word));
    }
    if (!isTop) this.fail('unexpected EOF', this.peek());
    return { start, end: this.peek().start, statements };
  }

  #action({ start }: Token, word: string): Statement {
    switch (word) {
      case 'if':
      case 'with':
      case 'range':
        return this.#nested(() => this.#branch(word, start));
      case 'template':
      case 'block': {
        this.next();
        const position = this.peek().start;
        const name = this.#name(`${word} clause`);
        const pipeline = word === 'block' || this.peek().kind !== 'close' ? this.pipeline(`${word} clause`) : undefined;
        const { end } = pipeline ? this.last : this.next();
        if (word === 'block') this.#nested(() => this.#definition(name, 'block clause'));
        return { kind: 'template', start, end, position, name, pipeline };
      }
      case 'break':
      case 'continue': {
        this.next();
        const { end } = this.#close(`{{${word}}}`);
        if (this.#rangeDepth === 0) this.fail(`{{${word}}} outside {{range}}`);
        return { kind: word, start, end };
      }
      default: {
        const pipeline = this.pipeline('command');
        return { kind: 'action', start, end: this.last.end, pipeline };
      }
    }
  }

  #branch(kind: Branch['kind'], start: number): Branch {
    this.next();
    const scope = this.variables.length;
    const pipeline = this.pipeline(kind);
    const { end } = this.last;
    if (kind === 'range') this.#rangeDepth++;
    const body = this.#block(end);
    if (kind === 'range') this.#rangeDepth--;
    let otherwise: Block | undefined;
    if (this.peek(1).text === 'else') {
      const open = this.next();
      this.next();
      if (kind !== 'range' && this.peek().text === kind) {
        // The chained branch reads the one `{{ end }}` of both.
        const chained = this.#branch(kind, open.start);
        otherwise = { start: open.start, end: (chained.otherwise ?? chained.body).end, statements: [chained] };
      } else {
        otherwise = this.#block(this.#close('else').end);
        this.#end('expected end; found {{else}}');
      }
    } else this.#end('');
    this.variables.length = scope;
    return { kind, start, end, pipeline, body, otherwise };
  }

  #define(): void {
    this.next();
    const name = this.#name('define clause');
    this.#close('define clause');
    this.#definition(name, 'define clause');
  }

  #definition(name: string, context: string): void {
    const [variables, rangeDepth] = [this.variables.splice(1), this.#rangeDepth];
    this.#rangeDepth = 0;
    const body = this.#block(this.last.end);
    this.#end(`unexpected {{else}} in ${context}`);
    this.variables.splice(1, Infinity, ...variables);
    this.#rangeDepth = rangeDepth;
    const earlier = this.#definitions.get(name);
    if (!earlier || isBlank(earlier)) this.#definitions.set(name, body);
    else if (!isBlank(body)) this.fail(`multiple definition of template ${quote(name)}`);
  }

  #name(context: string): string {
    const token = this.next();
    return token.kind === 'string' ? this.string(token) : this.unexpected(token, context);
  }

  #end(problemIfElse: string): void {
    this.next();
    if (this.next().text !== 'end') this.fail(problemIfElse);
    this.#close('end');
  }

  #close(context: string): Token {
    const token = this.next();
    return token.kind === 'close' ? token : this.unexpected(token, context);
  }
}
