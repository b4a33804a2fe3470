// Works out which files a script would write, by reading it. Nothing is run: a command is either one of the few that
// `programs.ts` describes, or has no effect.
import type { Command, CompoundList, Function as Definition, Redirection, Statement } from 'unbash';
import { ImportError } from '../../import-error.ts';
import { ScriptDisk, type BuildCommand } from './disk.ts';
import { outputOf } from './programs.ts';
import { statementsAt } from './statement.ts';
import { expandArgument, expandHeredoc, expandWord, UNKNOWN, type ShellContext } from './words.ts';

const MOST_STEPS = 200_000;
const MOST_CALLS_DEEP = 50;
/** Each command that is never closed is parsed to the end of the report, which counts too. */
const MOST_CHARACTERS = 20_000_000;

export class Shell implements ShellContext {
  readonly disk = new ScriptDisk();
  readonly #variables = new Map<string, string>();
  readonly functions = new Map<string, Definition['body']>();
  readonly #calls: string[][] = [];
  readonly #spent: { steps: number; characters: number };

  /** All posts of a thread share one `spent`. */
  constructor(spent: { steps: number; characters: number }) {
    this.#spent = spent;
  }

  /** Reads the command that starts on a line. Returns the line after it, what it builds and the files that it prints. */
  read(lines: string[], start: number): { end: number; builds: BuildCommand[]; shown: string[] } {
    const [[statements, end], earlier] = [statementsAt(lines, start, this), this.disk.builds.length];
    this.disk.shown = [];
    this.#list(statements, UNKNOWN);
    return { end, builds: this.disk.builds.slice(earlier), shown: this.disk.shown };
  }

  variable(name: string): string | undefined {
    if (name === 'PWD') return this.disk.cwd;
    return /^\d$/.test(name) ? this.#calls.at(-1)?.[Number(name)] : this.#variables.get(name);
  }

  substitute({ commands }: Pick<CompoundList, 'commands'>, input = UNKNOWN): string {
    const { cwd } = this.disk;
    const output = this.#list(commands, input);
    this.disk.cwd = cwd;
    return output;
  }

  spend(text: string): string {
    const [steps, characters] = [++this.#spent.steps, (this.#spent.characters += text.length)];
    if (steps > MOST_STEPS || characters > MOST_CHARACTERS || this.#calls.length > MOST_CALLS_DEEP) {
      throw new ImportError(
        'The script in this text repeats or grows too much, or leaves too many quotes open. Paste the files it writes.',
      );
    }
    return text;
  }

  #list(statements: readonly Statement[], input: string): string {
    return statements.map(({ command }) => this.#node(command, input)).join('');
  }

  #node(node: Statement['command'] | CompoundList, input: string): string {
    this.spend('');
    switch (node.type) {
      case 'Command':
        return this.#redirected(node.redirects, input, (given) => this.#command(node, given));
      case 'Redirected':
        return this.#redirected(node.redirects, input, (given) => this.#node(node.command, given));
      case 'Pipeline':
        return node.commands.reduce((piped, command) => this.#node(command, piped), input);
      case 'AndOr': {
        // Every command is taken to succeed, but for a test, which guards what comes after it.
        const wanted = node.commands.filter(
          (_, at) => node.operators[at - 1] !== '||' || isTest(node.commands[at - 1]),
        );
        return wanted.map((command) => this.#node(command, input)).join('');
      }
      case 'CompoundList':
        return this.#list(node.commands, input);
      case 'BraceGroup':
        return this.#list(node.body.commands, input);
      case 'Subshell':
        return this.substitute(node.body, input);
      case 'If':
        this.#list(node.clause.commands, input);
        return this.#list(node.then.commands, input);
      case 'For': {
        const values = (node.wordlist ?? []).flatMap((word) => {
          const expanded = expandArgument(word, this);
          return word.text.startsWith('$') ? expanded.flatMap((value) => value.split(/\s+/)) : expanded;
        });
        const outputs = values.map((value) => {
          this.#variables.set(node.name.value, value);
          return this.#list(node.body.commands, input);
        });
        return outputs.join('');
      }
      case 'Function':
        this.functions.set(node.name.value, node.body);
        return '';
      default:
        return UNKNOWN;
    }
  }

  #command({ name, prefix, args }: Command, input: string): string {
    const words = name ? [expandWord(name, this)] : [];
    for (const each of [...prefix, ...args]) {
      if (each.type === 'Word') words.push(...expandArgument(each, this));
      else if (each.type === 'Assignment' && each.value.type === 'Word') {
        const before = each.append ? (this.variable(each.name) ?? '') : '';
        this.#variables.set(each.name, before + expandWord(each.value, this));
      }
    }
    if (words.length === 0) return '';
    const body = this.functions.get(words[0] ?? '');
    if (!body) return this.spend(outputOf(words, input, this.disk));
    this.#calls.push(words);
    const output = this.#node(body, input);
    this.#calls.pop();
    return output;
  }

  #redirected(redirects: readonly Redirection[], piped: string, run: (input: string) => string): string {
    let input = piped;
    let target: { path: string; appends: boolean } | undefined;
    for (const redirect of redirects) {
      if (redirect.type === 'HereDoc') input = expandHeredoc(redirect, this);
      else if (redirect.target && !(redirect.descriptor?.type === 'FileDescriptor' && redirect.descriptor.value > 1)) {
        const word = expandWord(redirect.target, this);
        if (redirect.type === 'HereString') input = `${word}\n`;
        else if (redirect.operator === '<') input = this.disk.read(word);
        else if (/^&?>[>|]?$/.test(redirect.operator))
          target = { path: word, appends: redirect.operator.endsWith('>>') };
      }
    }
    const output = run(input);
    if (!target) return output;
    this.disk.write(target.path, output, target.appends);
    return '';
  }
}

function isTest(node: Statement['command'] | undefined): boolean {
  return node?.type === 'TestCommand' || (node?.type === 'Command' && /^(?:\[|test)$/.test(node.name?.text ?? ''));
}
