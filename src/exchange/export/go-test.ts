import { allReferences, describeQuestion, questionsOf, type KeyedQuestion } from '../../analysis/index.ts';
import { bytesOf, type FileContent } from '../../base/index.ts';
import { traceOf, type BuildError, type BuildResult } from '../../engine/index.ts';
import { baseName, parentOf } from '../../go/index.ts';
import type { ReleaseFlags, Workspace } from '../../model/index.ts';
import { releaseName, withHelm } from './command.ts';
import { caveat, isPlainText, remotesCaveat, type Exported } from './exported.ts';
import { expectedPhrases, isOwnRefusal } from './go-test-errors.ts';

/** What the harness's `WriteK` and `WriteC` put first. */
const HEADERS = {
  WriteK: 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n',
  WriteC: 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n',
};

/** `managedByLabel` writes the version of the program, which in a test depends on how the test was compiled. */
const VERSION_LABEL = 'app.kubernetes.io/managed-by: kustomize-';

/** A test for kustomize's `api/krusty` package. It passes on what happens today, and a comment gives what is wanted. */
export function toGoTest(workspace: Workspace, result: BuildResult): Exported {
  const { failure, flags } = traceOf(result);
  const hasVersionLabel = result.ok && result.yaml.includes(`${VERSION_LABEL}${flags['managed-by-version']}\n`);
  const { files, folders = [], dir } = workspace;
  // A generator or a chart takes its files as they are, so those cannot start with the customary newline.
  const verbatim = new Set(
    allReferences(workspace).flatMap(({ field, path, chart }) => (chart || /Generator\./.test(field) ? path : [])),
  );
  const sortsByOption = flags['sort-options'];
  const statements = [
    ...(workspace.helm ? harnessOnDisk(workspace) : ['th := kusttest_test.MakeHarness(t)']),
    ...Object.entries(files).map(([path, content]) => statementToWrite(path, content, verbatim.has(path))),
    ...folders.map((folder) => `require.NoError(t, th.GetFSys().MkdirAll(${quotedString(folder)}))`),
    '',
    'opts := th.MakeDefaultOptions()',
    `${sortsByOption ? 'opts.Reorder = krusty.ReorderOptionUnspecified' : 'opts.DoLegacyResourceSort = true'} // as the command sorts`,
    ...(workspace.loadRestrictor === 'none' ? ['opts.LoadRestrictions = types.LoadRestrictionsNone'] : []),
    ...(workspace.helm ? ['opts.PluginConfig.HelmConfig = types.HelmConfig{Enabled: true, Command: "helm"}'] : []),
    '',
    ...questionsOf(workspace).flatMap(todoComment),
    ...(result.ok ? outputCheck(dir, result.yaml, hasVersionLabel && flags['managed-by-version']) : []),
    ...(failure && !result.ok ? errorCheck(dir, failure, flags, result.error.message) : []),
  ];
  const imports = [
    ...(failure || folders.length > 0 || workspace.helm ? ['"github.com/stretchr/testify/require"'] : []),
    ...(sortsByOption ? ['"sigs.k8s.io/kustomize/api/krusty"'] : []),
    ...(hasVersionLabel ? ['"sigs.k8s.io/kustomize/api/provenance"'] : []),
    'kusttest_test "sigs.k8s.io/kustomize/api/testutils/kusttest"',
    ...(workspace.loadRestrictor === 'none' || workspace.helm ? ['"sigs.k8s.io/kustomize/api/types"'] : []),
    ...(workspace.helm ? ['"sigs.k8s.io/kustomize/kyaml/filesys"'] : []),
  ];
  const content = `package krusty_test

import (
${indented([...(workspace.helm ? ['"os"'] : []), '"testing"', '', ...imports])}
)

// The result is the Kustomize Playground's, for kustomize ${releaseName(workspace)}${withHelm(workspace)}. To confirm it,
// check out that release, save this in api/krusty, and run in api:
//
//\tgo test ./krusty -run TestReportedBehavior
func TestReportedBehavior(t *testing.T) {
${indented(statements)}
}
`;
  const refused = [...Object.keys(files), ...folders].filter((path) => /[^\w.:/-]|\.\./.test(path));
  return {
    content,
    caveats: [
      ...caveat('The test’s in-memory file system refuses these names', workspace.helm ? [] : refused),
      ...remotesCaveat(workspace),
      ...(workspace.flux ? ['The test runs kustomize alone, so it will not give what Flux gives here.'] : []),
      ...(failure && isOwnRefusal(failure.cause)
        ? ['The playground cannot build these files, so the test checks only that the real build passes.']
        : []),
    ],
  };
}

