import { describeQuestion, questionsOf } from '../../analysis/index.ts';
import { isInOrBelow } from '../../go/index.ts';
import type { Workspace } from '../../model/index.ts';
import { outputInfo, writeExactFence } from '../exact-fence.ts';
import { PARTIAL_OUTPUT_INFO, writeQuestionFence } from '../question-fence.ts';
import { releaseName, withHelm } from './command.ts';
import { caveat, isPlainText, type Exported, type Outcome } from './exported.ts';
import { codeSpan, fenced, howToConfirm, lengthCaveat, markdownLink, markdownProse } from './markdown-text.ts';
import { buildCommand } from './real-command.ts';

const UNANSWERED = '_No response_';

/** Markdown with the headings of kustomize's own form. `readReport` gives its text files and its questions back. */
export function toBugReport(workspace: Workspace, outcome: Outcome, link?: string): Exported {
  const { files, remotes = [], expectedOutput, expectedPartial } = workspace;
  const own = Object.entries(files).filter(([path]) => !remotes.some((remote) => isInOrBelow(path, remote.path)));
  const texts = own.filter((entry): entry is [string, string] => isPlainText(entry[1]));
  const omissions = [
    ...caveat(
      'Markdown holds only text, so these are left out',
      own.flatMap(([path, content]) => (isPlainText(content) ? [] : path)),
    ),
    ...caveat(
      'Markdown turns carriage returns into newlines, which changes',
      texts.flatMap(([path, text]) => (text.includes('\r') ? path : [])),
    ),
    ...caveat('Markdown cannot hold empty folders', workspace.folders),
    ...caveat(
      'What was fetched is left out, since its URL names it',
      remotes.map(({ url }) => url),
    ),
  ];
  const actual = outcome.ok
    ? fenced(outcome.yaml.trimEnd(), outputInfo('yaml', 'actual'))
    : fenced(`Error: ${outcome.error.message.trimEnd()}`, outputInfo('text', 'actual'));
  const expectations = expectationBlocks(workspace);
  const expectedInfo = expectedPartial ? PARTIAL_OUTPUT_INFO : outputInfo('yaml', 'expected');
  const blocks = [
    '### What happened?',
    outcome.ok ? '<!-- Say what is wrong in the output. -->' : 'The build fails with the error below.',
    '### What did you expect to happen?',
    ...(expectations.length > 0 ? expectations : [outcome.ok ? '<!-- Say what you expected. -->' : 'That it builds.']),
    '### How can we reproduce it (as minimally and precisely as possible)?',
    ...texts.map(([path, text]) => fileBlock(path, text.replace(/\r\n?/g, '\n'))),
    fenced(buildCommand(workspace), 'sh'),
    ...omissions.map(markdownProse),
    ...(link ? [`${markdownLink('Open these files in the playground', link)}.`] : []),
    '### Expected output',
    expectedOutput ? fenced(expectedOutput.trimEnd(), expectedInfo) : UNANSWERED,
    '### Actual output',
    actual,
    howToConfirm(workspace),
    '### Kustomize version',
    `v${releaseName(workspace)}${withHelm(workspace)}`,
    '### Operating system',
    UNANSWERED,
  ];
  const content = `${blocks.join('\n\n')}\n`;
  return { content, caveats: [...omissions, ...lengthCaveat(content)] };
}

function expectationBlocks(workspace: Workspace): string[] {
  return questionsOf(workspace).flatMap(({ key, question }) => {
    if (key === 'expectedOutput')
      return workspace.expectedPartial
        ? 'The output below, which has only the parts that matter.'
        : 'The output below.';
    const { info, text } = writeQuestionFence(key, question);
    // Its YAML says enough. In a sentence, a value could be read back as the version of kustomize.
    if ('expected' in question) return ['The output should have:', fenced(text, info)];
    return [`${markdownProse(describeQuestion(question))}.`, fenced(text, info)];
  });
}

/** A comment would be part of any file but YAML, so the others get a label. */
function fileBlock(path: string, content: string): string {
  const isCommented = /^[\w./-]+\.ya?ml$/.test(path);
  const { info, text } = writeExactFence(path, content, isCommented);
  return (isCommented ? '' : `File ${codeSpan(path)}:\n\n`) + fenced(text, info);
}
