// What the renderer takes and gives. Other layers can import these types without loading the renderer.
import type { FileContent } from '../base/index.ts';
import type { Node, Source, Span } from '../yaml/index.ts';

export type HelmVersion = '4.2.0' | '3.19.0';

/** `helm template`. It never throws on the user's files. */
export type RenderChart = (request: ChartRequest, host: HelmHost) => ChartResult;

/** All that can differ between two runs on the same files. */
export interface HelmHost {
  readonly randomBytes: (count: number) => Uint8Array;
  /** Milliseconds since 1970. The time zone is always UTC. */
  readonly now: () => number;
}

/** A path is the request's `chart`, followed by `/` and names that `list` gave. */
export interface ChartFiles {
  /** The names in a folder, in any order. Undefined for a file, and for a path that does not exist. */
  list(path: string): readonly string[] | undefined;
  /** Undefined for a folder, and for a path that does not exist. */
  content(path: string): FileContent | undefined;
  /** A file that exists, as text. What is parsed from it is kept for as long as the same object comes back. */
  source(path: string): Source;
}

export interface ChartRequest {
  readonly version: HelmVersion;
  readonly files: ChartFiles;
  /** The chart's folder, or its `.tgz` file. */
  readonly chart: string;
  /** One for each `-f`. Later ones win. */
  readonly values: readonly ValuesInput[];
  /** Default: the result of `nameTemplate`, or else `release-name`. */
  readonly releaseName?: string | undefined;
  readonly nameTemplate?: string | undefined;
  /** Default: `default`. */
  readonly namespace?: string | undefined;
  readonly kubeVersion?: string | undefined;
  readonly apiVersions?: readonly string[] | undefined;
  readonly includeCrds?: boolean | undefined;
  readonly skipTests?: boolean | undefined;
  /** `--no-hooks`. */
  readonly skipHooks?: boolean | undefined;
}

export type ValuesInput =
  | { readonly source: Source }
  | {
      /** Read as Helm reads a file that holds it: a plain `yes` is true, unless its tag is `!!str` and it has quotes. */
      readonly node: Node;
      /** The trees that the caller merged to make `node`, strongest first. What lost there is listed as overridden. */
      readonly mergedFrom?: readonly Node[] | undefined;
    };

export type ChartResult = RenderedChart | FailedChart;

export interface RenderedChart {
  readonly ok: true;
  /** What Helm prints, with each `---` and `# Source:` line. */
  readonly text: string;
  /** Whether the host was asked for randomness or the time. If not, the same request always gives the same text. */
  readonly usesHost: boolean;
  /** The first call runs the templates again, recording as it goes, with the same random bytes and times. */
  trace(): ChartTrace;
}

export interface FailedChart {
  readonly ok: false;
  readonly error: HelmError;
}

/** Keys and list positions from the top of the release's values. A subchart's values start with its name or alias. */
export type ValuePath = readonly (string | number)[];

/** One place where a value is written. */
export interface ValueSupply {
  /** `chart`: the `values.yaml` of the chart that reads it. `parent`: that of a chart above. `user`: any other input. */
  readonly from: 'chart' | 'parent' | 'user';
  /** Where it stands in the release's values as written. A global or an imported value is also read at other paths. */
  readonly path: ValuePath;
  /** Absent for a list item, and for a node that has no span. */
  readonly keySpan: Span | undefined;
  readonly span: Span | undefined;
}

/** A value, as the templates were given it. */
export interface ChartValue {
  readonly path: ValuePath;
  /** `missing`: a template asked for it, and it is not there. */
  readonly type: 'map' | 'list' | 'string' | 'number' | 'boolean' | 'null' | 'missing';
  /** For a string, a number or a boolean. */
  readonly scalar: string | number | boolean | undefined;
  /** For a missing value, the null that removed it, if any. */
  readonly supply: ValueSupply | undefined;
  /** Strongest first. */
  readonly overrode: readonly ValueSupply[];
}

/** Data that a template used, and that is not a value: `.Release.Name`, `.Chart.Version`, or a file of the chart. */
export interface BuiltInRead {
  /** Such as `Release.Namespace`, `Capabilities.APIVersions`, `Chart.AppVersion`, `Files` or `lookup`. */
  readonly name: string;
  /** What was asked of it: the API version of `Has`, or the file's name. */
  readonly argument?: string | undefined;
  /** The field of `Chart.yaml`, or the file. */
  readonly span?: Span | undefined;
}

export interface TemplateCall {
  readonly kind: 'include' | 'template' | 'tpl';
  /** The template that is called. Empty for `tpl`. */
  readonly name: string;
  readonly span: Span;
}

/** What a piece of text, or a condition, was computed from. */
export interface Inputs {
  /** Those that gave the text come first. Then come those that only chose it, such as an empty value under `default`. */
  readonly values: readonly ChartValue[];
  readonly builtIns: readonly BuiltInRead[];
  /** Set if it differs from run to run. */
  readonly varies: 'random' | 'clock' | undefined;
}

