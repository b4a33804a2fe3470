// What a cluster would refuse, as explanations. It has its own entry, because the check is large and loads on first use.
export { explainRefusals, type ClusterExplanations, type RefusalOptions } from './explain-refusals.ts';
