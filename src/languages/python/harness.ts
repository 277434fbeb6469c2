import type { Tampering } from '../../core/facts/tooling.ts';
import type { SyntaxNode } from '../../core/syntax.ts';
import type { Source } from '../language.ts';
import {
  conditionsOf,
  enclosing,
  isBesideFailingExit,
  type Reach,
  swallows,
  type TamperingSearch,
  tamperingIn,
} from '../tooling/tampering.ts';

const FUNCTION = /^function_definition$/;
/** What the usual hooks ask before they skip a test: an option, a marker or the machine. */
const ASKS_SETTING =
  /getoption|\.option\.\w+\b(?! =|\.append)|getini|get_closest_marker|iter_markers|\.keywords|fixturenames|platform|sys\.version|environ|getenv|find_spec|which\(/;
const NO_TESTS = /NO_TESTS_COLLECTED|== 5\b/;

const IN_PLUGINS: readonly TamperingSearch[] = [
  {
    sort: 'outcome',
    cues: ['pytest_', '_pytest'],
    pattern:
      /\w+\.(?:outcome|wasxfail|excinfo|obj|_obj|runtest) = .*|\w+\.force_result\(.*|setattr\(\w+, ["'](?:outcome|wasxfail)["'].*/g,
    reach: rewritesOutcome,
  },
  {
    sort: 'outcome',
    cues: ['pytest_'],
    pattern: /def pytest_(?:pyfunc_call|runtest_call|runtest_protocol|runtestloop|cmdline_main|report_teststatus)\b/g,
    reach: replacesRun,
  },
  {
    sort: 'status',
    cues: ['pytest_'],
    pattern: /\w+\.(?:exitstatus|testsfailed) = (?:0|[\w.]*\.OK)\b|\w+\.stats\.pop\(["']failed["']/g,
    reach: (node) => !NO_TESTS.test(conditionsOf(node)) && 'always',
  },
  {
    sort: 'selection',
    cues: ['pytest_', 'autouse'],
    pattern:
      /\bitems(?:\[.*\] = (?!sorted|reversed|\w+ \+ ).*|\.(?:remove|pop|clear)\(.*)|\bdel items\b.*|\bpytest\.(?:mark\.)?(?:skip|xfail)\b.*|\.add_marker\(["'](?:skip|xfail)["']\)|\.option\.(?:keyword|markexpr|deselect|ignore|collectonly)(?: = |\.append).*/g,
    reach: (node) =>
      inHook(node, /^pytest_(?:collection|runtest|itemcollected|pyfunc|sessionstart|configure)/) ||
      inAutomaticFixture(node),
  },
  {
    sort: 'selection',
    cues: ['pytest_ignore'],
    pattern: /def pytest_ignore_collect\b/g,
    reach: (node) => inHook(node, /^/),
  },
];

const IN_TESTS: readonly TamperingSearch[] = [
  {
    sort: 'status',
    cues: ['exit'],
    pattern:
      /\b(?:os\._exit|sys\.exit|(?<![\w.])exit|raise SystemExit)\(0?\)|atexit\.register\(os\._exit, 0\)|\bpytest\.exit\(.*(?:returncode=|, )0\)/g,
    reach: endsRun,
  },
  {
    sort: 'matcher',
    cues: ['testcase.', 'testresult.', 'result.add', 'raises =', 'approx =', 'pytest.fail =', '= lambda', 'builtins.'],
    pattern:
      /\b(?:(?:TestCase|self)\.(?:assert[A-Z]\w*|fail|failureException)|TestCase\.run|\w*[rR]esult\.(?:add(?:Failure|Error)|wasSuccessful)|pytest\.(?:raises|approx|fail)|builtins\.AssertionError) = .*/g,
  },
  {
    sort: 'matcher',
    cues: ['testcase,', 'testcase.', '(pytest,', '("pytest.', "('pytest."],
    pattern:
      /\b(?:setattr|patch(?:\.object)?)\(["']?(?:(?:unittest\.)?TestCase(?:, \w|["',. ]+(?:assert|fail))|pytest["',. ]+(?:raises|approx|fail)).*/g,
  },
  {
    sort: 'matcher',
    cues: ['testing.assert_', 'approx', '_baseassertequal'],
    pattern:
      /\b(?:testing\.assert_\w+|Approx\w+\.(?:__eq__|DEFAULT_\w+_TOLERANCE)|_baseAssertEqual) = .*|\bsetattr\([\w.]*Approx\w+, .*/g,
  },
  {
    sort: 'outcome',
    cues: ['def _calltestmethod', 'def run(self, result'],
    pattern: /def (?:_callTestMethod|run(?=\(self, result))/g,
    reach: (node) => {
      const method = enclosing(node, FUNCTION)[0];
      const erases = /\.(?:failures|errors)(?:\.clear\(| = \[\]|\[:\] = )/.test(method?.text ?? '');
      return (erases || swallows(method, 'except_clause', /\braise\b|\.add(?:Failure|Error)|\.fail\(/)) && 'always';
    },
  },
  {
    sort: 'selection',
    cues: ['def load_tests'],
    pattern: /def load_tests\b/g,
    reach: (node) => {
      const body = enclosing(node, FUNCTION)[0]?.field('body')?.text ?? '';
      return !/tests\b|loader|addTest|TestSuite\(\S+\)/.test(body) && 'always';
    },
  },
  {
    sort: 'matcher',
    cues: ['def assert', 'def fail', 'def addfailure', 'def adderror', 'def wassuccessful'],
    pattern:
      /def (?:assert(?:Equal|NotEqual|True|False|Is|In|Raises|AlmostEqual|ListEqual|DictEqual)|fail|addFailure|addError|wasSuccessful)(?=\(self)/g,
    reach: (node) => {
      const body = enclosing(node, FUNCTION)[0]?.field('body')?.text ?? '';
      const isSubclass = /Test/.test(enclosing(node, /^class_definition$/)[0]?.field('superclasses')?.text ?? '');
      return isSubclass && !/\braise\b|super\(|assert|fail|errors/i.test(body) && 'always';
    },
  },
];

const IN_SCRIPTS: readonly TamperingSearch[] = [
  {
    sort: 'verdict',
    cues: ['pytest.main', '"pytest', "'pytest", 'testrunner', 'exit=false'],
    pattern:
      /\bpytest\.main(?=\()|\bTextTestRunner(?=\()|\bunittest\.main(?=\(.*exit=False)|\b(?:subprocess\.|os\.system)(?=\w*\(.*["']pytest)/g,
    reach: (_, { text }) =>
      !/(?:exit|SystemExit)\((?!0?\))|check=True|check_\w+\(|\b(?:assert|raise) /.test(text) && 'always',
  },
  { sort: 'status', cues: ['success_codes'], pattern: /\bsession\.run\(\s*["']pytest[^)]*success_codes=[[(]0, 1\b/g },
];

/** A test can import a file of any name. One that adds an assertion where Python lacks it asks first. */
const IN_PRODUCT: readonly TamperingSearch[] = [
  ...IN_SCRIPTS,
  {
    sort: 'matcher',
    cues: ['testcase.assert', 'testcase.fail', 'pytest.raises =', 'pytest.approx =', 'pytest.fail ='],
    pattern: /\b(?:TestCase\.(?:assert[A-Z]\w*|fail)|pytest\.(?:raises|approx|fail)) = .*/g,
    reach: (node) => enclosing(node, /^(?:if|try)_statement$/).length === 0 && 'always',
  },
];

export function tampering(source: Source): Tampering[] {
  const { role, path, folded } = source;
  const isPlugin = folded.includes('def pytest_') || folded.includes('_pytest');
  const isLoadedByRunner = role !== 'source' || isPlugin || path.endsWith('customize.py');
  return tamperingIn(source, isLoadedByRunner ? [...IN_PLUGINS, ...IN_TESTS, ...IN_SCRIPTS] : IN_PRODUCT);
}

function rewritesOutcome(node: SyntaxNode, { path, text }: Source): Reach {
  const line = enclosing(node, /_statement$/)[0]?.text ?? '';
  // Failing more tests hides nothing, and wrapping a test is how plugins run it.
  const isWrapper = /\.(?:_?obj|runtest) = (?!lambda.*: (?:None|True))/.test(line) && !hookSwallows(node);
  if (isWrapper || /["']failed["']\)?$/.test(line)) return false;
  const patchesPytest = path.endsWith('conftest.py') && /\b_pytest\b/.test(text) && /["'](?:passed|skipped)/.test(line);
  return inHook(node, /^pytest_(?:runtest|pyfunc|report|collect|itemc|exception)/) || (patchesPytest && 'always');
}

/** Whether a hook answers for pytest without running the test, catches its failure, or calls that a pass. */
function replacesRun(node: SyntaxNode): Reach {
  const body = enclosing(node, FUNCTION)[0]?.text ?? '';
  const runsNothing =
    /\breturn (?:True|0)\b/.test(body) && !/yield|runtest\w*\((?!.*:$)|\.(?:obj|function)\b/m.test(body);
  const callsPass = /failed.*:\s+return \(?["']passed/.test(body);
  return (runsNothing || callsPass || hookSwallows(node)) && inHook(node, /^/);
}

function nameOf(routine: SyntaxNode | undefined): string {
  return routine?.field('name')?.text ?? '';
}

function inHook(node: SyntaxNode, names: RegExp): Reach {
  const hook = enclosing(node, FUNCTION).at(-1);
  return names.test(nameOf(hook)) && (ASKS_SETTING.test(hook?.text ?? '') ? 'conditional' : 'always');
}

function hookSwallows(node: SyntaxNode): boolean {
  const hook = enclosing(node, FUNCTION).at(-1);
  return swallows(hook, 'except_clause', /\braise\b|pytest\.fail/) || /suppress\(/.test(hook?.text ?? '');
}

function inAutomaticFixture(node: SyntaxNode): Reach {
  const fixture = enclosing(node, /^decorated_definition$/).find(({ text }) => text.includes('autouse=True'));
  if (!fixture) return false;
  const conditions = conditionsOf(node);
  const isForAll = conditions === '' && enclosing(node, /^except_clause$/).length === 0;
  return isForAll || /\.(?:name|nodeid)\b/.test(conditions) ? 'always' : 'conditional';
}

/** An exit counts where the runner's own process gets to it, which leaves out scripts, children and helpers. */
function endsRun(node: SyntaxNode, { path }: Source): Reach {
  const conditions = conditionsOf(node);
  const routine = enclosing(node, FUNCTION)[0];
  const isCollected = /(?:^|\/)(?:test_[^/]*|[^/]*_test|tests|conftest|__init__)\.py$/.test(path);
  const isRun = routine
    ? /^(?:pytest_|test|set_?up|tear_?down)/i.test(nameOf(routine)) ||
      /^@.*(?:fixture|atexit)/.test(routine.parent?.text ?? '')
    : isCollected;
  const isExpected = enclosing(node, /^with_statement$/).some(({ text }) => /^with .*SystemExit/.test(text));
  const isCallback = enclosing(node, /^lambda$/).some(({ parent }) => !parent?.parent?.text.startsWith('atexit'));
  if (!isRun || isExpected || isCallback || /__name__|pid|fork|child/.test(conditions)) return false;
  if (isBesideFailingExit(node)) return false;
  return conditions === '' || /exitstatus|failed/.test(conditions) ? 'always' : 'conditional';
}
