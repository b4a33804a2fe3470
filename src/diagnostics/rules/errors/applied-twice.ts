// A component that the build applies twice to the same resources. Its second run fails on what the first one did.
import { allSteps, fileAndLine } from '../../../analysis/index.ts';
import { folderName, quoted } from '../../../base/index.ts';
import { removeNodes } from '../../../yaml/index.ts';
import { mark, told } from '../../finding.ts';
import type { FailureContext } from './failure-context.ts';
import type { History } from './history.ts';

export function appliedTwice({ route, layer, failure }: FailureContext): History | undefined {
  const steps = allSteps(layer);
  // The error is about the same entry that once passed.
  const passed = steps.filter((step) => step !== failure.step && step.key === failure.step?.key);
  for (const [at, second] of route.entries()) {
    if (second.kind !== 'component') continue;
    // A base between the two is built alone, so it would not see what the first run did.
    const start = route.findLastIndex(({ kind }, index) => index < at && kind === 'base');
    const first = allSteps(route[start]?.inner ?? layer).find(
      (step) =>
        step !== second &&
        step.inner?.dir === second.inner?.dir &&
        allSteps(step.inner).some((each) => passed.includes(each)),
    );
    if (!first || route.slice(at).some(({ kind }) => kind === 'base')) continue;
    const name = folderName(second.inner?.dir ?? '');
    return {
      story: [
        told(first.span, `${fileAndLine(first.span)} applies the component ${name}`),
        told(second.span, `${fileAndLine(second.span)} applies it again, to resources that it has already changed`),
      ],
      culprit: mark(second, 'applies the component again'),
      isStopInnocent: true,
      related: [mark(first, 'applies it first')],
      instead: {
        details: [
          `The component ${name} is applied twice. kustomize runs it each time that it is listed, and its second run meets what the first one made.`,
        ],
        help: 'List the component only once.',
      },
      proposals: [second, first].map((step) => ({
        title: `Remove the entry ${quoted(step.subject)} from ${folderName(step.layer)}`,
        edits: removeNodes(step.node),
      })),
    };
  }
  return undefined;
}
