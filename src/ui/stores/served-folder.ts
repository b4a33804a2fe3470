// The folder that the `kustomize-playground` command serves. It marks the page that it hands out with this tag.
import type { Workspace } from '../../engine/workspace.ts';
import { fromLink } from '../../exchange/link.ts';

export const SERVED_FOLDER = document.querySelector<HTMLMetaElement>('meta[name="served-folder"]')?.content;

export async function fetchServedFolder(): Promise<{ name: string; workspace: Workspace }> {
  const response = await fetch(SERVED_FOLDER ?? '');
  if (!response.ok) throw new Error(await response.text());
  const { name, link } = (await response.json()) as { name: string; link: string };
  return { name, workspace: fromLink(link) };
}
