// A decision in words.
import { quoted } from '../../base/index.ts';
import type { Trace } from '../../engine/index.ts';
import { textOf, type Entry } from '../../yaml/index.ts';
import { fileAndLine } from '../names-in-words.ts';
import type { Decision } from './decisions.ts';
import { missedImage, tellImageUnmatched } from './missed-image.ts';
import { missedResource, tellNothingSelected } from './missed-resource.ts';
import {
  tellHeaderIgnored,
  tellItemAdded,
  tellNoMergeKey,
  tellNothingToDelete,
  tellReplaceIgnored,
} from './patch-stories.ts';
import {
  tellCopiedTooEarly,
  tellFieldNotFound,
  tellIndexOutside,
  tellTypeChanged,
  tellVarNotExpanded,
  tellVarUnused,
} from './replacement-stories.ts';
import { labelled, type Story } from './story.ts';
import { tellVarChangesType, tellVarMisspelt } from './var-mistakes.ts';

export function tellDecision(trace: Trace, decision: Decision): Story {
  switch (decision.kind) {
    case 'nothing-selected':
      return tellNothingSelected(decision, missedResource(trace, decision));
    case 'image-unmatched':
      return tellImageUnmatched(decision, missedImage(trace, decision));
    case 'header-ignored':
      return tellHeaderIgnored(decision);
    case 'nothing-to-delete':
      return tellNothingToDelete(decision);
    case 'item-added':
      return tellItemAdded(decision);
    case 'no-merge-key':
      return tellNoMergeKey(decision);
    case 'replace-ignored':
      return tellReplaceIgnored(decision);
    case 'option-ignored':
      return tellOptionIgnored(decision);
    case 'field-not-found':
      return tellFieldNotFound(decision);
    case 'index-outside':
      return tellIndexOutside(decision);
    case 'type-changed':
      return tellTypeChanged(decision);
    case 'copied-too-early':
      return tellCopiedTooEarly(decision);
    case 'var-not-expanded':
      return tellVarNotExpanded(decision);
    case 'var-misspelt':
      return tellVarMisspelt(decision);
    case 'var-changes-type':
      return tellVarChangesType(decision);
    case 'var-unused':
      return tellVarUnused(trace, decision);
  }
}

const WHY_OVERRIDDEN: Readonly<Record<string, string>> = {
  images: 'It replaces the whole tag, so kustomize adds no suffix.',
  labels: 'Selectors must match the templates, so it labels both.',
};

function tellOptionIgnored({ step, option, why, other }: Decision<'option-ignored'>): Story {
  const { span } = option.value;
  const otherSpan = other && ('key' in other ? other.value.span : other.span);
  const shown = other && ('key' in other ? asWritten(other) : quoted(other.value));
  const rule =
    WHY_OVERRIDDEN[step.kind] ?? "What `generatorOptions` turns on, a generator's own `options` cannot turn off.";
  const [short, reason] = {
    overridden: [`${shown} overrides it`, `But ${fileAndLine(otherSpan)} says ${shown}. ${rule}`],
    'inside-text': [
      'the path goes into text',
      `But the path ${shown} at ${fileAndLine(otherSpan)} goes into YAML or JSON that a string holds. There kustomize ignores \`delimiter\` and \`index\`, and replaces the whole value.`,
    ],
    'needs-delimiter': ['there is no `delimiter`', 'Without a `delimiter` beside it, kustomize takes the whole value.'],
    'never-read': ['kustomize never reads it', 'kustomize accepts this option, but no release does anything with it.'],
  }[why] as [string, string];
  return {
    title: `${asWritten(option)} has no effect, because ${short}`,
    marks: [labelled(span, 'has no effect'), labelled(otherSpan, 'because of this')],
    sentences: [labelled(span, `${fileAndLine(span)} says ${asWritten(option)}.`), labelled(otherSpan, reason)],
  };
}

function asWritten({ key, value }: Entry): string {
  return quoted(`${textOf(key)}: ${textOf(value)}`);
}
