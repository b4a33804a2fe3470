import { changeDraft } from './making.ts';

export function TitleField({ title }: { title: string }) {
  return (
    <label className="field">
      Title
      <input className="input" value={title} onChange={({ target }) => changeDraft({ title: target.value })} />
    </label>
  );
}
