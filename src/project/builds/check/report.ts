// What a check of a repository gives. It is plain data, and holds no secret.
import { counted, listed, type Range } from '../../../base/index.ts';
import type { LabelledPlace, Severity } from '../../../diagnostics/index.ts';

export interface CheckReport {
  version: 1;
  builds: CheckedBuild[];
  /** Errors, then warnings, then notes; each by file and line. */
  findings: CheckFinding[];
  /** How many more were left out, by `ignore` or by a comment. */
  ignored: number;
  /** The release of the API server that the refusals speak for. */
  kubernetesVersion: string;
  /** The custom kinds that were not checked, because the repository has no CRD for them, or several that differ. */
  uncheckedKinds: string[];
}

export interface CheckedBuild {
  /** The folder, or `FILE:NAME` for a Flux Kustomization. */
  name: string;
  dir: string;
  flux?: { file: string; name: string };
  /** `refused` builds, and a cluster would refuse the output. Ignoring a finding does not change this. */
  status: 'passed' | 'failed' | 'refused';
}

/** In all its text, backticks mark the user's own names. */
export interface CheckFinding {
  code: string;
  severity: Severity;
  title: string;
  details: string[];
  help?: string;
  /** Where the mistake is. */
  place: Range;
  /** The other places involved. */
  related: LabelledPlace[];
  /** The names of the builds that have it. Empty if it is about no build. */
  builds: string[];
}

/** What a check that finds nothing does not promise. */
export function describeCoverage({ kubernetesVersion, uncheckedKinds }: CheckReport): string {
  const kinds = uncheckedKinds.length > 0 ? ` So are kinds without a usable CRD: ${listed(uncheckedKinds, 4)}.` : '';
  return `Refusals are those of Kubernetes ${kubernetesVersion}. Webhooks, policies and CEL rules are left out.${kinds}`;
}

/** Such as "Checked 12 builds: 1 fails. Found 1 error and 2 warnings." */
export function summarizeCheck({ builds, findings, ignored }: CheckReport): string {
  const [failed, refused] = ['failed', 'refused'].map((each) => builds.filter(({ status }) => status === each).length);
  const outcomes = [
    ...(failed ? [`${failed} ${failed === 1 ? 'fails' : 'fail'}`] : []),
    ...(refused ? [`a cluster would refuse ${refused}`] : []),
  ];
  const counts = ['error', 'warning', 'note'].flatMap((noun) => {
    const { length } = findings.filter(({ severity }) => severity === noun);
    return length > 0 ? counted(length, noun) : [];
  });
  return [
    `Checked ${counted(builds.length, 'build')}${outcomes.length > 0 ? `: ${outcomes.join(', and ')}` : ''}.`,
    `Found ${counts.length > 0 ? listed(counts) : 'nothing'}${ignored > 0 ? `, and ignored ${ignored}` : ''}.`,
  ].join(' ');
}
