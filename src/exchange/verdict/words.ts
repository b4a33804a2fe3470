// A verdict in words, for the preview, the page and a reply. Backticks mark the user's own names.
import { describeReleases } from '../../analysis/index.ts';
import { listed, quoted } from '../../base/index.ts';
import { labelOfRelease } from '../../model/index.ts';
import type { ReportDifference } from './difference.ts';
import type { Verdict } from './verdict.ts';

interface VerdictText {
  headline: string;
  /** Sentences, the most important first. */
  details: string[];
}

export function describeVerdict(verdict: Verdict): VerdictText {
  const { release, otherVersions, reproducedOn, saidToWork, skippedCommands } = verdict;
  const [headline, reason] = describeKind(verdict);
  const [canRun, cannotRun] = [true, false].map((wanted) => {
    const names = otherVersions.filter((version) => version.canRun === wanted).map(({ name }) => name);
    return names.length > 0 && listed(names);
  });
  const details = [
    cannotRun && `The playground cannot run ${cannotRun}, so it used ${release}.`,
    !cannotRun && canRun && `The report names ${canRun}, but this build used ${release}.`,
    skippedCommands.length > 0 && `Not applied to the files: ${listed(skippedCommands.map(quoted))}.`,
    reproducedOn.length > 0 && `The reported result appears on ${describeReleases(reproducedOn)}.`,
    saidToWork.length > 0 && `The report says that it works on ${listed(saidToWork)}.`,
  ].filter((detail) => typeof detail === 'string');
  return { headline, details: verdict.kind === 'differs' ? [reason, ...details] : [...details, reason] };
}

function describeKind(verdict: Verdict): [headline: string, reason: string] {
  const release = labelOfRelease(verdict.release);
  switch (verdict.kind) {
    case 'reproduced':
      if (verdict.quoted === 'refusal')
        return [
          `Reproduced on ${release}`,
          'The build passes, and a cluster would refuse its output as the report quotes.',
        ];
      return [`Reproduced on ${release}`, `The build gives the ${verdict.quoted} that the report quotes.`];
    case 'differs':
      return [
        verdict.difference.how === 'refused-update'
          ? 'Cannot be reproduced without the earlier files'
          : 'Differs from the report',
        `On ${release}, ${describeDifference(verdict.difference)}.`,
      ];
    case 'incomplete': {
      const { lacking, isRemote } = verdict;
      if (lacking.length === 0) {
        return [
          'Cannot be reproduced here',
          'The build needs a plugin, which the playground cannot run, or Helm, which is off.',
        ];
      }
      const unshown = `The build needs ${lacking.length > 1 ? 'them' : 'it'}, and the report does not show the content.`;
      return [
        `Cannot be reproduced without ${listed(lacking.map(quoted), 4)}`,
        isRemote ? 'This remote has not been fetched yet.' : unshown,
      ];
    }
    case 'nothing-quoted':
      return [
        `${verdict.builds ? 'Builds' : 'Fails'} on ${release}`,
        'No error or output was found in the report, so there is nothing to compare the build with.',
      ];
  }
}

function describeDifference(difference: ReportDifference): string {
  switch (difference.how) {
    case 'builds':
      return 'the build passes, but the report quotes an error';
    case 'not-refused':
      return 'the build passes, and the cluster check does not find the quoted refusal, which may depend on the cluster';
    case 'refused-update':
      return 'the build passes, and the quoted refusal is about a change to what the cluster already had';
    case 'fails':
      return 'the build fails, but the report quotes an output';
    case 'as-wanted':
      return 'the build gives the expected output';
    case 'other-error':
      return 'the build fails with another error than the quoted one';
    case 'other-name':
      return `the build fails with the same kind of error, but about ${quoted(difference.name)}`;
    case 'other-output': {
      const { onlyInReport, onlyInBuild } = difference;
      const lacks = onlyInReport.length > 0 ? [`lacks ${listed(onlyInReport.map(quoted), 3)}`] : [];
      const adds = onlyInBuild.length > 0 ? [`adds ${listed(onlyInBuild.map(quoted), 3)}`] : [];
      return `compared with the quoted output, the build ${[...lacks, ...adds].join(', and ')}`;
    }
  }
}
