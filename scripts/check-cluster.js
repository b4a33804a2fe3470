// Holds the built library's checkCluster against the verdicts of a real API server. Any fault that is not listed fails.
// Usage: node scripts/check-cluster.js SHARED
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { checkCluster } from '../dist/lib/index.js';

const KNOWN_MISSES = new Map([['mistakes/custom-rule-broken', 'it breaks a CEL rule, which is listed as not checked']]);

const { scoreCluster } = await import(pathToFileURL(path.resolve(process.argv[2], 'cluster/lib/score.mjs')));
const { passed, sets, faults } = await scoreCluster(checkCluster);
const total = (measure) => [0, 1].map((at) => Object.values(sets).reduce((sum, set) => sum + set[measure][at], 0));
const [quiet, caught, blame] = ['quiet', 'caught', 'blame'].map(total);
console.log(
  `cluster: ${quiet[1] - quiet[0]} false alarms, caught ${caught.join(' of ')}, blamed ${blame.join(' of ')}`,
);

const unexpected = faults.filter(({ name, measure }) => measure !== 'caught' || !KNOWN_MISSES.has(name));
for (const { name, resource, measure, fault } of unexpected)
  console.error(`${name} (${resource}) ${measure}: ${fault}`);
if (unexpected.length > 0 || passed === 0) process.exitCode = 1;
