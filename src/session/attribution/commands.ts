import { parse } from 'shell-quote';
import { baseName } from '../../core/text.ts';
import { oneOf } from '../../core/words.ts';

type Rule = (args: string[]) => boolean;

const ALWAYS_READ = oneOf(
  'ls cat head tail wc grep egrep fgrep pwd echo printf which type file stat du df diff cmp cut tr jq nl cd ' +
    'basename dirname realpath readlink date whoami uname column comm od ps test [ ' +
    'Get-Content Get-ChildItem Select-String Select-Object',
);
/** These leave the work tree and HEAD alone, whatever else they do. */
const GIT_READS = oneOf(
  'status log diff show blame grep branch tag remote fetch add ls-files ls-tree rev-parse rev-list describe ' +
    'shortlog merge-base cat-file check-ignore for-each-ref',
);
/** They decide what runs next, and do nothing. */
const NO_OPS = oneOf('true false :');
const SEPARATORS = oneOf('&& || ; |');

function without(options: RegExp): Rule {
  return (args) => !args.some((arg) => options.test(arg));
}

const READ_IF: Record<string, Rule> = {
  find: without(/^-(delete|exec|ok|fprint|fls)/),
  rg: without(/^--pre/),
  sort: without(/^(-\w*o|--output)/),
  tree: without(/^-o/),
  uniq: without(/^[^-]/),
  sed: ([option, script = '', ...files]) => option === '-n' && /^[\d,$p;]+$/.test(script) && without(/^-/)(files),
  git(args) {
    const [verb = ''] = args.filter((arg, index) => !arg.startsWith('-') && args[index - 1] !== '-C');
    return GIT_READS.test(verb) && without(/^--output/)(args);
  },
  gh: ([noun, verb = '']) => noun === 'api' || ['view', 'list', 'diff', 'checks', 'status'].includes(verb),
};

/** Whether a shell command cannot have written to the work tree. What is not understood may have. */
export function onlyReads(command: string): boolean {
  if (command.includes('$(') || command.includes('`')) return false;
  const programs: string[][] = [[]];
  for (const word of wordsOf(command)) {
    if (typeof word === 'string') programs.at(-1)?.push(word);
    else if ('pattern' in word) programs.at(-1)?.push(word.pattern);
    else if ('op' in word && SEPARATORS.test(word.op)) programs.push([]);
    else return false;
  }
  const acting = programs.filter(([program]) => program !== undefined && !NO_OPS.test(program));
  return acting.length > 0 && acting.every(isReader);
}

function isReader([path = '', ...args]: string[]): boolean {
  const program = path.startsWith('/usr/') || path.startsWith('/bin/') ? baseName(path) : path;
  return ALWAYS_READ.test(program) || (Object.hasOwn(READ_IF, program) && READ_IF[program]?.(args) === true);
}

/** Whether a command starts something that outlives it. */
export function detaches(command: string): boolean {
  return /(?<![&>|])&(?![&>])/.test(command) && wordsOf(command).some((word) => Object(word).op === '&');
}

/** The folders that a command enters, as it spells them. */
export function foldersEntered(command: string): string[] {
  if (!command.includes('cd ') && !command.includes('-C ')) return [];
  const words = wordsOf(command);
  const isEntering = (word: unknown) => word === 'cd' || word === '-C';
  return words.filter((word, index): word is string => typeof word === 'string' && isEntering(words[index - 1]));
}

function wordsOf(command: string): ReturnType<typeof parse> {
  const plain = command.replace(/[\d&]?>\s*(?:&\d|\/dev\/null)/g, ' ').replaceAll('\\\n', ' ');
  try {
    return parse(plain.replaceAll('\n', ' ; '), (name) => `$${name}`);
  } catch {
    return [{ op: '(' }];
  }
}
