import { folderName, nearest, quoted } from '../../../base/index.ts';
import { isNull, removeNodes, replaceValue, settingOf, textOf } from '../../../yaml/index.ts';
import { mark } from '../../finding.ts';
import type { Lint } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

const BEHAVIORS = ['create', 'merge', 'replace'];

export function behaviorUnknown(traceIndex: TraceIndex): Lint[] {
  return traceIndex.runsOf('configMapGenerator', 'secretGenerator').flatMap(([step]) => {
    const given = settingOf(step.node, 'behavior')?.value;
    const text = textOf(given);
    if (isNull(given) || ['', 'unspecified', ...BEHAVIORS].includes(text)) return [];
    const [meant] = nearest(text, BEHAVIORS);
    return {
      code: 'behavior-unknown',
      facts: [step.key, text],
      title: `The generator ${quoted(step.subject)} in ${folderName(step.layer)} has the unknown behavior ${quoted(text)}, which counts as \`create\``,
      details: ['kustomize knows `create`, `merge` and `replace`, in lower case. It ignores any other word.'],
      help:
        meant === 'merge' || meant === 'replace'
          ? `If you mean \`${meant}\`, also check the name and namespace. No resource that is loaded before this generator has them.`
          : 'Correct or remove it.',
      marks: [mark(given, 'is ignored')],
      propose: () => [
        meant !== undefined && { title: `Write \`${meant}\``, edits: replaceValue(given, meant) },
        { title: 'Remove `behavior`', edits: removeNodes(given), dropsInput: true },
      ],
    };
  });
}
