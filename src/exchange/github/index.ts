// Imports and remotes from GitHub. The page loads this part on demand.
export { addressOfRemote, isGitHubUrl, usableUrlFor, webPageAddress, type PageAddress } from './address.ts';
export type { GitHubNetwork } from './client.ts';
export { importFromGitHub, type PullRequestImport } from './import.ts';
export type { FilesOfSides } from './pull-request.ts';
export { fetchRemotes, findUsableUrl, withCopies, type RemoteCopies } from './remotes.ts';
export { suppliedBase, suppliedFile } from './supplied.ts';
