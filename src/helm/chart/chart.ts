import type { FileContent } from '../../base/index.ts';
import type { Source, Span } from '../../yaml/index.ts';

/** A file is read only when something needs it. */
export interface ChartFile {
  /** The path from the chart's folder. */
  readonly name: string;
  readonly content: () => FileContent;
  readonly source: () => Source;
}

export interface Chart {
  readonly metadata: Metadata;
  readonly values: Source | undefined;
  readonly schema: Source | undefined;
  readonly templates: readonly ChartFile[];
  /** What `.Files` holds. */
  readonly files: readonly ChartFile[];
  readonly subcharts: readonly Chart[];
}

/** The fields of `Chart.yaml`, with Go's zero values for those that it lacks. */
export interface Metadata {
  readonly name: string;
  readonly home: string;
  readonly sources: readonly string[];
  readonly version: string;
  readonly description: string;
  readonly keywords: readonly string[];
  readonly maintainers: readonly { readonly name: string; readonly email: string; readonly url: string }[];
  readonly icon: string;
  readonly apiVersion: string;
  readonly condition: string;
  readonly tags: string;
  readonly appVersion: string;
  readonly deprecated: boolean;
  readonly annotations: ReadonlyMap<string, string>;
  readonly kubeVersion: string;
  readonly dependencies: readonly Dependency[];
  /** Whether it has that field, even an empty one. If not, Helm looks at no condition in any chart below. */
  readonly listsDependencies: boolean;
  readonly type: string;
  readonly spanOf: (field: string) => Span | undefined;
}

export interface Dependency {
  readonly name: string;
  readonly version: string;
  readonly repository: string;
  readonly condition: string;
  readonly tags: readonly string[];
  readonly imports: readonly { readonly child: string; readonly parent: string }[];
  readonly alias: string;
  readonly spanOf: (field: string) => Span | undefined;
}
