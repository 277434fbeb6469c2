import type { Finding } from '../../core/check.ts';

/** A commit's `Vigia-Accept: FINGERPRINT-OR-PATH REASON` accepts findings of its branch. */
export const ACCEPT_TRAILER = 'Vigia-Accept';

/** The reason that a trailer's value gives for accepting a finding. Nothing if it names another, or gives no reason. */
export function reasonFor(trailer: string, { fingerprint, file }: Pick<Finding, 'fingerprint' | 'file'>) {
  // A path may have spaces in it, so the value cannot be split without the finding.
  const name = [fingerprint, file, `./${file}`, `"${file}"`, `'${file}'`].find(
    (candidate) => trailer.startsWith(candidate) && /\s/.test(trailer.charAt(candidate.length)),
  );
  return name && trailer.slice(name.length).trim();
}
