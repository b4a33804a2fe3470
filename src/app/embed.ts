import { toLink } from '../exchange/index.ts';
import type { Workspace } from '../model/index.ts';

/** `?embed` is the compact page for an iframe. It keeps no drafts and never changes its address. */
export const IS_EMBEDDED = new URLSearchParams(location.search).has('embed');

/** `?keep` opens a link and saves it as a draft at once. */
export const KEEP_PARAMETER = 'keep';

/** The full page at this fragment. */
export function pageAddress(fragment: string): string {
  return new URL(location.pathname, location.href).href + fragment;
}

export function embedSnippet(link: string): string {
  const address = new URL(link);
  address.search = 'embed';
  // A URL has its quotes and angle brackets escaped already.
  const source = address.href.replaceAll('&', '&amp;');
  return `<iframe src="${source}" title="Kustomize Playground" width="100%" height="480" loading="lazy" allow="clipboard-write" style="border: 1px solid #8886; border-radius: 6px"></iframe>`;
}

export function openFullPage(workspace: Workspace): void {
  open(pageAddress(toLink(workspace)), '_blank', 'noopener');
}

export function keepInFullPage(workspace: Workspace): void {
  open(pageAddress(`?${KEEP_PARAMETER}${toLink(workspace)}`), '_blank', 'noopener');
}

/** The address of the folder that the `kustomize-playground` command serves. The command adds this tag to the page. */
export const SERVED_FOLDER = document.querySelector<HTMLMetaElement>('meta[name="served-folder"]')?.content;
