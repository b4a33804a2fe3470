// A report in SARIF 2.1.0, which code scanning tools read.
import { name, version } from '../../../package.json' with { type: 'json' };
import type { Range } from '../../base/index.ts';
import type { CheckReport } from '../../project/builds/index.ts';
import { messageOf } from './github.ts';

export function formatSarif({ findings }: CheckReport): string {
  const codes = [...new Set(findings.map(({ code }) => code))].toSorted();
  const results = findings.map((finding) => ({
    ruleId: finding.code,
    ruleIndex: codes.indexOf(finding.code),
    level: finding.severity,
    message: message(messageOf(finding)),
    locations: [locationOf(finding.place)],
    relatedLocations: finding.related.map((place, id) => ({ id, ...locationOf(place), message: message(place.label) })),
    properties: { builds: finding.builds },
  }));
  const driver = { name, version, rules: codes.map((id) => ({ id })) };
  const runs = [{ tool: { driver }, columnKind: 'utf16CodeUnits', results }];
  const $schema = 'https://json.schemastore.org/sarif-2.1.0.json';
  return JSON.stringify({ $schema, version: '2.1.0', runs }, undefined, 2);
}

/** In SARIF, square brackets make a link and curly ones a placeholder. */
function message(text: string): { text: string } {
  return { text: text.replace(/[\\[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function locationOf({ file, line, column, endLine, endColumn }: Range) {
  return {
    physicalLocation: {
      artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: '%SRCROOT%' },
      region: { startLine: line, startColumn: column, endLine, endColumn },
    },
  };
}
