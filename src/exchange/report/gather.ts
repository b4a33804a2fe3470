// Reads the passages in order, and notes for each block what the text around it says.
import { baseName, isInOrBelow, joinPath, parentOf, workspacePath } from '../../engine/files/paths.ts';
import { ImportError } from '../import-error.ts';
import { labelIn, markerIn, sectionIn, undressed, type Section } from './lines.ts';
import type { Passage } from './scan.ts';
import { buildsInSentence, emptyFileIn, nameInSentence, roleIn } from './sentences.ts';
import { shapeOf, trimBlankLines, type Shape } from './shapes.ts';
import { START, type BuildCommand } from './shell/disk.ts';
import { Shell } from './shell/shell.ts';
import type { TreeDrawing } from './tree-drawing.ts';
import type { Mention } from './version.ts';

export interface Block {
  text: string;
  shape: Shape;
  /** The path that the report gives it. */
  name?: string;
  /** A `command` or an archive gives the true path. A `label` was typed by hand. A `sentence` may only mention it. */
  namedBy?: 'command' | 'label' | 'sentence';
  /** What the report presents it as, if not a file. `hoped` is weaker than `expected`, which has its own heading. */
  role?: 'expected' | 'hoped' | 'actual';
  /** The line of prose before it. */
  lead: string;
}

export interface Build extends BuildCommand {
  /** It fails, or stands under a heading such as "Actual output". */
  isAtIssue: boolean;
}

export interface Gathered {
  blocks: Block[];
  builds: Build[];
  drawings: TreeDrawing[];
  folders: string[];
  /** Everything that is no file, where a version or an error may be named. */
  mentions: Mention[];
  unreadCommands: string[];
  /** Whether the report is one of our own exports. */
  isExport: boolean;
}

/** Placing a block takes a look at all the others. */
const MOST_BLOCKS = 1000;

export function gather(passages: Passage[]): Gathered {
  const gatherer = new Gatherer();
  for (const passage of passages) gatherer.read(passage);
  return { ...gatherer.finish(), isExport: passages.some(({ kind }) => kind === 'exact') };
}

class Gatherer {
  readonly #shell = new Shell();
  readonly #blocks: Block[] = [];
  readonly #builds: Build[] = [];
  readonly #drawings: TreeDrawing[] = [];
  readonly #mentions: Mention[] = [];
  #section: Section = 'other';
  /** The lines of prose since the last block or heading. */
  #prose: string[] = [];
  /** The command whose output comes next. */
  #command: { text: string; build?: Build; shown: string[] } | undefined;

  read(passage: Passage): void {
    const command = this.#command;
    this.#command = undefined;
    if (passage.kind === 'prose') {
      if (command?.build && /^error/i.test(passage.text)) command.build.isAtIssue = true;
      this.#mention(passage.text, true, command?.text);
      this.#readProse(passage.text);
      return;
    }
    if (passage.kind === 'command') this.#readCommand(passage.text);
    else if (passage.kind === 'tree') this.#drawings.push(passage.drawing);
    else if (passage.kind === 'exact') this.#add(passage.text, joinPath(START, passage.path), 'command');
    else if (passage.kind === 'output') {
      this.#mention(passage.text, false);
      this.#add(passage.text).role = passage.role;
    } else if (passage.marker) {
      const { style, path } = passage.marker;
      if (style === 'comment') this.#add(passage.text, labelled(fullerOf(path, this.#prose.at(-1))), 'label');
      else this.#add(passage.text, this.#shell.disk.resolve(path.replaceAll('\\', '/')), 'command');
    } else if (passage.isOutput && command) this.#readOutput(passage.text, command);
    else this.#readBlock(passage.text);
    // What is said before a command is said of its output.
    if (passage.kind !== 'command') this.#prose = [];
  }

  finish(): Omit<Gathered, 'isExport'> {
    const { files, compared, folders, unread, unknown } = this.#shell.disk;
    const written = [...files].map(([name, raw]): Block => {
      const text = trimBlankLines(raw);
      const role = compared.has(name) ? 'expected' : undefined;
      return { text, shape: shapeOf(text), name, namedBy: 'command', role, lead: '' };
    });
    const isOutput = ({ name = '' }: Block) => unknown.has(name) && !files.has(name);
    const blocks = [
      ...written,
      ...this.#blocks.map((block) => (isOutput(block) ? { ...block, role: 'actual' as const } : block)),
    ];
    const root = rootOf(blocks.flatMap(({ name, role }) => (name === undefined || role ? [] : name)));
    const relative = (path: string) =>
      isInOrBelow(path, root) ? workspacePath(joinPath('/', path.slice(root.length))) : baseName(path);
    return {
      blocks: blocks.map((block) => (block.name === undefined ? block : { ...block, name: relative(block.name) })),
      builds: this.#builds.map((build) => ({ ...build, dir: relative(build.dir) })),
      folders: [...folders].map(relative),
      drawings: this.#drawings,
      mentions: this.#mentions,
      unreadCommands: [...unread],
    };
  }

