import { RE2JS, RE2JSSyntaxException } from 're2js';

export type Pattern = { ok: true; test(subject: string): boolean } | { ok: false; reason: string };

/** Go's `regexp.Compile` and `MatchString`: the match may be anywhere in the subject. */
export function compilePattern(text: string): Pattern {
  if (isLiteral(text)) return { ok: true, test: (subject) => subject.includes(text) };
  const whole = /^\^\(\?:(.*)\)\$$/s.exec(text)?.[1];
  if (whole !== undefined && isLiteral(whole)) return { ok: true, test: (subject) => subject === whole };
  const regex = compileRegexp(text);
  return typeof regex === 'string'
    ? { ok: false, reason: regex }
    : { ok: true, test: (subject) => regex.test(subject) };
}

/** The compiled pattern, or Go's words for what is wrong with it. */
export function compileRegexp(text: string): RE2JS | string {
  try {
    return compile(text);
  } catch (thrown) {
    if (!(thrown instanceof RE2JSSyntaxException)) throw thrown;
    return `error parsing regexp: ${thrown.error}: \`${partAtFault(thrown, text)}\``;
  }
}

/** Whether a pattern matches only its own text. A dot is special, so "example.com" is not literal. */
export function isLiteral(text: string): boolean {
  return !/[\\.+*?()|[\]{}^$]/.test(text);
}

function compile(text: string): RE2JS {
  try {
    return RE2JS.compile(text);
  } catch (thrown) {
    // Go lets two groups share a name, and re2js does not. The first keeps only its number.
    if (!(thrown instanceof RE2JSSyntaxException) || thrown.error !== 'duplicate capture group name') throw thrown;
    return compile(text.replace(new RegExp(`\\(\\?P?<${thrown.input}>`), '('));
  }
}

/** Where re2js quotes nothing, Go quotes the whole pattern, or nothing between backticks for a trailing backslash. */
function partAtFault({ error, input }: RE2JSSyntaxException, text: string): string {
  return input ?? (error.startsWith('trailing backslash') ? '' : text);
}
