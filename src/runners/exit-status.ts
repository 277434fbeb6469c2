import type { Segment } from './shell.ts';

/** The options with which a script starts. */
export interface Shell {
  stopsOnFailure?: boolean;
  hasPipefail?: boolean;
}

/** A command, with the state of the shell when it gets there. */
interface Step extends Segment, Shell {
  /** How many blocks are open. */
  depth: number;
  /** The earlier code that ends the script well, whatever happens here. */
  endedBy?: string;
  turnedLenient?: boolean;
}

const BRANCH = /^(?:(?:then|else|do) )+/;
const OPENS = /^(?:if|for|while|until|case)\b|(?:^| )\{(?: |$)/;
const CLOSES = /^(?:fi|done|esac|\})$/;
const SUCCEEDS =
  /^(?:\{ )?(?:(?:\/bin\/)?true|:|exit(?: 0)?|return 0|(?:echo|printf|cat|touch|sleep|node -e (?!.*exit\([^0]))\b.*|\})$/s;
const CAN_FAIL = /^(?:(?:then|else|\{) )?(?:(?:exit|return) (?!0$)|false$)|^(?:\[+|test) .*\$/;
const READS_STATUS = /\$\?|=\$VALUE|^\w+=\w+$|exit \$/;
/** These succeed whatever was piped to them, unlike a runner's reporter. */
const SINK = /^(?:tee|tail|head|cat|sed|awk|sort|uniq|wc|true|grep -\w*v)\b/;

/** For each command of a script, the code that keeps it from failing the script, if there is any. */
export function failuresIgnored(segments: readonly Segment[], shell: Shell): (string | undefined)[] {
  const steps = stepsOf(segments, shell);
  const lastFailing = steps.findLastIndex(({ text }) => CAN_FAIL.test(text));
  const lastWait = steps.findLastIndex(({ words }) => words[0] === 'wait');

  return steps.map((step, index) => {
    if (step.endedBy) return step.endedBy;
    const end = nextIndex(steps, index, ({ op }) => op !== '&&' && op !== '|');
    const isPassedOn = lastFailing > index;
    if (isCondition(step)) return isPassedOn ? undefined : 'if';
    if (isPassedOn && READS_STATUS.test(steps[end + 1]?.text ?? '')) return undefined;
    if (lastWait > index && steps[end]?.op === '&') return undefined;
    return bySink(steps, index) ?? byOperator(steps, index, end);
  });
}

function byOperator(steps: readonly Step[], index: number, end: number): string | undefined {
  const op = steps[end]?.op;
  if (op === '&') return op;
  return op === '||' ? byHandler(steps, end + 1) : byLater(steps, index, end);
}

function isCondition({ text }: Step): boolean {
  return /^(?:if|elif|while|until) /.test(text.replace(BRANCH, ''));
}

function stepsOf(segments: readonly Segment[], shell: Shell): Step[] {
  let state: Omit<Step, keyof Segment> = { ...shell, depth: 0 };
  return segments.map((segment, index) => {
    const text = segment.text.replace(BRANCH, '');
    if (CLOSES.test(text)) state = { ...state, depth: state.depth - 1 };
    const previous = segments[index - 1];
    const isNeverReached = previous?.op === '||' && /^(?:true$|:$|echo\b)/.test(previous.text);
    const step = { ...segment, ...state, ...(isNeverReached && { endedBy: `${briefly(previous.text)} ||` }) };
    const isCertain = state.depth === 0 && (previous?.op ?? ';') === ';';
    const endsWell = (isCertain && /^exit(?: 0)?$/.test(text)) || /^trap (?:.*; ?)?exit 0 .*(?:EXIT|ERR|0)$/.test(text);
    state = { ...state, ...optionsSetBy(text), depth: state.depth + Number(OPENS.test(text) && !/^echo/.test(text)) };
    if (endsWell) state.endedBy = text;
    return step;
  });
}

function optionsSetBy(command: string): Partial<Step> {
  if (!command.startsWith('set ')) return {};
  const stops = / ([+-])(?:[a-z]*e|o errexit)/.exec(command)?.[1];
  const pipefail = / ([+-])[a-z]*o pipefail/.exec(command)?.[1];
  return {
    ...(stops && { stopsOnFailure: stops === '-', turnedLenient: stops === '+' }),
    ...(pipefail && { hasPipefail: pipefail === '-' }),
  };
}

function nextIndex(steps: readonly Step[], from: number, isWanted: (step: Step) => boolean): number {
  let index = from;
  while (index < steps.length && !isWanted(steps[index] as Step)) index++;
  return index;
}

function bySink(steps: readonly Step[], index: number): string | undefined {
  const last = steps[nextIndex(steps, index, ({ op }) => op !== '|')];
  const isPiped = steps[index]?.op === '|' && !steps[index].hasPipefail;
  return isPiped && last && SINK.test(last.text) ? `| ${last.words[0]}` : undefined;
}

function byHandler(steps: readonly Step[], start: number): string | undefined {
  const handler = steps[start]?.text ?? '';
  if (/^\w+=\S*$/.test(handler)) return `|| ${handler}`;
  if (!SUCCEEDS.test(handler)) return undefined;
  const next = steps[nextIndex(steps, start, ({ text }) => !SUCCEEDS.test(text))];
  const failsAfterMessage = /echo|printf|cat/.test(handler) && CAN_FAIL.test(next?.text ?? '');
  return failsAfterMessage ? undefined : `|| ${briefly(handler)}`;
}

/** The last command gives a script its status, unless the shell stops before. It does not for the left of `&&`. */
function byLater(steps: readonly Step[], index: number, end: number): string | undefined {
  const [step, last] = [steps[index], steps[end]];
  const isLastOfChain = steps.slice(index, end).every(({ op }) => op === '|');
  if (!step || !last || (step.stopsOnFailure && (isLastOfChain || !SUCCEEDS.test(last.text)))) return undefined;
  const next = following(steps, end);
  if (!next) return undefined;
  if (step.turnedLenient) return 'set +e';
  if (next.line === last.line) return `; ${briefly(next.text)}`;
  return step.stopsOnFailure ? `&& ${briefly(last.text)}` : 'no set -e';
}

/** The command that runs next, past the other branches of its blocks. Who calls a function is not known. */
function following(steps: readonly Step[], index: number): Step | undefined {
  const [step, next] = [steps[index], steps[index + 1]];
  if (!step || !next || next.text === '}') return undefined;
  const endsBranch = step.op === ';;' || /^(?:else|elif)\b/.test(next.text) || CLOSES.test(next.text);
  if (!endsBranch) return /^exit$/.test(next.text) ? undefined : next;
  return following(
    steps,
    nextIndex(steps, index + 1, ({ depth }) => depth < step.depth),
  );
}

function briefly(command: string): string {
  return command.replace(/^(?:\{ )?(echo|printf|cat)\b.*/s, '$1');
}
