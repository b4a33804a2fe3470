// Finds, replaces and masks secrets. It builds workspaces, so the page loads this part only in a Worker.
export { linkCopy } from './link-copy.ts';
export { HIDDEN, SecretMask } from './mask.ts';
export { SecretReplacer, type FoundSecret } from './replace.ts';
export { sharedCopy, withoutSecrets, type SharedCopy, type SharingChoices } from './shared-copy.ts';
export { unreadFiles, withoutFiles, type ServedWorkspace } from './unread-files.ts';