/** Helm is another program, so it cannot read files that are in memory. */
function harnessOnDisk({ files }: Workspace): string[] {
  const folders = new Set(Object.keys(files).map(parentOf));
  return [
    'start, _ := os.Getwd()',
    'require.NoError(t, os.Chdir(t.TempDir()))',
    'defer os.Chdir(start)',
    'th := kusttest_test.MakeHarnessWithFs(t, filesys.MakeFsOnDisk())',
    ...Array.from(folders, (folder) => `require.NoError(t, th.GetFSys().MkdirAll(${quotedString(folder)}))`),
  ];
}

function outputCheck(dir: string, yaml: string, version: string | false): string[] {
  const pieces = version ? `\n${yaml}`.split(`${VERSION_LABEL}${version}`) : [`\n${yaml}`];
  return [
    `m := th.Run(${quotedString(dir)}, opts)`,
    ...(version ? [`managedBy := "${VERSION_LABEL}" + provenance.GetProvenance().Semver()`] : []),
    `th.AssertActualEqualsExpected(m, ${pieces.map(goString).join('+managedBy+')})`,
  ];
}

/** The releases without `sortOptions` also have a testify without `ErrorContains`. */
function errorCheck(dir: string, { cause }: BuildError, flags: ReleaseFlags, message: string): string[] {
  const run = `th.RunWithErr(${quotedString(dir)}, opts)`;
  if (isOwnRefusal(cause)) return [`require.NotNil(t, th.Run(${quotedString(dir)}, opts))`];
  if (cause.code === 'crash') return [`require.Panics(t, func() { _ = ${run} })`];
  const check = (phrase: string) =>
    flags['sort-options']
      ? `require.ErrorContains(t, err, ${quotedString(phrase)})`
      : `require.Contains(t, err.Error(), ${quotedString(phrase)})`;
  const phrases = expectedPhrases(cause, flags, message);
  return [`err := ${run}`, ...(phrases.length > 0 ? phrases.map(check) : ['require.Error(t, err)'])];
}

function statementToWrite(path: string, content: FileContent, isVerbatim: boolean): string {
  if (typeof content !== 'string' || isVerbatim || !/\.ya?ml$/.test(path) || /^\ufeff|^$/.test(content)) {
    return `th.WriteF(${quotedString(path)}, ${goString(content)})`;
  }
  const [method, header] = Object.entries(HEADERS).find(([, start]) => content.startsWith(start)) ?? [];
  return header && baseName(path) === 'kustomization.yaml'
    ? `th.${method}(${quotedString(parentOf(path))}, ${goString(`\n${content.slice(header.length)}`)})`
    : `th.WriteF(${quotedString(path)}, ${goString(`\n${content}`)})`;
}

/** A raw string cannot hold a backtick, drops carriage returns, and may not have a byte order mark. */
function goString(content: FileContent): string {
  if (!isPlainText(content) || /(?![\t\n])[\p{Cc}\ufeff]/u.test(content)) return quotedString(content);
  return `\`${content.replace(/`+/g, '`+"$&"+`')}\``;
}

function quotedString(content: FileContent): string {
  const spelled = Array.from(bytesOf(content), (byte) => {
    const character = String.fromCharCode(byte);
    return /[ -~\n\r\t]/.test(character)
      ? JSON.stringify(character).slice(1, -1)
      : `\\x${byte.toString(16).padStart(2, '0')}`;
  });
  return `"${spelled.join('')}"`;
}

const commentLine = (line: string): string => `// ${line.replace(/[\p{Cc}\p{Cs}\ufeff]/gu, ' ')}`.trimEnd();

const indented = (lines: string[]): string => lines.map((line) => line && `\t${line}`).join('\n');

function todoComment({ question }: KeyedQuestion): string[] {
  if (!('expected' in question)) return [commentLine(`TODO: ${describeQuestion(question)}.`)];
  const lines = question.expected.trimEnd().split(/\r\n?|\n/);
  return [`// TODO: the output should ${'isWhole' in question ? 'be' : 'have'}:`, '//', ...lines.map(commentLine)];
}
