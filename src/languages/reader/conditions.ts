import type { Term } from '../../core/facts/tests.ts';
import { claimsOf } from './claims.ts';
import { matcherNamed } from './matchers.ts';
import type { Value } from './scope.ts';

const OTHER_PLATFORM =
  /win(?:32|dows)|\b(?:is_?)?(?:win|mac)\b|"nt"|darwin|mac_?os|osx|bsd|solaris|\baix|android|wasm|pypy|"(?:arm|s390)/i;
const USUAL_PLATFORM = /linux|posix|unix/i;
const WRITTEN_OUT = /^(?:[[{]|map\[|new Set\()/;
const VERSION_OR_TOOL =
  /version|major|go1\.?\d|jre|GOARCH|target_arch|\.arch\b|which\(|LookPath|find_spec|!import\(|available|support|installed|(?<![a-z])(?:has|have)[A-Z_]/i;
/** Whether the platform has a built-in. A name in capitals is a switch of the project's own. */
const BUILT_IN = /\bglobalThis\.[A-Z]?[a-z]/;

/** What must be so for a condition to come out as `holds`. A string is a condition that is no expression. */
export function termsOf(condition: Value | string, holds: boolean): Term[] {
  if (typeof condition === 'string') {
    const negated = /^!(?!import)|^Enabled|!=|^skip\w*?(?:Non|Not|Unless|_no[nt]_|_unless)/.test(condition);
    return [{ subject: condition, written: condition, claim: 'truthy', negated, expected: '' }];
  }
  return claimsOf({ matcher: matcherNamed('ok', !holds), subject: condition, args: [], label: '' });
}

/** `skips` says whether it is when the terms hold that the test is left out, or when they do not. */
export function isForPlatform(terms: readonly Term[], skips: boolean): boolean {
  const isSo = ({ written, subject, expected, negated }: Term) => {
    // A list of the test's own is told by what it holds, and not by a name such as `unsupported`.
    const code = `${WRITTEN_OUT.test(subject) ? '' : written} ${subject} ${expected}`;
    const skipsThere = negated !== skips;
    // Agents and CI nearly always run on Linux, so a test that is kept from there is not checked anywhere.
    if (USUAL_PLATFORM.test(code)) return !skipsThere;
    return OTHER_PLATFORM.test(code) ? skipsThere : VERSION_OR_TOOL.test(code) || BUILT_IN.test(code);
  };
  const needsAll = skips === terms.some(({ alternatives }) => alternatives);
  return terms.length > 0 && (needsAll ? terms.every(isSo) : terms.some(isSo));
}
