import { groupBy } from '../core/collections.ts';
import { clip, oneLine } from '../core/text.ts';
import { fileTypeOf } from '../languages/index.ts';
import type { Source } from '../languages/language.ts';
import { yamlEntries } from '../languages/manifests/formats/yaml.ts';
import { CHECK_NAME, checker } from '../runners/checkers.ts';
import { type Command, calledBy, commandsIn } from '../runners/commands.ts';
import { RUNNERS } from '../runners/index.ts';
import type { Runner } from '../runners/runner.ts';
import type { VerifyContext } from './context.ts';

const STEP = /^(?:run|script|command|bash)$/;
const TEST_OR_BUILD =
  /^(?!echo|cd|rm|cp|mv|mkdir|git|test)(?:\S+ ){0,3}(?:\S*[:/-])?(?:tests?|e2e|coverage|build|compile|assemble|package|tox|nox)[ :-]/;
const MAX_CALL_DEPTH = 3;
const MAX_COMMAND = 100;

/** What has been run here: the commands of the gates, and the runners that ran all their tests. */
export interface Done {
  gates: readonly string[];
  runners: readonly Runner[];
}

/** The test, lint, type and build steps of the CI files that nothing here has stood in for. */
export function stepsWithoutEvidence({ snapshot, files }: VerifyContext, done: Done): string[] {
  const leavesOf = (command: Command, depth = 0): Command[] => {
    const text = depth < MAX_CALL_DEPTH && calledBy(command, files.read);
    return text ? commandsOf(text).flatMap((inner) => leavesOf(inner, depth + 1)) : [command];
  };
  const gated = new Set(
    done.gates
      .flatMap((text) => commandsOf(text))
      .flatMap((command) => [command, ...leavesOf(command)])
      .map(({ plain }) => plain),
  );
  const isDone = ({ plain }: Command) => gated.has(plain) || done.runners.some(({ command }) => command?.test(plain));

  const pipelines = [...snapshot.keys()].filter((path) => fileTypeOf(path)?.family === 'ci' && !/Taskfile/.test(path));
  const steps = pipelines.flatMap((path) =>
    commandsInPipeline(path, files.read(path) ?? '').map((command) => ({ path, command })),
  );
  const open = steps.filter(({ command }) => {
    const leaves = leavesOf(command).filter(isCheck);
    return !isDone(command) && (leaves.length > 0 ? !leaves.every(isDone) : isCheck(command));
  });
  return [...groupBy(open, ({ command }) => command.plain).values()].flatMap((same) =>
    same.slice(0, 1).map(({ path, command }) => oneLine(`${path}:${command.line} ${clip(command.text, MAX_COMMAND)}`)),
  );
}

function commandsOf(text: string, line = 1): Command[] {
  return commandsIn({ text, owner: '', line });
}

function commandsInPipeline(path: string, text: string): Command[] {
  try {
    return yamlEntries({ path, text } as Source).flatMap(({ keys, value, line }) => {
      const key = keys.at(-1) ?? '';
      if (key === 'uses')
        return CHECK_NAME.test(value.replace(/@.*/, '')) ? commandsOf(value.replace(/@.*/, ''), line) : [];
      return STEP.test(key) ? commandsOf(value, line) : [];
    });
  } catch {
    // `check` reports a file that does not parse.
    return [];
  }
}

function isCheck({ plain }: Command): boolean {
  if (/ (?:i|install|add|get) /.test(plain) || /^(?:echo|cd) /.test(plain)) return false;
  return (
    checker.command.test(plain) ||
    CHECK_NAME.test(plain) ||
    TEST_OR_BUILD.test(plain) ||
    RUNNERS.some(({ command }) => command?.test(plain))
  );
}
