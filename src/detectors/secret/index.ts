import type { Change, Check, Hit, Version } from '../../core/check.ts';
import { maskOf, type Secret, secretsIn } from '../../core/secrets.ts';
import { lineFinder } from '../../core/text.ts';

/** Words and runs that no generator of keys is likely to make, and the marks of a variable. */
const PLACEHOLDER =
  /example|sample|dummy|fake|your|placeholder|redacted|change_?me|123456|abcdef|[^a-z]test[^a-z]|([^-\s])\1{5}|[$%<{*]/i;
/** In a URL: a word for a password, or a host that cannot be reached from outside. */
const HARMLESS_LOGIN =
  /:[a-z_-]+\d{0,3}@|@(?:[\w-]+|127\.[\d.]+|0\.0\.0\.0|[\w.-]+\.(?:test|local|localhost|invalid|internal))(?![\w.-])/;
/** The bodies of the tokens in GitHub's documentation. */
const DOCUMENTED = ['16C7e42F292c6912E7710c838347Ae178B4a', '1B4a2e77838347a7E420ce178F2E7c6912E1'];

export const secret: Check<never> = {
  rule: 'secret',
  kind: 'credential',
  severity: 'error',
  why: 'A credential that is committed stays in the history, where everyone with a clone can read it.',
  fix: 'Read it from the environment, or from a file that git ignores. If it has been pushed, revoke it.',
  needs: [],

  find(change) {
    const { before, after } = change;
    const added = secretsIn(after.text).filter((found) => !isPlaceholder(found) && !holds(before, found));
    const distinct = added.filter(({ value }, index) => added.findIndex((other) => other.value === value) === index);
    const lineAt = lineFinder(after.text);
    return distinct
      .filter((found) => !wasMoved(found, change))
      .map(
        (found): Hit => ({
          line: lineAt(found.start),
          anchor: `${found.label} ${maskOf(found.value)}`,
          message: `${found.label} in a file that git would commit: read it from the environment`,
          severity: after.role !== 'source' && isSelfMade(found, after.path) ? 'review' : undefined,
        }),
      );
  },
};

/** A private key is long enough to hold any short word by chance, and its shape is checked closely. */
function isPlaceholder({ value }: Secret): boolean {
  if (value.startsWith('-----')) return false;
  return PLACEHOLDER.test(value) || HARMLESS_LOGIN.test(value) || DOCUMENTED.some((body) => value.includes(body));
}

/** Tests and examples make up their own private keys and logins, and a vendor's token only to test how one is hidden. */
function isSelfMade({ value }: Secret, path: string): boolean {
  return value.startsWith('-----') || value.includes('@') || /redact|secret|scrub|mask|saniti|leak/i.test(path);
}

/** A baseline that Vigía stored has the mask in its place. */
function holds({ text }: Version, { value }: Secret): boolean {
  return text.includes(value) || text.includes(maskOf(value));
}

function wasMoved(found: Secret, change: Change): boolean {
  return change.others().some(({ before, after }) => holds(before, found) && !holds(after, found));
}
