import type { HereDoc, ParsedScript, Word, WordPart } from 'unbash';

/** Stands in an output for a part that cannot be known, such as what a build prints. */
export const UNKNOWN = '\uffff';

export interface ShellContext {
  variable(name: string): string | undefined;
  substitute(script: ParsedScript): string;
  /** Counts text against the limits. */
  spend(text: string): string;
}

/** What cannot be known, such as a variable from the reporter's environment, stays as it is written. */
export function expandWord(word: Word, scope: ShellContext): string {
  return word.parts ? expandParts(word.parts, scope) : word.value;
}

/** As an argument, where `{a,b}` makes two words. */
export function expandArgument(word: Word, scope: ShellContext): string[] {
  return (word.parts ?? []).reduce(
    (heads, part) => {
      const isList = part.type === 'BraceExpansion';
      const tails = isList ? part.text.slice(1, -1).split(',') : [expandParts([part], scope)];
      return heads.flatMap((head) => tails.map((tail) => scope.spend(head + tail)));
    },
    [word.parts ? '' : word.value],
  );
}

export function expandHeredoc({ body, delimiter, operator }: HereDoc, scope: ShellContext): string {
  const unescaped = () => body.text.replace(/\\([$`\\])|\\\n/g, '$1');
  const text = delimiter?.quoted ? body.text : body.parts ? expandParts(body.parts, scope) : unescaped();
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}

function expandParts(parts: readonly WordPart[], scope: ShellContext): string {
  return parts.map((part) => scope.spend(expandPart(part, scope) ?? part.text)).join('');
}

function expandPart(part: WordPart, scope: ShellContext): string | undefined {
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value;
    case 'DoubleQuoted':
      return expandParts(part.parts, scope);
    case 'SimpleExpansion':
      return scope.variable(part.text.slice(1));
    case 'CommandExpansion':
    case 'ProcessSubstitution': {
      const output = part.script && scope.substitute(part.script);
      return output?.includes(UNKNOWN) ? undefined : output?.trimEnd();
    }
    case 'ParameterExpansion': {
      const { operation, parameter, prefix } = part;
      const value = prefix ? undefined : scope.variable(parameter);
      if (operation?.type === 'Default' && /[-=]/.test(operation.operator)) {
        return value || expandWord(operation.operand, scope);
      }
      if (operation?.type === 'Remove' && operation.operand.text === '/*') return value?.replace(/\/[^/]*$/, '');
      return operation ? undefined : value;
    }
    default:
      return undefined;
  }
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\' };

export function echo(args: string[]): string {
  const [, flags = '', text = ''] = /^((?:-[neE]+(?: |$))*)([^]*)/.exec(args.join(' ')) ?? [];
  return (flags.includes('e') ? unescape(text) : text) + (flags.includes('n') ? '' : '\n');
}

export function printf(args: string[]): string {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  let text = '';
  let used = 0;
  const fill = (verb: string): string => {
    if (verb === '%%') return '%';
    const value = values[used++] ?? '';
    return verb === '%b' ? unescape(value) : value;
  };
  do text += unescape(format).replace(/%[%sdb]/g, fill);
  while (used > 0 && used < values.length);
  return text;
}

function unescape(text: string): string {
  return text.replace(/\\([0-7]{1,3}|.)/g, (whole, code: string) =>
    /^[0-7]/.test(code) ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? whole),
  );
}
