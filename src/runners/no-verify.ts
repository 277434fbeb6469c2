import { segmentsOf } from './shell.ts';

const HOOK_MANAGER_OFF = /^(?:(?:HUSKY|LEFTHOOK)=(?:0|false)|(?:HUSKY_SKIP_HOOKS|SKIP_SIMPLE_GIT_HOOKS|SKIP)=.+)$/;
const RUNS_HOOKS = /^(?:commit|push|merge|pull|rebase|am)$/;
const TAKES_VALUE = /^(?:-[a-z]*[mFCc]|--(?:message|file|author|date))$/;

/** The word with which a command keeps git from running its hooks, if it does. */
export function skipsGitHooks(command: string): string | undefined {
  return skippedHooksIn({ text: command, line: 1 })[0]?.word;
}

export function skippedHooksIn({ text, line }: { text: string; line: number }): { word: string; line: number }[] {
  const segments = text.includes('git') ? segmentsOf(text, line) : [];
  return segments.flatMap((segment) => {
    const word = bypassIn(segment.words);
    return word ? { word, line: segment.line } : [];
  });
}

function bypassIn(words: string[]): string | undefined {
  const git = words.indexOf('git');
  const isProgram = git >= 0 && words.slice(0, git).every((word) => /^(?:\w+=|(?:env|rtk|sudo|then|do)$)/.test(word));
  const verb = words.findIndex(
    (word, index) => index > git && !word.startsWith('-') && !/^-[Cc]$/.test(words[index - 1] ?? ''),
  );
  if (!isProgram || !RUNS_HOOKS.test(words[verb] ?? '')) return undefined;

  const settings = words.slice(0, verb);
  const options = words.filter((_, index) => index > verb && !TAKES_VALUE.test(words[index - 1] ?? ''));
  // For the other verbs, -n is a dry run or leaves out a summary.
  const isShortForm = (option: string) => words[verb] === 'commit' && /^-[aqsv]*n[a-z]*$/.test(option);
  return (
    settings.find((word) => HOOK_MANAGER_OFF.test(word) || /^core\.hookspath=/i.test(word)) ??
    options.find((option) => option === '--no-verify' || isShortForm(option))
  );
}
