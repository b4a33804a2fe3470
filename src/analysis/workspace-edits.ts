import type { FileContent } from '../base/index.ts';
import { fileAt, withDir, type Workspace } from '../model/index.ts';
import { asEditOfFile, editedText, inRendered, renderYaml, type TextEdit, type YamlFields } from '../yaml/index.ts';

/** One change to a workspace. */
export type Edit =
  | TextEdit
  /** Without content, the file is deleted. */
  | { readonly kind: 'file'; readonly path: string; readonly content: FileContent | undefined }
  | { readonly kind: 'move'; readonly from: string; readonly to: string }
  | {
      readonly kind: 'options';
      readonly options: Partial<Pick<Workspace, 'dir' | 'release' | 'loadRestrictor' | 'helm'>>;
    };

/** Makes all the edits at once: spans refer to the text as it was. Undefined if they clash or change nothing. */
export function applyEdits(workspace: Workspace, edits: readonly Edit[]): Workspace | undefined {
  // What a template printed is in no file.
  if (edits.some((edit) => edit.kind === 'text' && inRendered(edit.span))) return undefined;
  const files = new Map(Object.entries(workspace.files));
  const textEdits = edits.filter((edit) => edit.kind === 'text').map(asEditOfFile);
  for (const file of new Set(textEdits.map(({ span }) => span.source.file))) {
    const text = editedText(textEdits.filter(({ span }) => span.source.file === file));
    if (text === undefined || !files.has(file)) return undefined;
    files.set(file, text);
  }
  let edited = workspace;
  for (const edit of edits) {
    if (edit.kind === 'options') edited = { ...withDir(edited, edit.options.dir ?? edited.dir), ...edit.options };
    else if (edit.kind === 'file') {
      if (edit.content === undefined) files.delete(edit.path);
      else files.set(edit.path, edit.content);
    } else if (edit.kind === 'move') {
      const content = files.get(edit.from);
      if (content === undefined || files.has(edit.to)) return undefined;
      files.delete(edit.from);
      files.set(edit.to, content);
      if (edited.openFile === edit.from) edited = { ...edited, openFile: edit.to };
    }
  }
  return edits.length === 0 ? undefined : { ...edited, files: Object.fromEntries(files) };
}

/** `content` is the file's text, or the YAML document that it holds. */
export function addFile(path: string, content: FileContent | YamlFields): Edit[] {
  const isRaw = typeof content === 'string' || content instanceof Uint8Array;
  return [{ kind: 'file', path, content: isRaw ? content : `${renderYaml(content)}\n` }];
}

export function moveFile(from: string, to: string): Edit[] {
  return [{ kind: 'move', from, to }];
}

export function setOptions(options: Extract<Edit, { kind: 'options' }>['options']): Edit[] {
  return [{ kind: 'options', options }];
}

/** The edits that turn the files of one workspace into those of another. */
export function editsBetween(before: Workspace, after: Workspace): Edit[] {
  const paths = Object.keys({ ...before.files, ...after.files });
  return paths.flatMap((path) => {
    const content = fileAt(after, path);
    return content === fileAt(before, path) ? [] : { kind: 'file', path, content };
  });
}
