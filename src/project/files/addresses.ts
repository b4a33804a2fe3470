// An address is the fragment of the page's URL. It names what is open.
import { EXAMPLES, START_EXAMPLE, type Example } from '../../course/index.ts';
import { fromLink } from '../../exchange/index.ts';
import type { Workspace } from '../../model/index.ts';

export const draftAddress = (id: string) => `#draft=${id}`;
export const exampleAddress = (id: string) => `#example=${id}`;

/** Our own lessons need no course. For another course, the empty id is its first lesson that is not done. */
export function lessonAddress(id: string, course?: string): string {
  return course === undefined ? `#lesson=${id}` : `#course=${course}/${encodeURIComponent(id)}`;
}

/** The caller reads a draft or a lesson from its own storage. An example or a share link needs no storage. */
type AddressTarget =
  | { kind: 'draft'; id: string }
  | { kind: 'lesson'; id: string; course?: string }
  | { kind: 'course'; files: Workspace['files'] }
  | { kind: 'workspace'; name: string; workspace: Workspace; example?: Example };

/** The empty address is the start page. Throws a message for the user if the address cannot be read. */
export async function resolveAddress(address: string): Promise<AddressTarget> {
  const [, kind, id = ''] =
    /^#(draft|lesson|course|example)=(.*)$/.exec(address || exampleAddress(START_EXAMPLE.id)) ?? [];
  if (kind === 'draft' || kind === 'lesson') return { kind, id };
  if (kind === 'course') {
    const [course, lesson = ''] = id.split('/');
    return { kind: 'lesson', course, id: new URLSearchParams(`id=${lesson}`).get('id')! };
  }
  if (kind === 'example') {
    const example = EXAMPLES.find((candidate) => candidate.id === id);
    if (!example) throw new Error(`There is no example named \`${id}\`.`);
    return { kind: 'workspace', name: example.title, workspace: await example.load(), example };
  }
  // No link of ours has a `lessonDraft`, and the panel for making a lesson trusts that field.
  const { lessonDraft: _, ...sent } = fromLink(address) as Workspace & { lessonDraft?: unknown };
  if (sent.isCourse) return { kind: 'course', files: sent.files };
  const name = sent.attemptAt ? 'An attempt' : 'Shared link';
  const workspace = { ...sent, isFromLink: true };
  return { kind: 'workspace', name: sent.dir === '.' ? name : `${name}: ${sent.dir}`, workspace };
}
