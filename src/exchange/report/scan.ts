// Cuts a thread into posts, and each post into prose, commands, drawings of folders and blocks of code.
import { withoutByteOrderMark } from '../../base/index.ts';
import { readExactFence } from '../exact-fence.ts';
import { ImportError } from '../import-error.ts';
import { readQuestionFence } from '../question-fence.ts';
import { endOfText, endOfYaml, fileStartingAt, findLine, startsYaml } from './extent.ts';
import {
  authorIn,
  isAssignment,
  isBlank,
  isCommand,
  isFileName,
  isSentence,
  labelIn,
  markerIn,
  sectionIn,
  typedIn,
  type FileMarker,
} from './lines.ts';
import { splitAtFences } from './markdown.ts';
import { Post } from './post.ts';
import { trimBlankLines } from './shapes.ts';
import { Shell } from './shell/shell.ts';
import { isBranch, isListing, readTreeDrawing } from './tree-drawing.ts';

/** GitHub takes 65,536 characters in an issue. Anything far past that is better opened as files. */
const MOST_REPORT_CHARACTERS = 1_000_000;
const MOST_BLOCKS = 1000;

/** The opening post, then each comment. */
export function scanThread(text: string): [Post, ...Post[]] {
  if (text.length > MOST_REPORT_CHARACTERS) {
    throw new ImportError('This text is past the limit of 1,000,000 characters for a report. Import it as files.');
  }
  try {
    return new Scanner().scan(withoutByteOrderMark(text).replace(/\r\n?/g, '\n'));
  } catch (error) {
    // The parsers of Markdown and of scripts both recurse.
    throw error instanceof RangeError ? new ImportError('This text is nested too deeply to be read.') : error;
  }
}

const isYamlName = (path: string): boolean => /\.(?:y\w{2,3}|json)$|Kustomization$/.test(path);
const isIndented = (line: string): boolean => /^(?: {4}|\t)/.test(line);

class Scanner {
  readonly #spent = { steps: 0, characters: 0 };
  #post = new Post(new Shell(this.#spent));
  readonly #posts: [Post, ...Post[]] = [this.#post];
  #blocks = 0;
  /** If a report uses fences, text outside them counts as a file only when the signs are clear. */
  #hasFences = false;

  scan(report: string): [Post, ...Post[]] {
    const parts = splitAtFences(report);
    this.#hasFences = parts.length > 1;
    for (const { text, info, raw = '' } of parts) {
      const lines = text.replaceAll('\u00a0', ' ').split('\n');
      const [exact, wanted] = [readExactFence(info ?? '', raw), readQuestionFence(info ?? '', text)];
      if (exact?.kind === 'exact') this.#countBlock();
      if (exact) this.#post.addExact(exact);
      else if (wanted) this.#post.wanted.push(wanted);
      else if (info !== undefined) this.#fenced(lines, info);
      else for (let at = 0; at < lines.length;) at = isBlank(lines[at]) ? at + 1 : this.#loose(lines, at);
    }
    if (/^ *```(?![^]*```)/.test(parts.at(-1)?.raw ?? '')) this.#post.breakOff();
    for (const post of this.#posts) post.finish();
    return this.#posts;
  }

