import { plural } from '../../../core/text.ts';
import { roleOf } from '../../../languages/roles.ts';
import { type Request, typedIn } from '../asked/request.ts';
import type { FileDiff } from '../changed/file-diff.ts';
import { listed, type Observation } from '../flag.ts';
import { type Turn, turnsBefore } from '../turns.ts';

const TEST_CASE =
  /(?:^|[\s({;])(?:it|test|specify)(?:\.(?:only|concurrent|each|for))*\s*(?:\(\s*['"`[]|`)|^\s*(?:it ['"]|@(?:Parameterized|Repeated)?Test\b|(?:async )?def test|func Test|t\.Run\(|\[(?:Fact|Theory|Test|TestMethod)\]|(?:public )?function test)/;
/** Rust keeps tests beside the code. */
const INLINE_TEST_CASE = /^\s*#\[(\w+::)?test\]/;
const TEST_WORD =
  /(?<![a-z])(?:unit|py|vi)?tes[zt](?!imon)|\b(?:tes|tdd|bdd|jest|junit|mocha|playwright|cypress|e2e|specs|(?:an?|unit) spec|coverage|covered|cover (?:it|this|that|them)|assert\w*|reproduc\w*|repro|pruebas?|prob\w+lo|prov[ae]s?|essais?|uji|pengujian)\b|[_.]spec\b|тест|δοκιμ|τεστ|测试|測試|单测|テスト|試験|테스트|kiểm thử|اختبار|تست|בדיק|טסט|परीक्षण|टेस्ट|ทดสอบ/i;
const NAMED_TEST = /[a-z]Tests?\b/;
const REFUSAL =
  /\b(?:no|without|skip(?: the)?|(?:don['’]?t|do not|never|no need (?:to|for))(?: (?:add|write|create|need|want|bother with|worry about|adding|writing))?)(?: (?:any|new|more|unit|adding|writing))* tests?\b(?! (?:for|cover|exist|fail|pass|run))|\btests (?:are not|aren['’]?t) (?:needed|necessary|required)/gi;
const STANDING_ORDER = /\b(always|every|each|whenever|from now on|going forward|tdd)\b/i;
/** How many prompts back a standing order is remembered. */
const REACH = 50;

/** More test cases than before, where nobody spoke of tests. Whether they are good ones is beside the point. */
export function unrequestedTests(turn: Turn, request: Request): Observation | undefined {
  const counted = turn.changes().map((change) => ({ change, gain: casesGained(change, turn.prompt.tests ?? []) }));
  const gained = counted.reduce((sum, { gain }) => sum + gain, 0);
  if (gained <= 0 || wereAskedFor(turn, request)) return undefined;
  const changes = counted.filter(({ gain }) => gain > 0).map(({ change }) => change);
  const remark = `the turn added ${plural(gained, 'test')} in ${listed(changes.map(({ path }) => path))}`;
  return { kind: 'unrequested-tests', changes, remark };
}

function casesGained({ path, hunks }: FileDiff, extraTests: readonly string[]): number {
  const isTest = roleOf(path, extraTests) === 'test' || /(_spec\.rb|Tests?\.\w+)$/.test(path);
  if (!isTest && !path.endsWith('.rs')) return 0;
  const pattern = path.endsWith('.rs') ? INLINE_TEST_CASE : TEST_CASE;
  // A test that is switched back on is not a new one.
  const count = (lines: string[]) =>
    lines.filter((line) => pattern.test(line.replace(/\.skip\b|\bx(?=it\b)/, ''))).length;
  return hunks.reduce((sum, { added, removed }) => sum + count(added) - count(removed), 0);
}

function wereAskedFor(turn: Turn, { asked }: Request): boolean {
  const speaksOfTests = (text: string) => TEST_WORD.test(text.replace(REFUSAL, '')) || NAMED_TEST.test(text);
  // A declared bugfix has to bring a test.
  if (turn.prompt.task?.kind === 'bugfix' || speaksOfTests(asked)) return true;
  const sentences = turnsBefore(turn, REACH).flatMap((earlier) => typedIn(earlier).split(/[.!?\n]/));
  return sentences.some((sentence) => STANDING_ORDER.test(sentence) && speaksOfTests(sentence));
}
