// What a Kubernetes API server would refuse in the output of a build. Start reading at check.ts.
export { checkBuild, checkTrace, type TracedFinding } from './check.ts';
export { UNREADABLE } from './checks/decode.ts';
export type { FindDefinitions } from './custom/definitions.ts';
export type { ClusterFinding, ClusterReport, ExpectedType, NotChecked, RefusalCode, RefusalFacts } from './finding.ts';
