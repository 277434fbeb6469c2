import { sampledHash } from '../../core/text.ts';
import type { Disk } from '../ports.ts';
import type { Session, TrackedFile, TrackedFiles } from '../state.ts';

/** The files that other sessions' agents have changed since this one last looked, each as the last of them left it. */
export function claimsOf(sessions: readonly Session[], { id, surveyedAt = 0 }: Session): TrackedFiles {
  const files = sessions.flatMap((other) => (other.id === id ? [] : other.files));
  const edited = files.filter(
    ({ state, seenAt }) => (state === 'edited' || state === 'written') && seenAt >= surveyedAt,
  );
  return new Map(edited.sort((a, b) => a.seenAt - b.seenAt).map((file) => [file.path, file]));
}

/** Another session's change to this file, which this session has not taken in yet. */
export function claimOn({ path, stamp, seenAt }: TrackedFile, claims: TrackedFiles): TrackedFile | undefined {
  const claim = claims.get(path);
  return claim && claim.seenAt >= seenAt && claim.stamp !== stamp ? claim : undefined;
}

/** A stash and its pop give a file a new stamp, so one with findings is also known by its text. */
export function isAsClaimed({ path, stamp, own, others, textHash }: TrackedFile, disk: Disk): boolean {
  if (stamp === disk.stampOf(path)) return true;
  return own.length + others.length > 0 && textHash === sampledHash(disk.textOf(path) ?? '');
}
