// The same files, written down in each layout that people use, are read back exactly.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { ImportError, readReport } from '../../src/index.ts';
import { fence, indent, MAP, resource, SERVICE } from './report-text.ts';

const TREES = {
  'a base and an overlay': {
    dir: 'envs/night_shift',
    files: {
      'app/kustomization.yaml':
        'apiVersion: kustomize.config.k8s.io/v1beta1\nkind: Kustomization\n\nresources:\n  - all.yml\n',
      'app/all.yml': `---\n${MAP}data:\n  run: |\n    # not/a/marker.yaml\n    cat a > b\n\n    echo $HOME\n\n---\n# The service\n${SERVICE}`,
      'envs/night_shift/kustomization.yaml':
        'resources:\n- ../../app\n# - old.yaml\n\npatches:\n- path: ops.json\n  target:\n    kind: Service\n\nconfigMapGenerator:\n- name: m\n  envs:\n  - app.env\n',
      'envs/night_shift/ops.json': '[\n  {"op": "remove", "path": "/spec"}\n]\n',
      'envs/night_shift/app.env': '# levels\nLEVEL=debug\nURL=http://a/b\n',
    },
  },
  'one folder': {
    dir: '.',
    files: {
      'job.yaml': resource('Job', 'nightly', 'spec:\n  image: shop/job:5.4.0\n'),
      'nginx.conf': 'server {\n  listen 80;\n}\n',
      'app.ini': '[page]\nfont = serif\n\n[print]\nsize = 2\n',
      'kustomization.yml':
        'namePrefix: a-\nresources: [job.yaml]\nconfigMapGenerator:\n- name: c\n  files:\n  - nginx.conf\n  - app.ini\n',
    },
  },
};

const each =
  (write: (path: string, text: string) => string, between = '\n') =>
  (files) =>
    Object.entries(files)
      .map(([path, text]) => write(path, text as string))
      .join(between);
const fencedAs = (info: string, layout) => (files) => fence(layout(files), info);
const windows = (path: string) => `.\\${path.replaceAll('/', '\\')}`;

const LAYOUTS: Record<string, (files) => string> = {
  'path comments': each((path, text) => fence(`# ${path}\n${text}`, 'yaml')),
  'path comments with a word': each((path, text) => fence(`# File: ./${path}\n${text}`)),
  'path comments in one fence': fencedAs(
    'yaml',
    each((path, text) => `# ${path}\n${text}`, '---\n'),
  ),
  'path comments, rendered': each((path, text) => `# ${path}\n${text}`),
  'path comments, rendered without gaps': each((path, text) => `# ${path}\n${text}`, ''),
  'bold labels': each((path, text) => `**${path}:**\n${fence(text)}`),
  'underscored labels': each((path, text) => `__${path}__\n\n${fence(text)}`),
  headings: each((path, text) => `### \`${path}\`\n\n${fence(text)}`),
  'top headings with a remark': each((path, text) => `# ${path}\n\nNothing special here.\n\n${fence(text)}`),
  'a numbered list': each((path, text) => `1. Create \`${path}\`:\n\n${indent(fence(text), '   ')}`),
  'a quotation': each((path, text) => `${path}\n${fence(text)}`.replace(/^(?=[^])/gm, '> ')),
  'details without gaps': each((path, text) => `<details><summary>${path}</summary>\n${fence(text)}</details>\n`),
  'titles on fences': each((path, text) => fence(text, `yaml title="${path}"`)),
  sentences: each((path, text) => `And here is my ${path}, unchanged:\n\n${fence(text)}`),
  'indented blocks': each((path, text) => `Then \`${path}\` has\n\n${indent(text, '    ')}`),
  'indented blocks with NBSP': each(
    (path, text) => `**${path}**\n\n${indent(text, '    ').replaceAll('  ', '\u00a0 ')}`,
  ),
  'labels, rendered': each((path, text) => `${path}\n\n${text}`),
  'colon labels, rendered': each((path, text) => `${path}:\n${text}`),
  'sentences, rendered': each((path, text) => `${path} is short, and it looks like this:\n\n${text}`),
  'a transcript': fencedAs(
    'console',
    each((path, text) => `me@box:~/src$ cat ${path}\n${text}`, ''),
  ),
  'a transcript from zsh': fencedAs(
    '',
    each((path, text) => `➜  src git:(main) ✗ cat ./${path}\n${text}`),
  ),
  'a transcript in many fences': each((path, text) => `Next:\n${fence(`$ cat ${path}\n${text}`, 'sh')}`),
  'a transcript without prompts': fencedAs(
    '',
    each((path, text) => `cat ${path}\n${text}`),
  ),
  'a transcript, rendered': each((path, text) => `% cat ${path}\n${text}\nThat one is fine, I think.\n`),
  PowerShell: fencedAs(
    '',
    each((path, text) => `PS D:\\my work> gc ${windows(path)}\n${text}`, ''),
  ),
  'cmd.exe': each((path, text) => `C:\\work>type ${windows(path)}\n${text}`),
  'tail headers': fencedAs(
    '',
    each((path, text) => `==> ./${path} <==\n${text}`),
  ),
  'tail headers, rendered': each((path, text) => `==> ${path} <==\n${text}`),
  txtar: each((path, text) => `-- ${path} --\n${text}`, ''),
  'txtar in a fence': fencedAs(
    'txtar',
    each((path, text) => `-- ${path} --\n${text}`, ''),
  ),
  heredocs: fencedAs(
    'sh',
    each((path, text) => `mkdir -p $(dirname ${path})\ncat <<'EOF' >${path}\n${text}EOF\n`),
  ),
  'heredocs with tabs, rendered': each((path, text) => `tee ${path} >/dev/null <<-"END"\n${indent(text, '\t')}\tEND\n`),
  'heredocs at a prompt': fencedAs(
    '',
    each((path, text) => `$ cat > ${path} <<\\EOF\n${`${text}EOF`.replace(/^/gm, '> ')}\n`, ''),
  ),
  'a function that takes a heredoc': (files) =>
    `#!/bin/bash\nD=$(mktemp -d)\nfunction w {\n  local f="$D/$1"\n  mkdir -p "\${f%/*}"\n  cat > "$f"\n}\n\n${each((path, text) => `w ${path} <<'X'\n${text}X\n`)(files)}`,
  echo: fencedAs('bash', (files) => `cd /tmp/case\n${each((path, text) => `echo '${text}' > ${path}\n`)(files)}`),
};