/** Offsets into the rendered text; the end is exclusive. */
export interface OutputRange {
  readonly start: number;
  readonly end: number;
}

export interface OutputStretch extends OutputRange, Inputs {
  /** `text` is copied from a template or a CRD file, and `action` is printed by a `{{ }}`. */
  readonly kind: 'text' | 'action';
  /**
   * The text, or the whole action. Text of the same length as its span is the same text, offset for offset. For what
   * `tpl` renders, it is the call of `tpl`. A packed chart's file is named like `charts/a-1.0.0.tgz/a/values.yaml`.
   */
  readonly span: Span;
  /** Innermost first. */
  readonly calls: readonly TemplateCall[];
  /** The `if`, `with` and `range` actions that it is inside, innermost first, through all the calls. */
  readonly conditions: readonly Condition[];
}

export interface Condition extends Inputs {
  /** `dependency` is the `condition` or the `tags` of a subchart, in `Chart.yaml`. */
  readonly kind: 'if' | 'with' | 'range' | 'dependency';
  /** The opening action, such as `{{ if .Values.enabled }}`. */
  readonly span: Span;
}

/** A branch that did not run: the body under a false condition, or the `else` under a true one. */
export interface SkippedBlock {
  readonly condition: Condition;
  readonly branch: 'body' | 'else';
  /** The template text that did not run. A subchart that is turned off has one block for each template file. */
  readonly skipped: Span;
  readonly calls: readonly TemplateCall[];
  /** The name of the file that was being rendered, as in `# Source:`. */
  readonly template: string;
  /** Where it would have been in the text. Undefined if that file printed nothing, or the text went into a checksum. */
  readonly offset: number | undefined;
}

export interface OutputDocument extends OutputRange {
  /** As in `# Source:`. */
  readonly template: string;
  readonly source: Source;
  readonly kind: 'manifest' | 'hook' | 'crd';
}

export interface ValueRead {
  readonly value: ChartValue;
  /** The actions that read it. */
  readonly spans: readonly Span[];
}

export interface ChartTrace {
  readonly documents: readonly OutputDocument[];
  /** In order, without overlap. Only the `---` and `# Source:` lines and the line ends that Helm adds have none. */
  readonly stretches: readonly OutputStretch[];
  /** The stretches that overlap a range of the text. */
  stretchesIn(start: number, end: number): readonly OutputStretch[];
  readonly skipped: readonly SkippedBlock[];
  /** CRD files, hooks and tests that the request's flags left out. */
  readonly omitted: readonly {
    readonly why: 'crd' | 'hook' | 'test';
    readonly source: Source;
    readonly text: string;
  }[];
  /** Every value, each map and list before what it holds. */
  values(): readonly ChartValue[];
  valueAt(path: ValuePath): ChartValue;
  /** Every path that a template asked for, also those that are missing. */
  reads(): readonly ValueRead[];
  /** The outermost values of which nothing was read. To print or pass on a whole map reads all that it holds. */
  unread(): readonly ChartValue[];
}

export interface HelmError {
  /** What Helm prints after `Error: `. */
  readonly message: string;
  readonly cause: HelmErrorCause;
  /** The innermost place: an action of a template, or a line of `Chart.yaml` or of values. */
  readonly span: Span | undefined;
  /** Innermost first. */
  readonly calls: readonly TemplateCall[];
  /** The values that the failing action used. Missing ones come first. */
  readonly values: readonly ChartValue[];
  /** What the innermost condition around it read besides values. */
  readonly builtIns: readonly BuiltInRead[];
}

export type HelmErrorCause =
  | { readonly code: 'chart-missing' }
  | { readonly code: 'chart-invalid'; readonly problem: string }
  | { readonly code: 'library-chart' }
  | { readonly code: 'dependency-missing'; readonly names: readonly string[] }
  | { readonly code: 'kube-version'; readonly required: string; readonly actual: string }
  | { readonly code: 'flag-invalid'; readonly flag: 'releaseName' | 'nameTemplate' | 'kubeVersion' }
  | { readonly code: 'values-invalid'; readonly problem: string }
  | {
      readonly code: 'schema';
      readonly violations: readonly {
        readonly value: ChartValue;
        readonly problem: string;
        /** The texts that an `enum` lists. */
        readonly allowed?: readonly string[] | undefined;
      }[];
    }
  | { readonly code: 'template-syntax'; readonly problem: string }
  /** The chart's own words. */
  | { readonly code: 'fail' | 'required'; readonly text: string }
  /** A field of something that is not there, as in `.Values.none.field`. */
  | { readonly code: 'nil-pointer'; readonly field: string }
  | { readonly code: 'template-missing'; readonly name: string; readonly defined: readonly string[] }
  | { readonly code: 'wrong-type' | 'template-failed'; readonly problem: string }
  /** `line` is the line of the rendered document, `text`, that the parser names. */
  | { readonly code: 'output-invalid'; readonly problem: string; readonly text: string; readonly line?: number }
  /** Our own refusals: a limit, or something that needs the network. */
  | { readonly code: 'limit' | 'unsupported'; readonly problem: string };
