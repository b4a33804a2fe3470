import { baseName, parentOf } from '../../engine/files/paths.ts';
import type { FileContent, Workspace } from '../../engine/workspace.ts';
import { allReferences } from '../../insight/references/index.ts';
import { releaseName } from './command.ts';
import { bytesOf, caveat, isPlainText, remotesCaveat, type Exported, type Outcome } from './exported.ts';

/** What the harness's `WriteK` and `WriteC` put first. */
const HEADERS = {
  WriteK: 'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n',
  WriteC: 'apiVersion: kustomize.config.k8s.io/v1alpha1\nkind: Component\n',
};

/** A test for kustomize's `api/krusty` package. It passes on what happens today, and a comment gives what is wanted. */
export function toGoTest(workspace: Workspace, outcome: Outcome): Exported {
  const { files, folders = [], dir, expectedOutput } = workspace;
  // A generator takes its files as they are, so those cannot start with the customary newline.
  const verbatim = new Set(
    allReferences(workspace).flatMap(({ field, path }) => (/Generator\./.test(field) ? path : [])),
  );
  const statements = [
    'th := kusttest_test.MakeHarness(t)',
    ...Object.entries(files).map(([path, content]) => statementToWrite(path, content, verbatim.has(path))),
    ...folders.map((folder) => `require.NoError(t, th.GetFSys().MkdirAll(${quotedString(folder)}))`),
    '',
    'opts := th.MakeDefaultOptions()',
    'opts.Reorder = krusty.ReorderOptionUnspecified // as the command sorts',
    ...(workspace.loadRestrictor === 'none' ? ['opts.LoadRestrictions = types.LoadRestrictionsNone'] : []),
    '',
    ...(expectedOutput
      ? [
          '// TODO: the output should be:',
          '//',
          ...expectedOutput
            .trimEnd()
            .split(/\r\n?|\n/)
            .map(commentLine),
        ]
      : []),
    ...(outcome.ok
      ? [
          `m := th.Run(${quotedString(dir)}, opts)`,
          `th.AssertActualEqualsExpected(m, ${goString(`\n${outcome.yaml}`)})`,
        ]
      : [
          `err := th.RunWithErr(${quotedString(dir)}, opts)`,
          `require.ErrorContains(t, err, ${quotedString(gistOf(outcome.error.message))})`,
        ]),
  ];
  const imports = [
    ...(!outcome.ok || folders.length > 0 ? ['"github.com/stretchr/testify/require"'] : []),
    '"sigs.k8s.io/kustomize/api/krusty"',
    'kusttest_test "sigs.k8s.io/kustomize/api/testutils/kusttest"',
    ...(workspace.loadRestrictor === 'none' ? ['"sigs.k8s.io/kustomize/api/types"'] : []),
  ];
  const content = `package krusty_test

import (
${indented(['"testing"', '', ...imports])}
)

// The result is the Kustomize Playground's, for kustomize ${releaseName(workspace)}. To confirm it, save this in api/krusty and run:
//
//\tgo test ./krusty -run TestReportedBehavior
func TestReportedBehavior(t *testing.T) {
${indented(statements)}
}
`;
  const refused = [...Object.keys(files), ...folders].filter((path) => /[^\w.:/-]|\.\./.test(path));
  return {
    content,
    caveats: [...caveat('The test’s in-memory file system refuses these names', refused), ...remotesCaveat(workspace)],
  };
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

/** The innermost error. Those around it hold absolute paths and addresses, which differ from run to run. */
function gistOf(message: string): string {
  const parts = message.trim().split(/: |0x[\da-f]+/);
  const start = parts.findLastIndex((part) => part.length >= 20);
  return (parts[start] ?? message).split('\n', 1)[0] ?? '';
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
