// Runs the builds of a repository one by one, and gathers their findings, each once.
import { isKustomizationFile } from '../../../analysis/index.ts';
import { getOrCreate, messageOf, type Range } from '../../../base/index.ts';
import type { FindDefinitions } from '../../../cluster/index.ts';
import { explainRefusals } from '../../../diagnostics/cluster/index.ts';
import { explainResult, failureKey, OtherUses, type Explanation } from '../../../diagnostics/index.ts';
import { traceOf, type BuildResult, type Engine } from '../../../engine/index.ts';
import { SecretMask } from '../../../exchange/secrets/index.ts';
import type { Workspace } from '../../../model/index.ts';
import type { RepositoryBuild } from '../repository/find-builds.ts';
import type { Repository } from '../repository/repository.ts';
import { definitionFinder } from './definitions.ts';
import type { CheckedBuild, CheckFinding } from './report.ts';
import { rangeAt, startOf } from './repository-notes.ts';

/** An engine keeps every file that it has parsed, so after this many builds or bytes a new one takes over. */
const FOR_ONE_ENGINE = { builds: 100, bytes: 2_000_000 };

/** Of a larger file that a failing build does not name, only the name is looked at. */
const LARGEST_SEARCHED = 50_000;

export class BuildChecker {
  readonly uncheckedKinds = new Set<string>();
  readonly #repository: Repository;
  readonly #newEngine: () => Engine;
  readonly #findings = new Map<string, CheckFinding>();
  /** The explanation of an error searches the repository, so builds that fail alike share one. */
  readonly #failures = new Map<string, Explanation[]>();
  readonly #otherUses: OtherUses;
  readonly #allFiles: Workspace;
  readonly #definitions: FindDefinitions;
  #engine: Engine;
  #load = { builds: 0, bytes: 0, files: new Set<string>() };

  constructor(repository: Repository, newEngine: () => Engine) {
    [this.#repository, this.#newEngine, this.#engine] = [repository, newEngine, newEngine()];
    this.#allFiles = repository.wholeWorkspace();
    this.#definitions = definitionFinder(this.#allFiles);
    this.#otherUses = new OtherUses(this.#allFiles, {
      build: ({ dir }) => this.#build(repository.workspaceOf({ dir })),
    });
  }

  get findings(): CheckFinding[] {
    return [...this.#findings.values()];
  }

  check(build: RepositoryBuild): CheckedBuild {
    const { name, dir, flux, argoOptions } = build;
    const checked = { name, dir, ...(flux && { flux }) };
    try {
      const applications = argoOptions.map(({ place }) => place.file);
      const workspace = this.#repository.workspaceOf(build, applications);
      this.#renewEngine(workspace);
      const result = this.#build(workspace);
      const explanations = this.#explain(workspace, result);
      this.#add(explanations, build, result);
      const isRefused = explanations.some(({ severity }) => severity === 'error');
      return { ...checked, status: !result.ok ? 'failed' : isRefused ? 'refused' : 'passed' };
    } catch (error) {
      // The error may have left a cache half updated.
      this.#engine = this.#newEngine();
      const title = `The build could not be checked: ${messageOf(error)}`;
      const finding = { code: 'not-checked', title, details: [], place: this.#placeOf(build), related: [] };
      this.#findings.set(name, { ...finding, severity: 'error', builds: [name] });
      return { ...checked, status: 'failed' };
    }
  }

  #build(workspace: Workspace): BuildResult {
    return this.#engine.build(workspace, undefined, this.#repository.tree);
  }

  #explain(workspace: Workspace, result: BuildResult): Explanation[] {
    const { failure } = traceOf(result);
    const options = { fixes: false, otherUses: this.#otherUses.forBuildOf(workspace.dir) };
    if (!failure) return [...this.#refusalsOf(result), ...explainResult(workspace, result, this.#engine, options)];
    return getOrCreate(this.#failures, failureKey(failure), () =>
      explainResult(this.#withSurroundings(workspace), result, this.#engine, options),
    );
  }

  /** The explanation of an error looks through the other files, for what the user may have meant. */
  #withSurroundings(workspace: Workspace): Workspace {
    const { files, folders = [] } = this.#allFiles;
    const others = Object.entries(files).map(
      ([path, content]) => [path, content.length > LARGEST_SEARCHED ? '' : content] as const,
    );
    return { ...workspace, files: { ...Object.fromEntries(others), ...workspace.files }, folders };
  }

  /** Here a refusal is an error, as it fails the check. */
  #refusalsOf(result: BuildResult): Explanation[] {
    const options = { definitions: this.#definitions, mayApplyOnServer: true };
    const { explanations, notChecked } = explainRefusals(result, this.#engine, options);
    const withoutCrd = notChecked.filter(({ reason }) => reason === 'no-crd' || reason === 'unusable-crd');
    for (const index of withoutCrd.flatMap(({ indexes }) => indexes))
      this.uncheckedKinds.add(traceOf(result).output[index]!.resource.id.kind);
    return explanations.map((each) => (each.severity === 'warning' ? { ...each, severity: 'error' } : each));
  }

  #add(explanations: readonly Explanation[], build: RepositoryBuild, result: BuildResult): void {
    let mask: SecretMask | undefined;
    const hide = (text: string): string => {
      const shown = explanations.flatMap(({ places }) => places.map(({ file }) => file));
      return (mask ??= new SecretMask([this.#repository.workspaceOf(build, shown)], result)).message(text);
    };
    for (const { code, identity, severity, title, details, help, places } of explanations) {
      const [{ label: _, ...place } = { ...this.#placeOf(build), label: '' }, ...related] = places;
      // The user cannot mend a fetched copy.
      if (severity !== 'error' && this.#repository.isFetched(place.file)) continue;
      const { builds } = getOrCreate(this.#findings, JSON.stringify([identity, place]), () => ({
        code,
        severity,
        title: hide(title),
        details: details.map(hide),
        ...(help && { help: hide(help) }),
        place,
        related: related.map((each) => ({ ...each, label: hide(each.label) })),
        builds: [],
      }));
      if (builds.at(-1) !== build.name) builds.push(build.name);
    }
  }

  /** For a finding that has no place of its own. */
  #placeOf(build: RepositoryBuild): Range {
    const kustomization = (): string | undefined =>
      [...this.#repository.inputsOf(build).paths].find(isKustomizationFile);
    return rangeAt(build.namedAt ?? startOf(kustomization() ?? build.dir));
  }

  #renewEngine({ files }: Workspace): void {
    if (this.#load.builds >= FOR_ONE_ENGINE.builds || this.#load.bytes >= FOR_ONE_ENGINE.bytes)
      [this.#engine, this.#load] = [this.#newEngine(), { builds: 0, bytes: 0, files: new Set() }];
    this.#load.builds++;
    for (const [path, { length }] of Object.entries(files)) {
      if (!this.#load.files.has(path)) this.#load.bytes += length;
      this.#load.files.add(path);
    }
  }
}