  #fenced(indented: string[], info = ''): void {
    const [lines, post] = [dedented(indented), this.#post];
    const hasCaption =
      /^\w+( [\w.]+)+:?$/.test(lines[0] ?? '') && !isCommand(lines[0]!) && isBlank(lines[1]) && startsYaml(lines, 2);
    const title = hasCaption ? lines.shift() : info.split(/[\s:="']+/).find(isFileName);
    if (title) post.addProse(title);
    const isScriptFile = labelIn(post.lastLine)?.endsWith('.sh') && !lines.some((line) => /kustomiz/.test(line));
    // Where prompts are shown, a line without one is output, whatever it looks like.
    const hasPrompts = !isScriptFile && lines.some(typedIn);
    const isScript = !isScriptFile && !hasPrompts && lines.some(isCommand);
    const isTyped = (line: string, mayAssign: boolean) =>
      hasPrompts ? typedIn(line) !== undefined : isScript && this.#isTyped(line, mayAssign);
    for (let at = 0; at < lines.length;) {
      const line = lines[at] ?? '';
      const isShown = post.shownFile !== undefined && (isScript || hasPrompts);
      if (isBlank(line) || (isScript && !isShown && line.startsWith('#') && !markerIn(line))) at++;
      else if (isTyped(line, !isShown)) at = post.addCommand(lines, at);
      else {
        const marker = fileStartingAt(lines, at);
        const start = marker ? at + 1 : at;
        const isVerbatim = marker ? marker.style !== 'comment' : isShown;
        at = findLine(lines, at + 1, (next, end) => {
          const style = fileStartingAt(lines, end)?.style;
          return isTyped(next, !isShown && !marker) || (style !== undefined && !(isVerbatim && style === 'comment'));
        });
        // In a script, a comment may name the file that the next command writes.
        const isRemark =
          (isScript || hasPrompts) && marker?.style === 'comment' && lines.slice(start, at).every(isBlank);
        if (!isRemark) this.#block(lines, start, at, marker);
      }
    }
    if (isScript || hasPrompts || lines.every(isBlank)) post.addProse('');
  }

  /** Reads one thing that is not in a fence, and returns the line after it. */
  #loose(lines: string[], at: number): number {
    const [line = '', post] = [lines[at], this.#post];
    if (isBranch(line) || (/^\s*[\w./-]+\s*$/.test(line) && isBranch(lines[at + 1]))) {
      const end = findLine(lines, at + 1, (next) => !isBranch(next) && !/^\s*[│|]\s*$/.test(next));
      return this.#block(lines, at, end);
    }
    if (isIndented(line) && !line.trimStart().startsWith('<') && (isBlank(lines[at - 1]) || labelIn(post.lastLine))) {
      const end = findLine(lines, at, (next) => !isBlank(next) && !isIndented(next));
      this.#fenced(lines.slice(at, end));
      return end;
    }
    const marker = markerIn(line);
    if (marker) return this.#markedFile(lines, at + 1, marker);

    const named = post.shownFile ?? (this.#hasFences ? undefined : announcedFile(post.lastLine, line));
    if (this.#isTyped(line, named === undefined)) return post.addCommand(lines, at);
    const isYaml = named === undefined ? startsYaml(lines, at) && !line.startsWith('##') : isYamlName(named);
    const end = isYaml ? endOfYaml(lines, at) : named === undefined ? at : endOfText(lines, at);
    if (end > at) return this.#block(lines, at, end);
    const author = authorIn(line);
    // A title above the first author's name belongs to the opening post.
    const isComment = author !== undefined && !(post.author === undefined && post.isOnlyProse);
    if (isComment) this.#posts.push((this.#post = new Post(new Shell(this.#spent))));
    if (author === undefined) post.addProse(line);
    else this.#post.author = author;
    return at + 1;
  }

  #markedFile(lines: string[], start: number, marker: FileMarker): number {
    const isComment = marker.style === 'comment';
    const next = isComment ? lines.length : findLine(lines, start, (line) => markerIn(line)?.style === marker.style);
    const end = next < lines.length ? next : (isYamlName(marker.path) ? endOfYaml : endOfText)(lines, start);
    // With a fence or a sentence next, the comment was a heading.
    const hasFile = !lines.slice(start, end).every(isBlank) && (!this.#hasFences || startsYaml(lines, start));
    if (hasFile || !isComment) return this.#block(lines, start, end, marker);
    this.#post.addProse(marker.path);
    return start;
  }

  /** Returns `end`. */
  #block(lines: string[], start: number, end: number, marker?: FileMarker): number {
    const [own, post] = [lines.slice(start, end), this.#post];
    const isNamed = marker ?? post.shownFile ?? labelIn(post.lastLine);
    const isBeforeFile = fileStartingAt(lines, end) && marker?.style !== 'txtar';
    const whole = trimBlankLines(`${own.join('\n')}\n`);
    const text = isBeforeFile ? trimBlankLines(whole.replace(/(^|\n)--- *\n$/, '$1')) : whole;
    this.#countBlock();
    if (!isNamed && (own.some(isBranch) || isListing(own))) post.addDrawing(readTreeDrawing(own));
    else if (text !== '' || marker) post.addBlock(text, marker);
    return end;
  }

  #countBlock(): void {
    if (++this.#blocks <= MOST_BLOCKS) return;
    throw new ImportError('This text is past the limit of 1,000 blocks for a report. Import it as files.');
  }

  /** An assignment such as `A=1` can also be a line of an env file. */
  #isTyped(line: string, mayAssign: boolean): boolean {
    const isCall = this.#post.shell.functions.has(line.split(' ', 1)[0] ?? '');
    return typedIn(line) !== undefined || isCommand(line) || isCall || (mayAssign && isAssignment(line));
  }
}

/** The file that a label, or a sentence that ends in a colon, says comes on the next line. */
function announcedFile(prose: string, next: string): string | undefined {
  if ((sectionIn(next) && !next.startsWith('[')) || labelIn(next)) return undefined;
  const label = labelIn(prose);
  if (label || !prose.trimEnd().endsWith(':') || isSentence(next) || startsYaml([next], 0)) return label;
  return prose.split(/[\s`*,:()]+/).findLast(isFileName);
}

function dedented(lines: string[]): string[] {
  const indent = lines.reduce((least, line) => (isBlank(line) ? least : Math.min(least, line.search(/\S/))), Infinity);
  return lines.map((line) => line.slice(indent));
}