  #readProse(line: string): void {
    const section = sectionIn(line);
    if (section || line === '') this.#prose = [];
    this.#section = section ?? this.#section;
    if (line !== '') this.#prose.push(line);
    for (const build of buildsInSentence(line)) this.#addBuild({ ...build, dir: joinPath(START, build.dir) });
    const name = emptyFileIn(line);
    if (name) {
      this.#add('', labelled(name), 'sentence');
      this.#prose = [];
    }
  }

  #readCommand(text: string): void {
    const { disk } = this.#shell;
    const before = disk.builds.length;
    disk.shown = [];
    this.#shell.read(text);
    const build = disk.builds
      .slice(before)
      .map((each) => this.#addBuild(each))
      .at(-1);
    this.#command = { text, build, shown: disk.shown };
  }

  #addBuild(command: BuildCommand): Build {
    const build = { ...command, isAtIssue: this.#section === 'actual' };
    this.#builds.push(build);
    return build;
  }

  #readOutput(text: string, { text: command, build, shown }: { text: string; build?: Build; shown: string[] }): void {
    const [path] = shown;
    if (path !== undefined && shown.length === 1 && !/[*?]/.test(path) && !text.startsWith('cat: ')) {
      const [first = ''] = text.split('\n', 1);
      const namesItself = baseName(markerIn(first)?.path ?? '') === baseName(path);
      if (this.#shell.disk.files.has(path)) return;
      this.#add(namesItself ? trimBlankLines(text.slice(first.length)) : text, path, 'command');
      return;
    }
    this.#mention(text, false, command);
    if (!build && shown.length === 0) return;
    const block = this.#add(text);
    if (build && block.shape === 'message') build.isAtIssue = true;
    if (build && block.role !== 'expected') block.role = block.role === 'hoped' ? 'hoped' : 'actual';
  }

  #readBlock(text: string): void {
    const last = this.#prose.at(-1) ?? '';
    const label = labelIn(last);
    const mentioned = label ?? nameInSentence(last, text);
    // A heading may name the file, with a remark under it. A sentence may be broken over two lines.
    const earlier = this.#prose.slice(-3, -1).map(labelIn).findLast(Boolean);
    const wrapped = /[.:?!]\s*$/.test(this.#prose.at(-2) ?? '.')
      ? undefined
      : nameInSentence(this.#prose.at(-2) ?? '', text);
    const name = label ?? earlier ?? mentioned ?? wrapped;
    if (name === undefined) {
      this.#mention(text, false);
      this.#add(text);
    } else this.#add(text, labelled(name), (label ?? earlier) ? 'label' : 'sentence');
  }

  #add(text: string, name?: string, namedBy?: Block['namedBy']): Block {
    const lead = undressed(this.#prose.at(-1) ?? '');
    const section = this.#section === 'version' || this.#section === 'other' ? undefined : this.#section;
    const said = namedBy === 'label' || namedBy === 'command' ? undefined : roleIn(lead);
    const isContrast = said === 'actual' && /\b(?:but|instead|actual(?:ly)?|however)\b/i.test(lead);
    const role = section === 'expected' && !isContrast ? section : (said ?? section);
    const block = { text, shape: shapeOf(text), name, namedBy, role, lead };
    if (this.#blocks.push(block) > MOST_BLOCKS) {
      throw new ImportError('This text has more than the limit of 1,000 blocks for a report. Import it as files.');
    }
    return block;
  }

  #mention(text: string, isProse: boolean, command = ''): void {
    const isAboutVersion = this.#section === 'version' || /(?:kustomize|kubectl)\S* version/.test(command);
    this.#mentions.push({ text, isProse, isAboutVersion });
  }
}

/** A label over a block may give the folder that the comment inside it leaves out. */
function fullerOf(path: string, lead = ''): string {
  const label = labelIn(lead);
  return label?.endsWith(`/${path}`) ? label : path;
}

function labelled(path: string): string {
  return joinPath(START, path.replaceAll('\\', '/').replace(/^~/, ''));
}

/** Where the report starts, or the nearest folder that holds every path. */
function rootOf(paths: string[]): string {
  const isElsewhere = paths.length > 0 && !paths.some((path) => path.startsWith('/~/project/'));
  let root = isElsewhere ? parentOf(paths[0] ?? '/') : START;
  while (!paths.every((path) => isInOrBelow(path, root))) root = parentOf(root);
  return root;
}
