// What a cluster would refuse, as explanations. It has its own entry, because it brings the check, which is large.
export { explainRefusals, type ClusterExplanations, type RefusalOptions } from './explain-refusals.ts';
export { CLUSTER_PAGES } from './pages.ts';
export { quotedRefusalsIn } from './quoted.ts';
