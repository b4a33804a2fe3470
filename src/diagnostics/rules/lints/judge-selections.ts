// Entries that match nothing: the target of a patch or a replacement, and the name of an image.
import {
  imageNameOf,
  layersOf,
  missedImage,
  missedResource,
  tellImageUnmatched,
  tellNothingSelected,
  type Decision,
  type LoadedLater,
  type MissedImage,
  type MissedResource,
} from '../../../analysis/index.ts';
import { folderName, listed, quoted } from '../../../base/index.ts';
import { splitImage } from '../../../engine/index.ts';
import type { Layer, Step } from '../../../model/index.ts';
import { removeNodes, replaceValue, setField, settingOf, type Node } from '../../../yaml/index.ts';
import type { Proposal } from '../../finding.ts';
import { addListedFile } from '../../fixes/listed-file.ts';
import { moveListing, splitOffTarget } from '../../fixes/move-entry.ts';
import { loosenRejection, retarget } from '../../fixes/selectors.ts';
import { asSpecPath } from '../../fixes/spec-path.ts';
import type { Judgement } from './lint.ts';
import type { TraceIndex } from './trace-index.ts';

export function judgeNothingSelected(traceIndex: TraceIndex, decision: Decision<'nothing-selected'>): Judgement {
  const { step, selector, node } = decision;
  const miss = missedResource(traceIndex.trace, decision);
  const isReplacement = step.kind === 'replacements';
  return {
    code: isReplacement ? 'replacement-matches-nothing' : 'patch-matches-nothing',
    severity: isLikelyMistake(traceIndex, decision, miss) ? 'warning' : 'note',
    story: tellNothingSelected(decision, miss),
    details: [
      `A target sees only the resources that its own kustomization has at that point. It matches ${isReplacement ? 'any name that they have had' : 'their original or their current names'}.`,
    ],
    help:
      miss?.how === 'differs'
        ? `Correct or remove ${listed(miss.clauses.map(quoted))} in the target.`
        : miss?.how === 'loaded-later'
          ? `Move it to ${folderName(miss.layer.dir)}, which has the resource.`
          : miss
            ? 'Correct or remove the entry of `reject`.'
            : 'Correct the target, move it to a kustomization that has the resource, or remove it.',
    propose() {
      if (miss?.how === 'differs') return [retarget(selector, miss.clauses, miss.resource)];
      if (miss?.how === 'rejected') return loosenRejection(miss.by);
      return [miss && moveTo(traceIndex, step, node, miss)];
    },
  };
}

/**
 * A target without a name may be a rule for whatever resources there are, such as all that have a label. And a component
 * may be written for resources that only some of its users have.
 */
function isLikelyMistake(
  traceIndex: TraceIndex,
  decision: Decision<'nothing-selected'>,
  miss: MissedResource | undefined,
): boolean {
  const { step, selector } = decision;
  const isNamed = selector.name.value !== '';
  const isShared = mayBeShared(layersOf(traceIndex.trace).get(step), step);
  if (!miss) return isNamed && !isShared;
  if (miss.how === 'rejected')
    return miss.by.labelSelector.value !== '' || miss.by.annotationSelector.value !== '' || isNamed;
  if (miss.how === 'loaded-later') return isNamed || !isShared;
  return isNamed || !isShared || miss.clauses.some((clause) => !clause.endsWith('Selector'));
}

/** Whether the entry is of a sort that is written once for many builds: in a component, or in a file of its own. */
function mayBeShared(layer: Layer | undefined, { span }: Step): boolean {
  return !layer || layer.isComponent || layer.node.span?.source.file !== span.source.file;
}

/** `part` is the step's entry, or one of the targets of a replacement. */
function moveTo({ trace }: TraceIndex, step: Step, part: Node, { layer }: Pick<LoadedLater, 'layer'>): Proposal {
  const [own, split] = [layersOf(trace).get(step), splitOffTarget(step, part, layer)];
  const edits = split.length > 0 || !own ? split : moveListing(trace.workspace, step, own, layer);
  return { title: `Move it to ${folderName(layer.dir)}`, edits };
}

export function judgeImageUnmatched(traceIndex: TraceIndex, decision: Decision<'image-unmatched'>): Judgement {
  const { step, name } = decision;
  const miss = missedImage(traceIndex.trace, decision);
  const isShared = mayBeShared(layersOf(traceIndex.trace).get(step), step);
  return {
    code: 'image-not-matched',
    facts: [step.layer, name.value],
    severity: miss || !isShared ? 'warning' : 'note',
    story: tellImageUnmatched(decision, miss),
    help: helpForImage(miss),
    propose: () => [
      miss
        ? mendImage(traceIndex, decision, miss)
        : !isShared && { title: 'Remove the entry', edits: removeNodes(step.node), dropsInput: true },
    ],
  };
}

function helpForImage(miss: MissedImage | undefined): string {
  if (miss?.how === 'similar' || miss?.how === 'renamed-earlier')
    return `Use the name ${quoted(imageNameOf(miss.image))}.`;
  if (miss?.how === 'loaded-later') return `Move the entry to ${folderName(miss.layer.dir)}, which has the resource.`;
  if (miss?.how === 'written-later') return 'Move the entry to a kustomization that runs after that step.';
  return 'Correct or remove the entry. For an image outside `containers` and `initContainers`, add its field under `images` in `configurations`.';
}

function mendImage(
  traceIndex: TraceIndex,
  { step, name, entry }: Decision<'image-unmatched'>,
  miss: MissedImage,
): Proposal {
  if (miss.how === 'loaded-later') return moveTo(traceIndex, step, entry, miss);
  if (miss.how === 'written-later') return moveTo(traceIndex, step, entry, { layer: traceIndex.top });
  if (miss.how === 'outside-field-specs') {
    const content = { images: [{ kind: miss.resource.id.kind, path: asSpecPath(miss.path) }] };
    return {
      title: 'Tell kustomize about the field, under `configurations`',
      edits: addListedFile(
        traceIndex.trace,
        layersOf(traceIndex.trace).get(step) ?? traceIndex.top,
        'configurations',
        'image-fields',
        content,
      ),
    };
  }
  const meant = imageNameOf(miss.image);
  // `kustomize edit set image` can leave the new tag in the name.
  const tag = settingOf(entry, 'newTag') ? '' : splitImage(name.value).tag;
  const keepsTag = tag !== '' && !settingOf(entry, 'newName');
  return {
    title: `Change the name to ${quoted(meant)}${keepsTag ? `, with ${quoted(`newTag: ${tag}`)}` : ''}`,
    edits: [...replaceValue(name, meant), ...(keepsTag ? setField(entry, 'newTag', tag) : [])],
  };
}
