import { CONFIG_FILE } from '../core/policy.ts';
import { declaredGates, type Report } from './build.ts';
import { uncheckedFiles, waiverText } from './wording.ts';

/** Workflow commands, which GitHub shows as annotations on the pull request. */
export function githubLines(report: Report): string[] {
  const findings = report.findings.map(({ rule, kind, severity, file, line, message, waived }) => {
    const place = { file, line, title: `${rule}/${kind}` };
    return waived ? command('notice', place, `${message} (${waiverText(waived)})`) : command(severity, place, message);
  });
  const unchecked = uncheckedFiles(report).map(({ file, reason }) =>
    command('warning', { file, title: 'Not checked' }, reason),
  );
  const gates = declaredGates(report).flatMap(({ name, state, reason, waived }) => {
    if (state !== 'violated' && state !== 'unknown') return [];
    const title = `Gate ${name} ${state === 'violated' ? 'failed' : 'could not run'}`;
    return command(waived ? 'notice' : 'error', { title }, waived ? `${reason}\n${waiverText(waived)}` : `${reason}`);
  });
  const notes = report.notes.map(({ message, severity }) => command(severity, { file: CONFIG_FILE }, message));
  const review = report.review.map(({ rule, kind, file, line, message }) =>
    command('notice', { file, line, title: `For review: ${rule}/${kind}` }, message),
  );
  return [...findings, ...unchecked, ...gates, ...notes, ...review];
}

/** GitHub decodes only a few escapes, but any other control character would reach the log's terminal as it is. */
function command(level: string, properties: Record<string, string | number>, message: string): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${String(value).replace(/[%:,\p{Cc}\p{Bidi_Control}]/gu, encodeURIComponent)}`,
  );
  return `::${level} ${pairs.join(',')}::${message.replace(/[%\p{Cc}\p{Bidi_Control}]/gu, encodeURIComponent)}`;
}
