import { isSameContent, type FileContent } from '../base/index.ts';
import { pathIn } from '../go/index.ts';
import type { HelmVersion } from './helm.ts';
import type { AbsentField, Question } from './questions.ts';

/** The files and options of one build, and whatever else travels with them in a link or a draft. */
export interface Workspace {
  /** Paths are relative to the root, which is "/" in messages. */
  files: Record<string, FileContent>;
  /** Empty folders: kustomize tells these from missing ones. */
  folders?: string[];
  /** The folder to build; "." is the root. */
  dir: string;
  /** A recorded or an inferred release. Default: the newest. With an unknown one, `build` fails. */
  release?: string;
  /** Default: `rootOnly`. */
  loadRestrictor?: LoadRestrictor;
  /** As `--enable-helm`, with that version of Helm. Default: Helm is off. */
  helm?: HelmVersion;
  /** Builds `dir` as this Flux Kustomization does. Default: as kustomize does. */
  flux?: FluxReference | undefined;
  /** The file shown in the editor. */
  openFile?: string;
  /** Where in `files` the remote bases, files and charts that were fetched are kept. */
  remotes?: Remote[];
  /** The YAML that a reporter wants the build to give. */
  expectedOutput?: string;
  /** Whether `expectedOutput` names only the parts that matter, in their order. Default: it is the whole output. */
  expectedPartial?: boolean;
  /** What must not be in the output. */
  expectedAbsent?: AbsentField[];
  /** What was asked in the page, oldest first. */
  questions?: Question[];
  /** Markdown for whoever opens the workspace, such as the task of an exercise. */
  note?: string;
  /** What the reporter says happened, for a workspace that was read from a report. */
  report?: Report;
  /** Set in the link of a course. `files` are then those of the course, and not of a build. */
  isCourse?: boolean;
  /** For a learner's attempt: the files of a course that has only that lesson. */
  attemptAt?: Record<string, FileContent>;
  /** For a link that was edited and shared again: what the sender changed. */
  edited?: SentEdits;
}

/** The first Flux Kustomization of this name in this file. */
export interface FluxReference {
  file: string;
  name: string;
}

/** `FILE:NAME`, as `--flux` takes it. */
export function formatFluxReference({ file, name }: FluxReference): string {
  return `${file}:${name}`;
}

export interface SentEdits {
  /** Each changed file as it was before, or null for a new one. */
  before: Record<string, FileContent | null>;
  /** Each removed line in `before` is `…`, and deleted files are only counted. */
  hidesRemoved?: boolean;
  deletedFiles?: number;
  /** The other fields of the workspace that were changed, such as `release`. */
  fields?: string[];
}

export interface Report {
  /** The error that the report quotes. */
  error?: string;
  /** The output that the report quotes, whole or in part. */
  output?: string;
  /**
   * Beside an `output`: the whole output that the report wants, or "" if it gives none. The workspace's `expectedOutput`
   * starts as the same text, but the user can change that one.
   */
  expectedOutput?: string;
  /** The versions that it names, such as "kustomize 5.3.0". `works` marks one that it says has no problem. */
  versions?: { name: string; works?: boolean }[];
  /** The files that its kustomizations name and that it does not show. */
  missingFiles?: string[];
  /** Its commands that change files and were not carried out, such as `kustomize edit`. */
  skippedCommands?: string[];
}

export interface Remote {
  /** As a kustomization writes it. For a chart, its `repo` and its `name` with a slash between them. */
  url: string;
  /** The file, the folder of a chart, or for a base the folder that stands for the root of its repository. */
  path: string;
  /** The commit it was fetched at, where known. */
  commit?: string;
  /** Set for a chart. `version` is what the kustomization asked for: a version, a range, or nothing. */
  chart?: { version: string };
}

export type LoadRestrictor = 'rootOnly' | 'none';

/** Safe for names such as `constructor`, which every object seems to have. */
export function fileAt({ files }: Pick<Workspace, 'files'>, path: string): FileContent | undefined {
  return Object.hasOwn(files, path) ? files[path] : undefined;
}

/** The files below a folder, with paths that start there. */
export function filesIn(files: Workspace['files'], folder: string): Workspace['files'] {
  const prefix = folder === '.' ? '' : `${folder}/`;
  const inside = Object.entries(files).filter(([path]) => path.startsWith(prefix));
  return Object.fromEntries(inside.map(([path, content]) => [path.slice(prefix.length), content]));
}

/** The files that were added, removed or edited. */
export function changedPaths(before: Pick<Workspace, 'files'>, after: Pick<Workspace, 'files'>): string[] {
  const paths = Object.keys({ ...before.files, ...after.files });
  return paths.filter((path) => !isSameContent(fileAt(before, path), fileAt(after, path)));
}

/** For building another folder of the same files. A Flux Kustomization is only for its own. */
export function withDir<Own extends Pick<Workspace, 'dir' | 'flux'>>(workspace: Own, dir: string): Own {
  if (!workspace.flux || pathIn(dir) === pathIn(workspace.dir)) return { ...workspace, dir };
  const { flux: _, ...rest } = workspace;
  return { ...rest, dir } as Own;
}

/** What only the page that holds a workspace needs. They may hold files that the user no longer sees, so no copy has them. */
const LOCAL_FIELDS = ['isFromLink', 'lessonDraft', 'attemptAt', 'edited', 'isCourse'];

export function withoutLocalFields<Own extends Workspace>(workspace: Own): Own {
  return Object.fromEntries(Object.entries(workspace).filter(([name]) => !LOCAL_FIELDS.includes(name))) as Own;
}
