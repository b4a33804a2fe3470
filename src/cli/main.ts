#!/usr/bin/env node
import { version } from '../../package.json' with { type: 'json' };
import { isInferred } from '../model/index.ts';
import { HELP, readArguments } from './arguments.ts';

// Each is loaded only when asked for, so that `build` starts quickly.
const COMMANDS = {
  serve: () => import('./commands/serve.ts'),
  build: () => import('./commands/build.ts'),
  explain: () => import('./commands/explain.ts'),
  check: () => import('./commands/check.ts'),
  diff: () => import('./commands/diff.ts'),
  link: () => import('./commands/link.ts'),
  'course check': async () => ({ run: (await import('./commands/course.ts')).check }),
  'course link': async () => ({ run: (await import('./commands/course.ts')).link }),
};

/** With `--exit-code`, 1 stands for a change. */
const ERROR_STATUS = process.argv.includes('--exit-code') ? 2 : 1;

for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    // The program that reads the output has stopped, as `head` does.
    if (error.code === 'EPIPE') process.exit();
    const reason = error.message.replace(/^E[A-Z]+: (.*), write$/, '$1');
    if (stream === process.stdout) console.error(`Error: write /dev/stdout: ${reason}`);
    process.exit(ERROR_STATUS);
  });
}

try {
  const { command, options } = readArguments(process.argv.slice(2));
  if (isInferred(options.release))
    console.error(
      `# Note: ${options.release} is inferred from upstream's source, and not recorded from a real binary.`,
    );
  if (options.flux) options.dir ??= (await import('./flux.ts')).folderOfFlux(options.flux);
  if (command === 'help') console.log(HELP);
  else if (command === 'version') console.log(version);
  else process.exitCode = await (await COMMANDS[command]()).run(options);
} catch (error) {
  console.error(`Error: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = ERROR_STATUS;
}
