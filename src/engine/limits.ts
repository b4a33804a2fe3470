/** Past one of these, the work is refused at once with a message that names it. */
export const LIMITS = {
  workspaceBytes: 64 * 1024 * 1024,
  workspaceFiles: 20_000,
  resources: 20_000,
  kustomizations: 5_000,
  nesting: 500,
  copiedNodes: 1_000_000,
} as const;

export type LimitName = keyof typeof LIMITS;
