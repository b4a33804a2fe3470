/** Input that exceeds one of these is refused at once, with a message that names the limit. */
export const LIMITS = {
  workspaceBytes: 64 * 1024 * 1024,
  workspaceFiles: 20_000,
  resources: 20_000,
  kustomizations: 5_000,
  nesting: 500,
  copiedNodes: 1_000_000,
  outputBytes: 128 * 1024 * 1024,
  templateItems: 1_000_000,
  templateSteps: 1_000_000,
  generatedKeys: 80,
} as const;

export type LimitName = keyof typeof LIMITS;

const SUBJECTS: Record<LimitName, [what: string, unit: string]> = {
  workspaceBytes: ['the workspace is larger than', 'MB'],
  workspaceFiles: ['the workspace has more than', 'files'],
  resources: ['the build has more than', 'resources'],
  kustomizations: ['the build visits more than', 'kustomizations'],
  nesting: ['a document is nested deeper than', 'levels'],
  copiedNodes: ['aliases and copies add more than', 'nodes'],
  outputBytes: ['the output is larger than', 'MB'],
  templateItems: ['a template makes more than', 'items'],
  templateSteps: ['the templates of a chart take more than', 'steps'],
  generatedKeys: ['a chart generates more than', 'keys and password hashes'],
};

/** Such as "the build has more than the playground's limit of 20,000 resources". */
export function describeLimit(name: LimitName): string {
  const [what, unit] = SUBJECTS[name];
  const amount = unit === 'MB' ? LIMITS[name] / 1024 / 1024 : LIMITS[name];
  return `${what} the playground's limit of ${amount.toLocaleString('en-US')} ${unit}`;
}
