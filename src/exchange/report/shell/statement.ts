import { parse, type Statement } from 'unbash';
import { ImportError } from '../../import-error.ts';
import { typedIn } from '../lines.ts';

/** Each command that is never closed is parsed to the end of the report. */
export const MOST_PARSED = 20_000_000;

/** The command that starts on a line, with its heredocs and quoted lines, and the line after it. */
export function endOfStatement(
  lines: string[],
  start: number,
  budget: { characters: number },
): { text: string; end: number } {
  const typed = typedIn(lines[start] ?? '');
  const first = typed ?? lines[start] ?? '';
  const alone = { text: first, end: start + 1 };
  if (!/<<|['"({\\]|(?:&&|\|)\s*$|^(?:for|if) /.test(first)) return alone;
  // A shell prints a second prompt before each further line.
  const secondPrompt = typed !== undefined && /^(?:heredoc|quote|dquote)?>(?: |$)/.test(lines[start + 1] ?? '');

  const delimiter = /<<-? *['"\\]?(\w+)/.exec(first)?.[1];

  // Prose may follow, so the parser is given more lines only for as long as the command uses them all.
  for (let count = 16; ; count *= 4) {
    const rest = lines
      .slice(start + 1, start + count)
      .map((line) => (secondPrompt ? line.replace(/^\w*> ?/, '') : line))
      // Copying from a terminal leaves blanks at line ends, and after a delimiter they would keep its heredoc open.
      .map((line) => (line.trim() === delimiter ? line.trimEnd() : line));
    const source = `${[first, ...rest].join('\n')}\n`;
    budget.characters -= source.length;
    if (budget.characters < 0)
      throw new ImportError('The script in this text has too many unclosed quotes or brackets to be read.');
    const script = parse(source);
    let end = 0;
    for (const statement of script.commands) {
      if (end > 0 && source.slice(end, statement.pos).includes('\n')) break;
      end = Math.max(end, endOf(statement.command));
    }
    const used = source.slice(0, end).replace(/\n$/, '').split('\n').length;
    const isLast = start + count >= lines.length;
    const isBroken = script.errors?.some(({ pos }) => pos <= end) && !first.includes('<<');
    if (isLast && isBroken) return alone;
    if (isLast || (used < count && !isBroken)) {
      return { text: [first, ...rest].slice(0, used).join('\n'), end: start + used };
    }
  }
}

/** A heredoc's body lies past the end of its command. */
function endOf(node: Statement['command']): number {
  if (node.type === 'Pipeline' || node.type === 'AndOr') return Math.max(node.end, ...node.commands.map(endOf));
  if (node.type !== 'Command' && node.type !== 'Redirected') return node.end;
  const heredocs = node.redirects.filter((redirect) => redirect.type === 'HereDoc');
  return Math.max(node.end, ...heredocs.map(({ closing, body }) => (closing ?? body).end));
}
