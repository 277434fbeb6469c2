import { type ParseArgsConfig, parseArgs } from 'node:util';
import { messageOf, UserError } from '../core/errors.ts';

export interface Command {
  /** One line for `vigia --help`. */
  summary: string;
  /** For `vigia NAME --help`: the forms of the call, then its options. */
  usage: string;
  /** Returns the exit code. Throws `UserError` for bad input. */
  run(args: string[]): Promise<number>;
}

export function parse<const Options extends NonNullable<ParseArgsConfig['options']>>(
  args: string[],
  options: Options,
  maxOperands = 0,
) {
  try {
    const parsed = parseArgs({ args, options, allowPositionals: true });
    if (parsed.positionals.length <= maxOperands) return parsed;
    const extra = parsed.positionals[maxOperands];
    const hint = maxOperands === 0 && 'base' in options ? '; a revision goes after --base' : '';
    throw new Error(`unexpected argument '${extra}'${hint}`);
  } catch (error) {
    // Node follows its first sentence with advice about `--` that fits none of these commands.
    throw new UserError(messageOf(error).split(/\.\s/)[0]);
  }
}

/** An option's value among its choices. The first choice is the default. */
export function choice<const T extends string>(
  option: string,
  value: string | undefined,
  choices: readonly [T, ...T[]],
): T {
  const chosen = choices.find((candidate) => candidate === (value ?? choices[0]));
  if (!chosen) throw new UserError(`--${option} takes ${choices.join(', ')}, not '${value}'`);
  return chosen;
}
