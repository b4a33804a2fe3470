// `.Files`: the files of a chart that are not templates.
import { toByteString } from '../../base/index.ts';
import { baseName } from '../../go/index.ts';
import type { ChartFile } from '../chart/chart.ts';
import { decode, encode } from '../data/bytes.ts';
import { computes } from '../data/define.ts';
import { Bytes, Dict, strings, type Held, type Value } from '../data/value.ts';
import { PLAIN_YAML, printYaml } from '../functions/formats/print-yaml.ts';
import type { Label } from './capabilities.ts';
import { compileGlob } from './glob.ts';

/** Helm drops a byte order mark from every file. */
export function bytesOfFile(file: ChartFile | undefined): string {
  const content = file?.content() ?? '';
  return (typeof content === 'string' ? encode(content) : toByteString(content)).replace(/^\xef\xbb\xbf/, '');
}

export function filesObject(files: readonly ChartFile[], label: Label): Dict {
  const byName = new Map(files.map((file) => [encode(file.name), file]));
  const fromFile = (name: string, convert: (bytes: () => string) => Value): Held => {
    const file = byName.get(name);
    const builtIn = {
      name: 'Files',
      argument: decode(name),
      get span() {
        const source = file?.source();
        return source && { source, start: 0, end: source.text.length };
      },
    };
    return label(
      convert(() => bytesOfFile(file)),
      builtIn,
    );
  };
  const reader = (convert: (bytes: string) => Value) =>
    computes(['string'], (name) => fromFile(name, (bytes) => convert(bytes())));
  const asYaml = (convert: (bytes: string) => string) =>
    computes([], () => {
      const entries = [...byName.keys()].map(
        (name) => [baseName(name), fromFile(name, (bytes) => convert(bytes()))] as const,
      );
      return printYaml(label(new Dict(new Map(entries)), { name: 'Files' }), PLAIN_YAML);
    });
  const methods = {
    Get: reader((bytes) => bytes),
    GetBytes: reader((bytes) => new Bytes(() => bytes)),
    Lines: reader((bytes) => strings(bytes === '' ? [] : bytes.replace(/\n$/, '').split('\n'))),
    Glob: computes(['string'], (glob) => {
      const matches = compileGlob(decode(glob));
      return filesObject(
        files.filter(({ name }) => matches(name)),
        label,
      );
    }),
    AsConfig: asYaml((bytes) => bytes),
    AsSecrets: asYaml((bytes) => btoa(bytes)),
  };
  const entries = [...byName.keys()].map((name) => [name, fromFile(name, (bytes) => new Bytes(bytes))] as const);
  return new Dict(new Map(entries), 'engine.files', methods);
}
