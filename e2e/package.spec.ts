import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from './command.ts';
import { configMap, expect, SMALL } from './playground.ts';

const output = (cwd, program, ...args) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** The files as they are now, committed or not. Packing builds, and so must not touch the `dist` that tests read. */
function copyOfProject(root) {
  const copy = path.join(root, 'project');
  const listed = output('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
  for (const file of listed.filter((name) => existsSync(name))) cpSync(file, path.join(copy, file));
  return copy;
}

const SOURCES = {
  'the packed file': (copy) => {
    output(copy, 'npm', 'ci', '--ignore-scripts', '--prefer-offline', '--no-audit');
    output(copy, 'npm', 'pack');
    return path.join(
      copy,
      readdirSync(copy).find((name) => name.endsWith('.tgz'))!,
    );
  },
  'a git URL': (copy) => {
    output(copy, 'git', 'init');
    output(copy, 'git', 'add', '.');
    output(copy, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-qm', 'Test');
    return `git+${pathToFileURL(copy).href}`;
  },
};

const PROGRAM = `import { build, type BuildResult } from 'kustomize-playground';
const result: BuildResult = build(${JSON.stringify(SMALL)});
// @ts-expect-error A result must be checked first, so the types are real.
result.yaml;
if (result.ok) console.log(result.yaml.trim());
`;

for (const [name, prepare] of Object.entries(SOURCES)) {
  test(`installed from ${name}, the command, the server and the library work`, async ({ shell, playground, page }) => {
    test.setTimeout(600_000);
    const source = prepare(copyOfProject(shell.root));
    shell.write({ ...SMALL.files, 'package.json': '{"type": "module"}', 'program.ts': PROGRAM });
    output(shell.root, 'npm', 'install', '--prefer-offline', '--no-audit', source);

    const installed = readdirSync(path.join(shell.root, 'node_modules'));
    const { devDependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
    expect(installed.filter((folder) => folder in devDependencies)).toEqual([]);

    shell.program = path.join(shell.root, 'node_modules/.bin/kustomize-playground');
    expect(output(shell.root, shell.program, 'build', 'overlay')).toBe(configMap('dev-settings'));
    expect(shell.run(['explain', 'overlay']).status).toBe(0);

    output(shell.root, path.resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'program.ts');
    expect(output(shell.root, process.execPath, 'program.js')).toBe(configMap('dev-settings'));

    await page.goto(await shell.serve(['overlay']));
    await expect(playground.output).toContainText('dev-settings');
  });
}
