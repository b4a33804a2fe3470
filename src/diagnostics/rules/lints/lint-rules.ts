import { aliasesShared } from './aliases.ts';
import { behaviorUnknown } from './behavior.ts';
import { chartCrdsLeftOut, chartNamespaceNotSet } from './chart-output.ts';
import { valueDropped, valueNotRead } from './chart-values.ts';
import { componentReach } from './component-reach.ts';
import { argoOptionsNotApplied, fluxFieldIgnored, variableUnknown, variableUnset } from './delivery.ts';
import { deprecatedField } from './deprecated.ts';
import { envBareKey } from './environment.ts';
import { documentIgnored, keyRepeated } from './ignored-text.ts';
import { imageHasTwoTags, tagSuffixTwice } from './images.ts';
import { mergeKeepsBoth } from './keeps-both.ts';
import { labelInSelector, sharedLabelChanged } from './labels.ts';
import { listReplaced } from './list-replaced.ts';
import { mergeAddsNoHash } from './merge-adds-no-hash.ts';
import { hashLost, listItemsLost, nullBecomesText } from './merge-quirks.ts';
import { clusterScopedGetsNamespace, subjectKeepsNamespace } from './namespaces.ts';
import { inputWithoutEffect } from './no-effect.ts';
import { pluginAsResource } from './plugins.ts';
import { envQuotesKept, quotesDropped } from './quotes.ts';
import { customReferenceNotRenamed, referenceNotRenamed } from './references.ts';
import { referenceToNothing } from './reference-to-nothing.ts';
import type { LintRule } from './lint.ts';
import { unusedFile } from './unused-files.ts';
import { varNotReplaced } from './vars.ts';

/**
 * `warning` is for what is very likely a mistake, and `note` for what may be intended. They are shown in this order.
 */
export const LINT_RULES: Readonly<Record<'warning' | 'note', readonly LintRule[]>> = {
  warning: [
    keyRepeated,
    documentIgnored,
    pluginAsResource,
    mergeAddsNoHash,
    hashLost,
    referenceNotRenamed,
    customReferenceNotRenamed,
    referenceToNothing,
    inputWithoutEffect,
    mergeKeepsBoth,
    listItemsLost,
    nullBecomesText,
    sharedLabelChanged,
    tagSuffixTwice,
    imageHasTwoTags,
    clusterScopedGetsNamespace,
    subjectKeepsNamespace,
    varNotReplaced,
    variableUnset,
    fluxFieldIgnored,
    envQuotesKept,
    envBareKey,
    behaviorUnknown,
    valueNotRead,
    valueDropped,
    chartNamespaceNotSet,
    deprecatedField,
  ],
  note: [
    variableUnknown,
    argoOptionsNotApplied,
    aliasesShared,
    chartCrdsLeftOut,
    componentReach,
    listReplaced,
    labelInSelector,
    quotesDropped,
    unusedFile,
  ],
};
