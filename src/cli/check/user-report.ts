// A report in the command's terms: its paths start at the repository's root, and its advice names options.
import { relative } from 'node:path';
import type { Place } from '../../base/index.ts';
import type { CheckReport } from '../../project/builds/index.ts';
import type { Options } from '../arguments.ts';
import type { OpenRepository } from '../open-repository.ts';

export function userReport(report: CheckReport, { disk, root }: OpenRepository, { fetches }: Options): CheckReport {
  const fromRoot = (path: string): string => relative(root, disk.pathOnDisk(path)) || '.';
  const placed = <Own extends Pick<Place, 'file'>>(own: Own): Own => ({ ...own, file: fromRoot(own.file) });
  const prefix = relative(disk.top, root);
  const reword = (text: string): string => (prefix ? text.replaceAll(`\`${prefix}/`, '`') : text);
  return {
    ...report,
    builds: report.builds.map(({ name, dir, flux, status }) => ({
      name: fromRoot(name),
      dir: fromRoot(dir),
      ...(flux && { flux: placed(flux) }),
      status,
    })),
    findings: report.findings.map((finding) => {
      const help = optionFor(finding.code, fetches) ?? finding.help;
      return {
        ...finding,
        title: reword(finding.title),
        details: finding.details.map(reword),
        ...(help && { help: reword(help) }),
        place: placed(finding.place),
        related: finding.related.map((each) => ({ ...placed(each), label: reword(each.label) })),
        builds: prefix ? finding.builds.map(fromRoot) : finding.builds,
      };
    }),
  };
}

function optionFor(code: string, fetches: boolean): string | undefined {
  if (code === 'helm-disabled') return 'Add `--enable-helm`.';
  if (code !== 'remote-not-fetched' && code !== 'chart-not-fetched') return undefined;
  if (fetches) return 'The fetch failed, and stderr says why.';
  return `Add \`--fetch\`, or leave such builds unchecked with \`--ignore ${code}\`.`;
}
