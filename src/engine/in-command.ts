import { levelOf, severityOf } from '../contract/config/waivers.ts';
import type { Finding } from '../core/check.ts';
import type { Config } from '../core/policy.ts';
import { noVerify, noVerifyHit } from '../detectors/silenced/no-verify.ts';
import { fingerprinter } from '../protocol/fingerprint.ts';
import { safeMessage } from '../protocol/quote.ts';
import { skipsGitHooks } from '../runners/no-verify.ts';

/** A command is in no file, so its findings are placed at what it went round. */
const PLACE = '.git/hooks';

/** What there is to say about a command that an agent ran. */
export function findingsInCommand(command: string, config: Config): Finding[] {
  const word = skipsGitHooks(command);
  if (!word || levelOf(config, noVerify) === 'off') return [];
  const severity = severityOf(config, noVerify, noVerify.severity);
  const { rule, kind } = noVerify;
  const hit = noVerifyHit({ word, line: 1 });
  const fingerprint = fingerprinter(PLACE)(noVerify, hit);
  return [
    { rule, kind, severity, file: PLACE, line: hit.line, message: safeMessage(hit.message), fingerprint, waived: null },
  ];
}
