import { memo } from 'react';

const ENTRY = /^( *(?:- )*)(?:("[^"]*"|'[^']*'|[^\s"'#][^\s]*?):(?: |$))?/;
const LITERAL = /^(-?\d+(\.\d+)?|true|false|null)$/;

/** Colours a line from its own text. That is enough, because kustomize prints YAML in a regular form. */
export const YamlLine = memo(function YamlLine({ text }: { text: string }) {
  if (text === '---') return <span className="muted">{text}</span>;
  const [entry = '', indent = '', key = ''] = ENTRY.exec(text) ?? [];
  const value = text.slice(entry.length);
  return (
    <>
      {indent}
      {key && <span className="yaml-key">{key}</span>}
      {entry.slice(indent.length + key.length)}
      {LITERAL.test(value) ? <span className="yaml-literal">{value}</span> : value}
    </>
  );
});
