import { parse, type Statement } from 'unbash';
import { typedIn } from '../lines.ts';
import type { ShellContext } from './words.ts';

/** The command that starts on a line, with its heredocs and quoted lines, and the line after it. */
export function statementsAt(lines: string[], start: number, shell: ShellContext): [readonly Statement[], number] {
  const typed = typedIn(lines[start] ?? '');
  const first = typed ?? lines[start] ?? '';
  // A shell prints a second prompt before each further line.
  const hasSecondPrompt = typed !== undefined && /^(?:heredoc|quote|dquote)?>(?: |$)/.test(lines[start + 1] ?? '');
  const delimiter = /<<-? *['"\\]?(\w+)/.exec(first)?.[1];

  // Prose may follow, so the parser is given more lines only for as long as the command uses them all.
  for (let count = 4; ; count *= 4) {
    const rest = lines
      .slice(start + 1, start + count)
      .map((line) => (hasSecondPrompt ? line.replace(/^\w*> ?/, '') : line))
      // Copying from a terminal leaves blanks at line ends, and after a delimiter they would keep its heredoc open.
      .map((line) => (line.trim() === delimiter ? line.trimEnd() : line));
    const source = shell.spend(`${[first, ...rest].join('\n')}\n`);
    const { commands, errors } = parse(source);
    let end = 0;
    for (const { pos, command } of commands) {
      if (source.slice(end, pos).includes('\n')) break;
      end = Math.max(end, endOf(command));
    }
    const used = source.slice(0, end).replace(/\n$/, '').split('\n').length;
    const isLast = start + count >= lines.length;
    // An unclosed `if` or `{` takes in all further lines, and its error is at the very end.
    const isFinal = commands.every(({ pos }) => pos <= end);
    const isBroken = !delimiter && errors?.some(({ pos }) => pos <= end || (isFinal && pos === source.length));
    if (isLast && isBroken) return [parse(first).commands, start + 1];
    if (isLast || (used < count && !isBroken)) return [commands.filter(({ pos }) => pos < end), start + used];
  }
}

/** A heredoc's body lies past the end of its command. */
function endOf(node: Statement['command']): number {
  if (node.type === 'Pipeline' || node.type === 'AndOr') return Math.max(node.end, ...node.commands.map(endOf));
  if (node.type !== 'Command' && node.type !== 'Redirected') return node.end;
  const heredocs = node.redirects.filter((redirect) => redirect.type === 'HereDoc');
  return Math.max(node.end, ...heredocs.map(({ closing, body }) => (closing ?? body).end));
}
