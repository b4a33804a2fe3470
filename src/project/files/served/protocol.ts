// What `serve` and its page send each other. Both come from the same package, so the shapes have no version.

export interface ServedFolder {
  readonly name: string;
  /** The same for each run that serves this folder under the same paths. */
  readonly id: string;
  /** The workspace. */
  readonly link: string;
  /** Whether the command has `--write`. */
  readonly canWrite: boolean;
  /** The folder of the workspace whose files can be saved, or put in a patch. Empty for all of it. */
  readonly writableFolder: string;
  /** The paths that lead through a symbolic link. */
  readonly linkedPaths: readonly string[];
  /** The folder on disk in which to run `git apply`, and the path from there to `writableFolder`. */
  readonly patchRoot: string;
  readonly patchPrefix: string;
}

export interface SaveRequest {
  readonly id: string;
  /** In base64. `from` is what the page believes is on disk. A missing side means that there is no such file. */
  readonly files: readonly { readonly path: string; readonly from?: string; readonly to?: string }[];
}
