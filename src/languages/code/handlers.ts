import type { Handler } from '../../core/facts/code.ts';
import { valuesIn } from '../../core/literals.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import type { Source } from '../language.ts';
import { functionAround, isConstant, nameOf, resultOf } from './functions.ts';
import { valueBehind } from './named-values.ts';
import { codeAt, isWrittenOut, statementsOf } from './nodes.ts';
import type { Catch, CodeTable } from './table.ts';

const RANDOM =
  /\b(?:random\.\w+|Math\.random|rand\.\w+|faker?\.[\w.]+|Random(?:\(\)|\.current\(\))\.next\w+)\((?!\)\.toString)/;
const MADE_UP = /^(?:[\w.]*\.)?_?(?:get_?|generate_?|create_?|make_?)?(?:mock|fake|dummy|sample|demo|placeholder)/i;
const MADE_UP_TEXT = /["'`](?:sample|demo|dummy|fake|mock|example|test|john|jane) \w/i;
/** Words with which a value says that something went wrong, or that it is not the real one. */
const SAYS_SO = /err|fail|invalid|unknown|unavailable|false|null|none|nil|default|n\/a|not |\b[45]\d\d\b/i;
/** "Ignore all errors here" is no reason. */
const MIN_REASON_WORDS = 6;
/** How Go says, beside a result, that all went well. */
const NO_ERROR = /, nil$/;
const TIDYING = /\b(?:rm|rmtree|unlink|close|destroy|dispose|kill|abort|cancel|clean_?up|rollback)\w*\(/i;
const OUTAGE = /request|http|connect|timeout|\bIOEx|sql|url|api|client/i;
const LEAVES = ['pass_statement', 'continue_statement', 'empty_statement', 'ellipsis'];

/** The places that hide any failure, or answer one with invented data. */
export function handlersOf(source: Source, table: CodeTable): Handler[] {
  return codeAt(source, table.catching).flatMap(({ node }): Handler | [] => {
    const caught = table.catchAt(node);
    const outcome = caught && outcomeOf(caught.body ? statementsOf(caught.body) : [], source, table);
    if (!outcome || (caught.isNarrow && !isOutage(outcome, caught.node))) return [];
    const func = functionAround(caught.node, table);
    return {
      ...outcome,
      line: caught.node.line,
      hasReason:
        caught.guarded.every((code) => TIDYING.test(code)) || isExplained(placeOfReason(caught, source), table),
      guarded: caught.guarded,
      within: func ? nameOf(func, table) : '',
    };
  });
}

/** Where one failure is expected, data is a default for a missing file or key, but not for a service that is down. */
function isOutage({ outcome }: Pick<Handler, 'outcome'>, { text }: SyntaxNode): boolean {
  return outcome === 'invented' || (outcome === 'data' && OUTAGE.test(text.split('\n', 1).join()));
}

/** A handler holds its reason. A statement that drops an error has no inside, so its reason is beside it or above. */
function placeOfReason({ node, body }: Catch, { folded }: Source): string {
  if (body) return (body.parent ?? node).text;
  const lineAbove = folded.lastIndexOf('\n', folded.lastIndexOf('\n', node.start) - 1) + 1;
  const lineEnd = folded.indexOf('\n', node.end);
  return folded.slice(lineAbove, lineEnd < 0 ? undefined : lineEnd);
}

function isExplained(text: string, table: CodeTable): boolean {
  const comments = [...text.matchAll(table.comments)].map(([, comment]) => comment ?? '');
  return wordsIn(comments.join(' ')).length >= MIN_REASON_WORDS;
}

function outcomeOf(
  body: readonly SyntaxNode[],
  source: Source,
  table: CodeTable,
): Pick<Handler, 'outcome' | 'text'> | undefined {
  const work = body.filter((statement) => !LEAVES.includes((resultOf(statement) ?? statement).type));
  const last = work.at(-1);
  if (!last) return { outcome: 'nothing', text: '' };
  const { text } = last;
  const result = resultOf(last);
  if (!result) return work.length === 1 && last.type === 'return_statement' ? { outcome: 'nothing', text } : undefined;
  const isAnswer = result === last || result.parent?.type !== 'expression_statement';
  // A log line is no excuse: the caller still takes the value for a real one.
  const outcome = isAnswer && dataIn(result, source, table);
  if (outcome) return { outcome, text };
  if (work.length > 1 || !isConstant(result, table)) return undefined;
  return { outcome: result.text.replace(NO_ERROR, '') === 'nil' ? 'nothing' : 'default', text };
}

function dataIn(result: SyntaxNode, source: Source, table: CodeTable): 'invented' | 'data' | undefined {
  if (RANDOM.test(result.text) || MADE_UP.test(result.text)) return 'invented';
  const first = result.type === 'expression_list' && NO_ERROR.test(result.text) ? result.children[0] : undefined;
  // A constant may say by its name that it is not the real thing.
  const value = SAYS_SO.test(first?.text ?? result.text) ? result : valueBehind(first ?? result, source, table);
  const isLiteral = isWrittenOut(value) || table.nodes.collections.includes(value.type);
  if (!isLiteral || !looksLikeData(value.text)) return undefined;
  return MADE_UP_TEXT.test(value.text) ? 'invented' : 'data';
}

/** A record, a list or a measurement. One word or whole number is more likely a default setting. */
function looksLikeData(code: string): boolean {
  const values = valuesIn(code).filter(({ text, isKey }) => !isKey && !/^(?:-?[01]|true)$/.test(text));
  const literals = new Set(values.map(({ offset }) => offset));
  return (literals.size > 1 || values.some(({ text }) => /^-?\d+\.\d+$/.test(text))) && !SAYS_SO.test(code);
}
