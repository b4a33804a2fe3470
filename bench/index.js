// Measures the playground beside native kustomize 5.8.1. docs/performance.md gives the method.
// Usage: npm run bench -- [--kustomize FILE] [--corpus FOLDER] [--helm FILE] [--charts FOLDER]
//   [process] [corpus] [rebuild] [memory] [browser] [answers] [cluster] [charts] [diff] [check]
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { findRelease } from '../scripts/real-kustomize.js';
import { ofAnswers } from './answers.js';
import { inBrowser } from './browser.js';
import { ofCharts } from './charts.js';
import { ofCheck } from './check.js';
import { ofClusterCheck } from './cluster.js';
import { ofDiff } from './diff.js';
import { Native } from './native.js';
import { inNewProcesses, ofCorpus, ofMemory, ofRebuilds } from './node.js';

const ORACLE = '../shared/bin/oracle';
const GROUPS = {
  process: inNewProcesses,
  corpus: ofCorpus,
  rebuild: ofRebuilds,
  memory: ofMemory,
  browser: inBrowser,
  answers: ofAnswers,
  cluster: ofClusterCheck,
  diff: ofDiff,
  check: ofCheck,
  charts: (native) => ofCharts(native, { charts: values.charts, helm: values.helm ?? fromOracle('helm-4.2.0') }),
};

const { values, positionals } = parseArgs({
  options: {
    kustomize: { type: 'string' },
    corpus: { type: 'string', default: '../shared/corpus/real' },
    helm: { type: 'string' },
    charts: { type: 'string', default: '../shared/helm/cases/charts' },
  },
  allowPositionals: true,
});
const unknown = positionals.find((name) => !Object.hasOwn(GROUPS, name));
if (unknown) throw new Error(`There is no group named ${unknown}. There are: ${Object.keys(GROUPS).join(', ')}.`);

const fromOracle = (name) =>
  existsSync(ORACLE) ? execFileSync(ORACLE, ['path', name], { encoding: 'utf8' }).trim() : undefined;
const { binary, version } = findRelease(values.kustomize ?? fromOracle('5.8.1') ?? 'kustomize');
if (version !== '5.8.1') throw new Error(`${binary} is kustomize ${version}. The targets are set against 5.8.1.`);

const native = new Native(binary);
try {
  for (const name of positionals.length > 0 ? positionals : Object.keys(GROUPS)) {
    for await (const { work, measured, target, isMet } of GROUPS[name](native, values.corpus)) {
      const verdict = target ? `${isMet ? 'meets' : 'MISSES'} ${target}` : '';
      console.log(`${work.padEnd(42)} ${measured.padEnd(44)} ${verdict}`);
    }
  }
} finally {
  native.close();
}