describe.each(Object.entries(TREES))('%s', (_, { files, dir }) => {
  describe.each(Object.entries(LAYOUTS))('laid out with %s', (layout, write) => {
    const code = (text: string) => (write(files).includes('```') ? fence(text) : text);
    const title = (text: string) => (write(files).includes('```') ? `### ${text}` : text);

    test('in a question', () => {
      const report = `Note: this worked before. I use Helm 3.14.0 too.\n\n${write(files)}\nIsn't that right? Thanks!\n`;
      expect(readReport(report)).toStrictEqual({ files, dir, report: {} });
    });

    test('in the form, with CRLF', () => {
      const parts = [title('What happened?'), 'Nothing.', title('How can we reproduce it?'), write(files)];
      parts.push(
        title('Expected output'),
        code(SERVICE),
        title('Actual output'),
        code(MAP),
        title('Kustomize version'),
        '5.5',
      );
      expect(readReport(parts.join('\n\n').replaceAll('\n', '\r\n')), layout).toStrictEqual({
        files,
        dir,
        release: '5.5.0',
        expectedOutput: SERVICE,
        report: { output: MAP, expectedOutput: SERVICE, versions: [{ name: 'kustomize 5.5', works: false }] },
      });
    });
  });
});

test('any mixture of lines gives paths inside the root, or an ImportError', () => {
  const lines = Object.values(LAYOUTS).flatMap((write) => write(TREES['a base and an overlay'].files).split('\n'));
  const line = fc.constantFrom(...new Set(lines), 'cd ..', 'cd /', '$ cat /etc/a.yaml', '# ../../../../../../a.yaml');
  const property = fc.property(fc.array(line, { maxLength: 60, size: 'max' }), (some) => {
    try {
      const { files, dir } = readReport(some.join('\n'));
      expect([dir, ...Object.keys(files)].filter((path) => /^\/|^\.\.(?:\/|$)|^$/.test(path))).toEqual([]);
    } catch (error) {
      if (!(error instanceof ImportError)) throw error;
    }
  });
  fc.assert(property, { seed: 6, numRuns: 500 });
});
