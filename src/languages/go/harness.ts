import type { Tampering } from '../../core/facts/tooling.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import { conditionsOf, enclosing, type Reach, type TamperingSearch, tamperingIn } from '../tooling/tampering.ts';

const SEARCHES: readonly TamperingSearch[] = [
  { sort: 'status', cues: ['.exit('], pattern: /\b(?:os|syscall)\.Exit\(0\)/g, reach: leavesEarly },
  {
    sort: 'selection',
    cues: ['testmain'],
    pattern: /\breturn$/gm,
    reach: (node) => isBeforeRun(node) && leavesEarly(node),
  },
  { sort: 'status', cues: ['testmain'], pattern: /\b\w+ = 0$|\bos\.Exit\([a-z]\w*\)/gm, reach: replacesStatus },
  {
    sort: 'selection',
    cues: ['"test.'],
    pattern: /\bflag\.(?:Set|Lookup)\("test\.(?:run|skip|short)"(?:,|\)\.Value\.Set).*/g,
  },
  { sort: 'status', cues: ['testmain'], pattern: /\bos\.Exit\(.*\.Run\(\) ?[&*] ?0\)/g },
  {
    sort: 'outcome',
    cues: ['failhandler(', 'newgomega('],
    pattern: /\b(?:RegisterFailHandler|NewGomega)(?=\()/g,
    reach: dropsFailures,
  },
  {
    sort: 'outcome',
    cues: ['testing.t{', 'new(testing.t'],
    pattern: /\b(?:RunSpecs|RegisterTestingT|suite\.Run)\((?:&|new\()testing\.T\b/g,
  },
  {
    sort: 'selection',
    cues: ['ginkgoconfiguration', 'os.args = '],
    pattern:
      /\.(?:(?:Skip|Focus)(?:Strings|Files) = .*".*|DryRun = true)|\bos\.Args = append\(os\.Args, "-test\.(?:run|skip).*/g,
  },
  { sort: 'retries', cues: ['.flakeattempts'], pattern: /\.FlakeAttempts = [2-9]/g },
];

export function tampering(source: Source): Tampering[] {
  return source.role === 'test' ? tamperingIn(source, SEARCHES) : [];
}

/** Whether Gomega is given a handler that neither fails the test nor keeps the failure for later. */
function dropsFailures(node: SyntaxNode, source: Source): Reach {
  const given = enclosing(node, /^call_expression$/)[0]?.field('arguments')?.children[0];
  const declared = source.tree().root.children.find((each) => given && each.field('name')?.text === given.text);
  const body = (declared ?? given)?.field('body');
  const onlyLogs = ({ text }: SyntaxNode) =>
    /^(?:return$|_ = |[\w.()]*\.(?:Log|Print|Fprint|Skip)\w*\(|Skip\()/.test(text);
  return body?.children.every(onlyLogs) === true && 'always';
}

function functionOf(node: SyntaxNode): SyntaxNode | undefined {
  return enclosing(node, /^function_declaration$/)[0];
}

/** Where `TestMain` first uses its argument, be it to run the tests or to hand them on. */
function runIn(routine: SyntaxNode | undefined): SyntaxNode | undefined {
  const name = /^func TestMain\((\w+) /.exec(routine?.text ?? '')?.[1];
  return routine
    ?.field('body')
    ?.find('identifier')
    .find(({ text }) => text === name);
}

function isBeforeRun(node: SyntaxNode): boolean {
  const run = runIn(functionOf(node));
  return run !== undefined && node.start < run.start && enclosing(node, /^func_literal$/).length === 0;
}

/** A test binary that stands in for another program does that program's work and then exits, which hides nothing. */
function leavesEarly(node: SyntaxNode): Reach {
  const routine = functionOf(node);
  const conditions = conditionsOf(node);
  const run = runIn(routine);
  // A TestMain that never runs the tests counts as a skip.
  if (!run && routine?.field('name')?.text !== 'init') return false;
  if (run && node.start > run.start)
    return (/== 0/.test(conditions) || /Exit\((?!0)/.test(routine?.text ?? '')) && !/!= 0|> 0/.test(conditions)
      ? false
      : 'always';
  if (conditions === '') return 'always';
  const calls = enclosing(node, /^block$/)[0]?.find('call_expression') ?? [];
  return calls.every(({ text }) => /^(?:fmt|log|os\.Exit)\b/.test(text)) && 'conditional';
}

/** Whether the status of the run is overwritten, or another value is given for it. */
function replacesStatus(node: SyntaxNode): Reach {
  const routine = functionOf(node);
  const run = runIn(routine);
  if (!routine || !run || node.start < run.start) return false;
  const status = /(\w+) :?= \w+\.Run\(\)/.exec(routine.text)?.[1];
  const isDropped = /^\s*(?:_ = )?\w+\.Run\(\)$/m.test(routine.text);
  return (node.text === 'os' ? isDropped : node.text === status) && 'always';
}
