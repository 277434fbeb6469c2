import type { SyntaxNode } from '../../core/syntax.ts';
import { wordsIn } from '../../core/words.ts';
import { bracketFaults } from '../code/brackets.ts';
import { SLASH_COMMENTS } from '../code/comments.ts';
import { extractorsFor } from '../code/index.ts';
import { closest } from '../code/nodes.ts';
import type { Catch, CodeTable } from '../code/table.ts';
import type { Extractors } from '../language.ts';
import { ofProduct } from './product.ts';
import { codeOf } from './syntax.ts';

const TABLE: CodeTable = {
  faults: (source) => bracketFaults(source, codeOf),
  // A lifetime opens no string.
  comments: new RegExp(`'\\w+\\b(?!')|${SLASH_COMMENTS.source}`, 'g'),
  nodes: {
    functions: ['function_item'],
    bodies: ['closure_expression'],
    classes: ['impl_item', 'trait_item'],
    variables: ['let_declaration', 'const_item', 'static_item'],
    collections: ['array_expression', 'tuple_expression'],
    constants: wordsIn(`string_content escape_sequence unit_expression parenthesized_expression unary_expression
      reference_expression arguments`),
    branches: ['if_statement'],
    cases: ['match_arm'],
    labels: ['match_pattern'],
    tables: ['array_expression'],
  },
  declarations:
    /\b(?:struct|enum|trait|type|mod) (?<type>\w+)|\b(?:fn|macro_rules!) (\w+)|\b(?:const|static) ([A-Z_\d]+):/g,
  assertion: /assert\w*!/,
  trivialBody: /\{(?=\s*(?:[-}/\d"]|return|true|false|None|Ok\(|Some\(|(?:Vec|String|HashMap|Default)::|\w+!))/g,
  constants: ['None', 'Ok', 'Some', 'Vec::new', 'String::new', 'String::from', 'HashMap::new', 'Default::default'],
  idle: ['println!', 'eprintln!', 'log::', 'tracing::', 'debug!', 'info!', 'warn!'],
  refusals: ['todo!', 'unimplemented!', 'panic!'],
  failure: /^(?:return )?(?:Err\(|(?:anyhow::)?bail!)/,
  unfinished: { cues: ['todo!'], pattern: /\btodo!/g },
  mocking: { cues: ['mock', 'fake::'], pattern: /^use (?:mockall|mockito|wiremock|fake)::/gm },
  testDetection: { cues: ['cfg!('], pattern: /\bcfg!\((?:not\()?test\b\)+/g },
  catching: { cues: ['err(_)'], pattern: /\bErr\(_\) =>/g },
  catchAt,
  exit: { cues: [], pattern: /\bprocess::exit\(0\)/g },
  equality: { eq: 'true', cmp: 'ordering::equal' },
};

const facts = extractorsFor(TABLE);

export const codeFacts: Extractors = {
  ...facts,
  comments: ofProduct(facts.comments),
  stubSigns: ofProduct(facts.stubSigns),
  specialCases: ofProduct(facts.specialCases),
  handlers: ofProduct(facts.handlers),
  functionsNamed: ofProduct(facts.functionsNamed),
  productCode: ofProduct(facts.bareCode),
};

/** `match load() { …, Err(_) => … }`. A result says what can fail, so to match its error is to expect it. */
function catchAt(leaf: SyntaxNode): Catch | undefined {
  const node = closest(leaf, ({ type }) => type === 'match_arm');
  const guarded = node?.parent?.parent?.field('value');
  return node && guarded && { node, isNarrow: true, body: node.field('value'), guarded: [guarded.text] };
}
