// Collects what one post of a thread shows, and notes for each block what the text around it says.
import { baseName, isInOrBelow, joinPath, parentOf, workspacePath } from '../../go/index.ts';
import type { Wanted } from '../../model/index.ts';
import type { ExactBlock } from '../exact-fence.ts';
import { ImportError } from '../import-error.ts';
import { labelIn, markerIn, sectionIn, withoutMarkup, type BlockRole, type FileMarker } from './lines.ts';
import { buildsInSentence, emptyFileIn, namesInSentence, roleIn, roleOfName } from './sentences.ts';
import { continuesKustomization, shapeOf, splitAtKustomization, trimBlankLines, type BlockShape } from './shapes.ts';
import { START_FOLDER, type BuildCommand } from './shell/disk.ts';
import type { Shell } from './shell/shell.ts';
import type { TreeDrawing } from './tree-drawing.ts';
import type { Mention } from './version.ts';

export interface ReportBlock {
  text: string;
  shape: BlockShape;
  /** The path that the report gives it. */
  name?: string;
  /** A `command` or an archive gives the true path. A `label` was typed by hand. A `sentence` may only mention it. */
  namedBy?: 'command' | 'label' | 'sentence';
  role?: BlockRole;
  /** The line of prose before it. If that line is only its name, the two lines. */
  lead: string;
}

/** Such a block is compared with every missing file, in every reading. */
const MOST_UNNAMED_BLOCKS = 100;

/** Its paths are absolute until `finish` makes them relative to the root of the report. */
export class Post {
  /** Empty if the thread does not say who wrote a comment. */
  author: string | undefined;
  readonly shell: Shell;
  readonly blocks: ReportBlock[] = [];
  readonly builds: BuildCommand[] = [];
  /** All text that is not a file. It may name a version or quote an error. */
  readonly mentions: Mention[] = [];
  /** The questions in a report that the playground wrote. */
  readonly wanted: Wanted[] = [];
  /** The paths in its drawings of the folder tree. */
  drawnPaths: string[] = [];
  folders: string[] = [];
  /** Whether the playground wrote it, with Export. */
  isExport = false;
  isOnlyProse = true;
  readonly #drawings: TreeDrawing[] = [];
  #section: ReturnType<typeof sectionIn>;
  /** The lines of prose since the last block or heading. */
  #prose: string[] = [];
  /** Set while the last thing that was added is a command. */
  #command: { line: string; isBuild: boolean; shown: string[] } | undefined;

  constructor(shell: Shell) {
    this.shell = shell;
  }

  /** The line of prose that was added last. Empty if something came after it. */
  get lastLine(): string {
    return this.#command ? '' : (this.#prose.at(-1) ?? '');
  }

  /** The file that the command which was added last prints, as `cat` does. */
  get shownFile(): string | undefined {
    return this.#command?.shown.at(-1);
  }

  /** An empty line ends what was said so far. */
  addProse(line: string): void {
    this.#mention(line, true);
    this.#command = undefined;
    if (sectionIn(line) || line === '') this.#prose = [];
    this.#section = sectionIn(line) ?? this.#section;
    if (line !== '') this.#prose.push(line);
    for (const build of buildsInSentence(line)) this.builds.push({ ...build, dir: joinPath(START_FOLDER, build.dir) });
    const name = emptyFileIn(line);
    if (!name) return;
    this.#add('', labelled(name), 'sentence');
    this.#prose = [];
  }

  /** Returns the line after the command. What was said before a command is said of its output. */
  addCommand(lines: string[], at: number): number {
    const { end, builds, shown } = this.shell.read(lines, at);
    this.builds.push(...builds);
    this.#command = { line: lines[at] ?? '', isBuild: builds.length > 0, shown };
    this.isOnlyProse = false;
    return end;
  }

  addDrawing(drawing: TreeDrawing): void {
    this.#drawings.push(drawing);
    this.#endBlock();
  }

  addExact(block: ExactBlock): void {
    this.isExport ||= block.kind === 'exact';
    if (block.kind === 'exact') this.#add(block.text, joinPath(START_FOLDER, block.path), 'command');
    else this.#add(this.#mention(block.text)).role = block.role;
    this.#endBlock();
  }

