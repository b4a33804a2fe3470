// What a diff gives back. All of it is plain data: a Worker posts it, and `--format json` prints it.
import type { Cause, ComparedValue } from '../../../analysis/index.ts';
import type { Place } from '../../../base/index.ts';
import type { FluxReference } from '../../../model/index.ts';

/** What a change does to the builds of a repository. Each entry stands once, with the names of its `builds`. */
export interface RepositoryDiff {
  /** The version of this format. */
  version: 1;
  /** How many builds the repository has, on either side. */
  buildCount: number;
  /** Those that read a changed file. No other was built. */
  builds: ComparedBuild[];
  failures: BuildFailure[];
  removed: WholeResources[];
  /** Only those that a cluster would not have made before the change. */
  refusals: NewRefusal[];
  changed: ChangedResources[];
  added: WholeResources[];
  restarts: Restart[];
  notes: DiffNote[];
}

export interface ComparedBuild {
  /** The folder, or `FILE:NAME` for a Flux Kustomization. */
  name: string;
  dir: string;
  flux?: FluxReference;
  status: BuildStatus;
}

export type BuildStatus =
  'unchanged' | 'changed' | 'added' | 'removed' | 'begins-to-fail' | 'still-fails' | 'passes-again';

export interface InBuilds {
  builds: string[];
}

export interface BuildFailure extends InBuilds {
  /** False if the build failed before the change too. */
  isNew: boolean;
  message: string;
  place?: Place | undefined;
}

/** A resource is named as in `Deployment prod/web`. If its builds name it differently, it is named as its file does. */
export interface WholeResources extends InBuilds {
  resources: string[];
  /** They are still in the output, with another name or namespace. */
  isRenamed?: boolean;
  cause?: Cause | undefined;
}

export interface NewRefusal extends InBuilds {
  code: string;
  /** It names the resources as the first of the builds does. Backticks mark the user's own names. */
  title: string;
  details: string[];
  place?: Place | undefined;
}

export interface ChangedResources extends InBuilds {
  resources: string[];
  fields: ChangedField[];
}

export interface ChangedField {
  path: string;
  /** Undefined on a side that lacks the field. */
  before?: ChangedValue | undefined;
  after?: ChangedValue | undefined;
  cause?: Cause | undefined;
}

export interface ChangedValue extends Omit<ComparedValue, 'place'> {
  /** The Flux variables in it that only the cluster can supply. The text shows them empty, or as they are written. */
  unknownVariables?: string[];
}

export interface Restart extends InBuilds {
  resources: string[];
  /** The ConfigMaps and Secrets whose new name hash is a reason. */
  rehashed: string[];
}

export interface DiffNote extends InBuilds {
  /** Backticks mark the user's own names. */
  text: string;
}
