// A request together with the fact that it asks for.
import { fileAndLine } from '../../../analysis/index.ts';
import { told } from '../../finding.ts';
import { EVIDENCE, type ResourceFact } from '../cause.ts';
import type { BuildOutline } from '../outline.ts';
import { stepName } from '../words.ts';
import type { Request } from './requests.ts';

export interface Asked extends Request {
  readonly outline: BuildOutline;
  readonly fact: ResourceFact;
}

/** An entry that acts on other resources may be meant only for those. */
export function evidenceOf({ step, fit, part }: Request, isIdle = step.changes.length === 0): number {
  const selectsNothing = step.events.some(
    (event) => event.kind === 'nothing-selected' && event.test === step.tests[part],
  );
  return (isIdle || selectsNothing ? EVIDENCE.idleRequest : EVIDENCE.busyRequest) * fit;
}

export function asks({ node, step }: Request) {
  const isEntry = fileAndLine(node.span) === fileAndLine(step.span);
  return told(node.span, `${stepName(step)} asks for it${isEntry ? '' : `, at ${fileAndLine(node.span)}`}`);
}
