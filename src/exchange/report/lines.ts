// What a single line of a report can be. Text copied from a rendered page has no fences, so we have only its lines.

const EXTENSIONS =
  'ya?ml|ymal|yalm|yam|json|env|properties|txt|conf|config|cfg|cnf|ini|toml|xml|sh|py|js|lua|sql|md|html|csv|pem|crt|key|tpl|tmpl|patch|secret';
const FOLDERS = String.raw`(?:[\p{L}\p{N}_.~@+-]{0,100}[/\\]){0,20}`;
const NAME = String.raw`[\p{L}\p{N}_.@%+-]{0,100}\.(?:${EXTENSIONS})|\.env\.\w+`;
const PATH = new RegExp(`^${FOLDERS}(?:${NAME})$`, 'iu');

/** Whether a word is the path of a file, going by its ending. */
export function isFileName(word: string): boolean {
  return PATH.test(word) || /^(?:\S{0,300}[/\\])?Dockerfile$|^\S{1,300}[/\\]Kustomization$/.test(word);
}

/** A line without its Markdown and HTML markup. */
export function withoutMarkup(line: string): string {
  return line
    .replace(/<\/?[a-z][^<>]*>/gi, '')
    .replace(/^\s*(?:(?:#{1,6}|[-*+>•▶▼►]|\d+[.)])\s+)+/, '')
    .replace(/\\([_*.-])(?![.\\])/g, (whole, character: string) => (character === '_' ? character : whole))
    .replace(/[`*"“”]/g, '')
    .trim()
    .replace(/^(_{1,2})(.+?)\1(:?)$/, '$2$3');
}

/** The path in a line that does nothing but name a file, such as `**base/app.yaml**:` or `File: app.yaml (the base)`. */
export function labelIn(line: string): string | undefined {
  const [, path] = /^(?:(?:file(?:name)?|path):?\s+)?(\S+?)\s*:?(?:\s*\([^()]*\):?)?$/i.exec(withoutMarkup(line)) ?? [];
  return path !== undefined && isFileName(path) ? path : undefined;
}

export interface FileMarker {
  style: 'txtar' | 'tail' | 'comment';
  path: string;
}

/** A line among code that starts a file. */
export function markerIn(line: string): FileMarker | undefined {
  const [, txtar] = /^-- (\S.*?) --\s*$/.exec(line) ?? [];
  if (txtar && (!txtar.includes(' ') || isFileName(txtar.split(' ').at(-1) ?? '')))
    return { style: 'txtar', path: txtar };
  const [, tail] = /^==> (.+) <==\s*$/.exec(line) ?? [];
  if (tail) return { style: 'tail', path: tail };
  const [, comment] = /^(?:--- )?(?:#+|\/\/|;|---|===)[ \t=-]*(?:cat )?(\S.*)$/.exec(line) ?? [];
  const path = comment && !/^# ?- |^--- a\//.test(line) ? labelIn(comment.replace(/ [ #=-]*$/, '')) : undefined;
  return path ? { style: 'comment', path } : undefined;
}

const PROMPTS = [
  /^(?:\([\w.-]+\) )?[$%❯›»λ](?: +|$)/,
  /^PS(?: [^>]*)?> */,
  /^[A-Z]:\\[^>]*> */,
  /^(?:\([\w.-]+\) )?\[[^\]]*@[^\]]*\] ?[$#](?: +|$)/,
  /^(?:\([\w.-]+\) )?[\w.-]+@[\w.-]+(?:[: ][^$#%]*)?[$#%](?: +|$)/,
  /^(?:(?:ba|z)?sh-[\d.]+|[~/][\w./-]* ?)[$#%❯](?: +|$)/,
  /^➜ +(?:\S+ +(?:git:\(\S+\) +(?:✗ +)?)?(?=(?:cat|cd|ls|tree|tail|head|kustomize|kubectl)\b))?/,
  /^ ?[^\w\s#>*`'"-]{1,2}>? (?=(?:cat|cd|ls|tree|kustomize|kubectl) )/u,
  /^[>#] (?=(?:cat|type) \S+\.\w+\s*$|kustomize (?:build|version)(?: \S+)?\s*$|kubectl kustomize \S+\s*$|(?:cd \S+|tree|ls)\s*$)/,
];

/** What was typed at a shell's prompt. */
export function typedIn(line: string): string | undefined {
  const prompt = PROMPTS.find((pattern) => pattern.test(line));
  if (!prompt) return undefined;
  const typed = line.replace(prompt, '').trimEnd();
  const isWindows = /^(?:PS|[A-Z]:)/.test(line) || /\s\.{1,2}\\/.test(typed);
  return isWindows ? typed.replaceAll('\\', '/') : typed;
}

const COMMANDS = [
  /^(?:cat|tee|mkdir|touch|cd|pushd|cp|mv|rm|diff|cmp|sed|chmod|curl|ls|tail|head|find) +(?:[-<>"'$]|\S+\s*(?:$|[<>|&;])|\S*[./]|\S+ \S+\s*$)/,
  /^(?:echo|printf|base64) .*(?:[>|]|['"]\s*$)|^(?:echo|printf) +(?:-\w+ +)?['"]/,
  /^(?:popd|ls|pwd|tree)\s*$|^tree [-.]|^set [-+]|^(?:export|local|readonly) \w+=/,
  /^(?:\S*\/)?(?:kustomize\S* (?:build|version|create|init|edit \w+ \w+)|flux build (?:ks|kustomization)|(?:kubectl|oc|k) (?:kustomize|version|apply -k))(?: +(?:\S+|\S*[./-].*|\S+ +[-|>&].*))?\s*$/,
  /^(?:function +[\w-]+|[\w-]+ *\(\)) *(?:\(\) *)?(?:\{|$)|^for \w+ in .*(?:; *do\b|[^.:]$)|^if +(?:\[|!|test )|^\( *cd /,
  /^[a-z].*<<-? *['"\\]?[A-Z]+\b/,
];

/** A command with no prompt before it. A sentence such as "kustomize build fails for me" is not a command. */
export function isCommand(line: string): boolean {
  return line.length < 2000 && COMMANDS.some((pattern) => pattern.test(line));
}

export const isAssignment = (line: string): boolean => /^[A-Za-z_]\w*=/.test(line);

/** What a report presents a block as, if not a file. `hoped` is weaker than `expected`, which has its own heading. */
export type BlockRole = 'expected' | 'hoped' | 'actual' | 'workaround';
type ReportSection = BlockRole | 'version' | 'other';

const HEADINGS: [RegExp, ReportSection][] = [
  [/^(?:expected|desired|wanted)(?: (?:output|results?|behaviou?r|yaml))?$/, 'expected'],
  [/^what (?:did )?(?:you|i) expect(?:ed)?(?: to (?:happen|see))?$/, 'hoped'],
  [/^(?:(?:actual|current|observed)(?: (?:output|results?|behaviou?r))?|output|results?|error|got)$/, 'actual'],
  [/^(?:(?:kustomize|kubectl) )?versions?$/, 'version'],
  [/^(?:what happened|(?:how can we|how to|steps to|to) reproduce.*|files(?: that can reproduce.*)?)$/, 'other'],
  [/^(?:describe the bug|operating system|platform|environment|additional context|anything else.*)$/, 'other'],
  [/^(?:\w+ )?work-?arounds?$/, 'workaround'],
];

const POST_HEADERS = [
  /^\[([\w-]+)\]$/,
  /^@?([\w[\]-]+) (?:· .*|(?:commented|opened(?: this issue)?|on)(?: \S+){0,3} )(?:\d{4}|ago|\d\d?$)/,
  /^()(?:\d+ Answers?|answered \w{3} \d.*)$/,
];

/** The author in a line that starts a post of a thread. Empty if the line does not name one. */
export function authorIn(line: string): string | undefined {
  return POST_HEADERS.map((header) => header.exec(withoutMarkup(line))?.[1]).find((author) => author !== undefined);
}

/** The part of a report that a heading starts. An author's name starts one too. */
export function sectionIn(line: string): ReportSection | undefined {
  const words = withoutMarkup(line).replace(/[:?]$/, '').toLowerCase();
  const known = HEADINGS.find(([pattern]) => pattern.test(words))?.[1];
  return (
    known ?? (/^#{2,6} |^\*\*[^*]+\*\*:?$|<summary>/.test(line) || authorIn(line) !== undefined ? 'other' : undefined)
  );
}

export function isSentence(line: string): boolean {
  const words = line.trim().split(/\s+/);
  if (/[=;{}]/.test(line) || !/^[\p{L}`*]/u.test(line)) return /^\p{Extended_Pictographic}/u.test(line);
  return words.length >= 5 || (/^\p{Lu}/u.test(line) && /[.:?!]$/.test(line.trimEnd()));
}

export const isBlank = (line: string | undefined): boolean => line === undefined || line.trim() === '';
