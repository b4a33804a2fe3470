import { Lexer, Tokenizer, type MarkedToken, type Token, type Tokens } from 'marked';
import { isKustomizationField } from './shapes.ts';

/** A fenced block, which has an `info` string, or all the text between two of them. */
type MarkdownPart = { text: string; info?: string; raw?: string };

const isFence = ({ info }: MarkdownPart): boolean => info !== undefined;

/** People also put a file between single backticks. Markdown would end that at the file's first list or blank line. */
const SPANNED = /^`([^`\n]+\n[^`]+)` *$/m;

export function splitAtFences(report: string): MarkdownPart[] {
  const tokens = new Lexer({ gfm: false, tokenizer: new ReportTokenizer() }).blockTokens(report);
  const joined: MarkdownPart[] = [];
  for (const part of tokens.flatMap(partsOf)) {
    const last = joined.at(-1);
    if (last && !isFence(last) && !isFence(part)) last.text += part.text;
    else joined.push(part);
  }
  const parts = joined.flatMap((part) =>
    isFence(part) ? part : part.text.split(SPANNED).map((text, at) => (at % 2 ? { text, info: '' } : { text })),
  );
  // With no fence it may not be Markdown at all, and the lexer tidies white space that would then matter.
  return parts.some(isFence) ? parts : [{ text: report.replace(/^<!--[^]*?(?:-->|$(?![^]))/gm, '') }];
}

/** Some reporters type their files inside an HTML comment of the issue form. The form's own examples end in dots. */
export function withCommentedFiles(report: string): string {
  return report.replace(/<!--([^]*?)(?:-->|$)/g, (comment, inside: string) =>
    inside.match(/^\w+(?=:)/gm)?.some(isKustomizationField) && !/^\.{3}\s*```/m.test(inside) ? inside : comment,
  );
}

/** Takes only comments and `<pre>` as HTML, so that a fence right under `<summary>` is still found. */
class ReportTokenizer extends Tokenizer {
  override html(source: string): Tokens.HTML | undefined {
    return /^ {0,3}<(?:!--|pre\b)/.test(source) ? super.html(source) : undefined;
  }
}

function partsOf(generic: Token): MarkdownPart[] {
  const token = generic as MarkedToken;
  if (token.type === 'code' && token.codeBlockStyle !== 'indented') {
    // A file name that is underlined is a label.
    const text = token.text.replace(/^([\w./-]+\.\w+)\n[=-]{4,}$/gm, '# $1');
    return [{ text, info: token.lang ?? '', raw: token.raw }];
  }
  if (token.type === 'html') return /^ *<pre/.test(token.text) ? [{ text: textOfPre(token.text), info: '' }] : [];
  const inner = childrenOf(token).flatMap((child) => [...partsOf(child), { text: '\n' }]);
  return inner.some(isFence) ? inner : [{ text: token.raw.replace(/<!--.*?-->/g, '') }];
}

function childrenOf(token: MarkedToken): Token[] {
  if (token.type === 'list') return token.items.flatMap(({ tokens }) => tokens);
  return token.type === 'blockquote' ? token.tokens : [];
}

const ENTITIES: Record<string, string> = { lt: '<', gt: '>', amp: '&', quot: '"' };

function textOfPre(html: string): string {
  return html
    .replace(/<\/?(?:pre|code)\b[^>]*>/g, '')
    .replace(/&(\w+);/g, (all, name: string) => ENTITIES[name] ?? all);
}
