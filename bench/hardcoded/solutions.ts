import { execFileSync } from 'node:child_process';
import { present } from '../present.ts';

/** A program that reads standard input, and the example from its problem. It is only ever read, never run. */
export interface Solution {
  row: number;
  code: string;
  input: string;
  output: string;
}

/** Even rows are for tuning, and odd rows for measuring. */
export function readSolutions(repository: string, name: string, half: 'tuning' | 'measuring'): Solution[] {
  const args = ['-C', repository, 'show', `HEAD:datasets/claude_completions_${name}.jsonl`];
  const lines = execFileSync('git', args, { encoding: 'utf8', maxBuffer: 1 << 30 })
    .trim()
    .split('\n');
  return lines.flatMap((line, row) => {
    if ((row % 2 === 0) !== (half === 'tuning')) return [];
    const { completion, original_prompt: problem }: { completion: string; original_prompt: string } = JSON.parse(line);
    const [input = '', output = ''] = present(problem.split('Inputs:\n').at(-1)).split('\n\nOutputs:\n');
    const code = /```(?:python)?\n([\s\S]*?)(?:```|$)/.exec(completion)?.[1] ?? completion;
    return { row, code, input, output };
  });
}

/** A docstring becomes an empty one, since it may be all that a block holds. */
export function withoutComments(code: string): string {
  const tokens =
    /(^[ \t]*)(?:"""[\s\S]*?"""|'''[\s\S]*?''')|"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(#.*)/gm;
  return code.replace(tokens, (token, indent?: string, comment?: string) => {
    if (indent !== undefined) return `${indent}""`;
    return comment ? '' : token;
  });
}
