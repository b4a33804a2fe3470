// A report in the command's terms: its paths start at the repository's root, and its advice names options.
import { relative } from 'node:path';
import type { Place } from '../../base/index.ts';
import type { CheckReport } from '../../project/builds/index.ts';
import type { OpenRepository } from '../open-repository.ts';

const HELP = new Map([
  ['helm-disabled', 'Add `--enable-helm`.'],
  ['remote-not-fetched', 'Add `--fetch`, or leave such builds unchecked with `--ignore remote-not-fetched`.'],
  ['chart-not-fetched', 'Add `--fetch`, or leave such builds unchecked with `--ignore chart-not-fetched`.'],
]);

export function userReport(report: CheckReport, { disk, root }: OpenRepository): CheckReport {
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
      const help = HELP.get(finding.code) ?? finding.help;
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
