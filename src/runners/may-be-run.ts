import { oneOf } from '../core/words.ts';

/** Programs that can show a runner's words without running it. */
const SHOWS_TEXT =
  oneOf(`cat bat head tail less more grep egrep rg ag sed awk cut sort uniq tr wc diff jq nl tee ls find
  tree cd pwd echo printf sleep true gh curl wget git mkdir rm cp mv touch which for done fi [`);
const COMMAND_CUES = ['test', 'jest', 'mocha', 'mvn', 'gradle', 'tox'];
const OUTPUT_CUES = ['pass', 'PASS', 'Pass', 'fail', 'FAIL', 'Fail', 'ERROR', 'ok  ', '\nOK', 'BUILD ', 'DONE '];
const QUOTED = /<<-? ?['"]?(\w+)['"]?[\s\S]*?\n\s*\1$|"(?:[^"\\]|\\[\s\S])*"|'[^']*'|\\[\s\S]|\d?>&\d|^\s*#.*/gm;

/** Whether `readRun` is worth loading. This runs after most shell commands, so it imports no runner. */
export function mayBeRun(output: string, command: string): boolean {
  const hasCue = COMMAND_CUES.some((cue) => command.includes(cue)) || OUTPUT_CUES.some((cue) => output.includes(cue));
  const parts = hasCue ? command.replace(QUOTED, '').split(/[;&|\n]/) : [];
  return parts.some(mayRunCode);
}

function mayRunCode(part: string): boolean {
  const words = part.split(' ').filter((word) => word && !['rtk', 'do', 'then', 'else', 'if'].includes(word));
  // Their hooks can run the tests.
  if (words[0] === 'git') return words.includes('commit') || words.includes('push');
  return words.length > 0 && !SHOWS_TEXT.test(words[0]);
}