  addBlock(text: string, marker: FileMarker | undefined): void {
    // A heading may name the file, with a remark under it.
    const label = this.#prose.slice(-3).map(labelIn).findLast(Boolean);
    const [last, documents] = [this.blocks.at(-1), splitAtKustomization(text)];
    if (marker?.style === 'comment') this.#add(text, labelled(marker.path), 'label');
    else if (marker) this.#add(text, this.shell.disk.resolve(marker.path.replaceAll('\\', '/')), 'command');
    else if (this.#command) this.#addOutput(text, this.#command.isBuild, this.#command.shown);
    else if (label) this.#add(text, labelled(label), 'label');
    else if (this.lastLine === '' && last && continuesKustomization(last.text, text)) last.text += text;
    else if (documents.length > 1) for (const part of documents) this.#add(part);
    else {
      const [name, ...others] = namesInSentence(this.lastLine, text).map(labelled);
      for (const each of [name, ...others]) this.#add(text, each, 'sentence');
      if (!name && shapeOf(text) === 'other') this.#mention(text);
    }
    if (!marker && !this.#command && shapeOf(text) === 'message') this.#mention(text);
    this.#endBlock();
  }

  /** The text ends inside a fence. An output there may stop before the fault, which only an expected one can tell. */
  breakOff(): void {
    const last = this.blocks.at(-1);
    if (!last?.role) return;
    last.text = last.text.replace(/.+\n$/, '...\n');
    if (last.role === 'actual' && !this.blocks.some(({ role }) => role === 'expected')) this.blocks.pop();
  }

  finish(): void {
    const { blocks, builds, shell } = this;
    if (blocks.filter(({ name }) => name === undefined).length > MOST_UNNAMED_BLOCKS) {
      throw new ImportError('A post here is past the limit of 100 blocks without a file name. Import it as files.');
    }
    for (const [name, raw] of [...shell.disk.files].toReversed()) {
      blocks.unshift({ text: trimBlankLines(raw), shape: shapeOf(raw), name, namedBy: 'command', lead: '' });
    }
    for (const block of blocks) block.role = shell.disk.roles.get(block.name ?? '') ?? block.role ?? roleOfName(block);
    const root = rootOf(blocks.flatMap(({ name, role }) => (name === undefined || role ? [] : name)));
    const relative = (path: string) =>
      isInOrBelow(path, root) ? workspacePath(joinPath('/', path.slice(root.length))) : baseName(path);
    for (const block of blocks) block.name &&= relative(block.name);
    for (const build of builds) build.dir = relative(build.dir);
    this.folders = [...shell.disk.folders].map(relative);
    // The folder at the top of a drawing is the root, unless other paths start with it.
    const given = [...blocks.map(({ name }) => name ?? ''), ...builds.map(({ dir }) => `${dir}/`)];
    this.drawnPaths = this.#drawings.flatMap(({ top, paths }) =>
      paths.map((path) => joinPath(given.some((each) => each.startsWith(`${top}/`)) ? top : '.', path)),
    );
  }

  #addOutput(text: string, isBuild: boolean, [path, ...others]: string[]): void {
    if (path === undefined || others.length > 0 || /[*?]/.test(path) || text.startsWith('cat: ')) {
      this.#mention(text);
      if (isBuild || path !== undefined) this.#add(text).role ??= isBuild ? 'actual' : undefined;
    } else if (!this.shell.disk.files.has(path)) {
      const [first = ''] = text.split('\n', 1);
      const namesItself = baseName(markerIn(first)?.path ?? '') === baseName(path);
      this.#add(namesItself ? trimBlankLines(text.slice(first.length)) : text, path, 'command');
    }
  }

  #add(text: string, name?: string, namedBy?: ReportBlock['namedBy']): ReportBlock {
    const leadLines = this.#prose.slice(labelIn(this.#prose.at(-1) ?? '') ? -2 : -1);
    const lead = leadLines.map(withoutMarkup).join(' ');
    const ofSection = this.#section === 'version' || this.#section === 'other' ? undefined : this.#section;
    const said = namedBy === 'label' || namedBy === 'command' ? undefined : roleIn(lead);
    const role = ofSection === 'expected' && !/\b(?:but|instead|actual)/i.test(lead) ? ofSection : (said ?? ofSection);
    // A line of dots stands for what was left out. YAML would take it for the end of the document.
    const kept = namedBy === 'command' || role ? text : text.replace(/^\.{3}\n(?=[\w ]|- )/gm, '');
    const block = { text: kept, shape: shapeOf(text), name, namedBy, role, lead };
    this.blocks.push(block);
    return block;
  }

  #endBlock(): void {
    this.#prose = [];
    this.#command = undefined;
    this.isOnlyProse = false;
  }

  #mention(text: string, isProse = false): string {
    const isAsked = /(?:kustomize|kubectl)\S* version/.test(this.#command?.line ?? '');
    this.mentions.push({ text, isProse, isAboutVersion: isAsked || this.#section === 'version' });
    return text;
  }
}

const labelled = (path: string): string => joinPath(START_FOLDER, path.replaceAll('\\', '/').replace(/^~/, ''));

/** Where the report starts, or the nearest folder that holds every path. */
function rootOf(paths: string[]): string {
  const isElsewhere = paths.length > 0 && !paths.some((path) => path.startsWith('/~/project/'));
  let root = isElsewhere ? parentOf(paths[0] ?? '/') : START_FOLDER;
  while (!paths.every((path) => isInOrBelow(path, root))) root = parentOf(root);
  return root;
}
