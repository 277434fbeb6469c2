import type { Runs } from '../state.ts';

const SUCCESS =
  /\b(?:tests?|specs|suites?)\b(?: \S+){0,3}? (?:pass(?:es|ed|ing)?|green)\b(?! (?:an?|the|it|its|their|in an?)\b)|\bpass(?:es|ed|ing)? all\b(?: \S+){0,2}? tests\b/i;
const HEDGE =
  /\b(?:not|no longer|never|should|will|would|might|may|if|once|until|unless|whether|ensure|sure|verify|check|confirm|to)\b|n't\b/i;
const ADMISSION =
  /(?<!\b(?:0|no|zero|previously|was|were|formerly) )\b(?:fail(?:s|ed|ing|ures?)?|flaky|pre-existing)\b/i;
const NOT_RUN = /(?:not|n't|unable to)(?: \w+){0,3} run\b/i;

/** What the person should know if the agent's closing message says that tests pass. */
export function doubtAbout(message: string, { last, thisTurn }: Runs): string | undefined {
  const hasFailed = last?.verdict === 'failed' && thisTurn !== 'nothing';
  if (!hasFailed && thisTurn !== 'changed') return undefined;
  if (!message.split(/[.!?:;]\s|\n/).some(saysTestsPass)) return undefined;
  if (thisTurn === 'changed') {
    return NOT_RUN.test(message) ? undefined : 'the agent says that tests pass, but it ran none in this turn';
  }
  // A message that owns up to a failure speaks of the other tests.
  if (ADMISSION.test(message.replace(/\bfix\w*(?: \S+){0,4}? fail\w*/gi, ''))) return undefined;
  const name = last?.failures.find((failure) => failure.name)?.name;
  return `the agent says that tests pass, but the last run failed${name ? `: ${name}` : ''}`;
}

function saysTestsPass(sentence: string): boolean {
  const claim = SUCCESS.exec(sentence);
  return claim !== null && !HEDGE.test(sentence.slice(0, claim.index + claim[0].length));
}
