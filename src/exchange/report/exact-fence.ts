// The fences of our own Markdown say in their info string, which GitHub does not show, what file they hold. Such a file
// is taken as it stands, whatever its name and however much its lines look like parts of a report.

export interface Fence {
  info: string;
  text: string;
}

const INFO = /^(yaml|text) file=([\w%./-]+)( no-final-newline)?$/;

/** `isCommented`: the path goes in a comment on the first line, as in kustomize's bug report form. */
export function writeExactFence(path: string, content: string, isCommented: boolean): Fence {
  const escaped = encodeURIComponent(path)
    .replaceAll('%2F', '/')
    .replace(/[!'()*~]/g, (character) => `%${character.charCodeAt(0).toString(16)}`);
  const isOpenEnded = !content.endsWith('\n');
  return {
    info: `${isCommented ? 'yaml' : 'text'} file=${escaped}${isOpenEnded ? ' no-final-newline' : ''}`,
    text: (isCommented ? `# ${path}\n` : '') + (isOpenEnded ? content : content.slice(0, -1)),
  };
}

/** `raw` has the fence's own lines too. The lexer's text does not tell how many blank lines end a block. */
export function readExactFence(info: string, raw: string): { path: string; text: string } | undefined {
  const [, language, escaped, isOpenEnded] = INFO.exec(info) ?? [];
  if (escaped === undefined) return undefined;
  const path = new URLSearchParams(`path=${escaped}`).get('path') ?? escaped;
  const text = raw.slice(raw.indexOf('\n') + 1).replace(/(?:^|\n) *`{3,}\s*$/, '');
  const content = isOpenEnded ? text : `${text}\n`;
  const comment = language === 'yaml' ? `# ${path}\n` : '';
  return { path, text: content.startsWith(comment) ? content.slice(comment.length) : content };
}
