// The hook's side of `vigia verify`. None of it is loaded for an edit that has no news waiting.
import { spawn } from 'node:child_process';
import type { HookEvent, Reply } from '../../core/event.ts';
import { compose } from '../../protocol/budget.ts';
import { lineForPerson } from '../../session/reply/person.ts';
import type { Session } from '../../session/state.ts';
import { launcherPath } from '../../setup/launcher.ts';
import { takeVerifyNews, verifiesAfterTurns } from '../../workspace/background-verify.ts';
import { runOf, verifications } from '../../workspace/evidence.ts';
import { exclusively } from '../../workspace/lock.ts';
import type { Repo } from '../../workspace/repo.ts';

/** Starts the run that follows a turn, and does not wait for it. */
export function verifyAfterTurn(repo: Repo, session: string): void {
  if (!verifiesAfterTurns(repo)) return;
  const args = [...process.execArgv, launcherPath(), 'verify', `--after-turn=${session}`];
  spawn(process.execPath, args, { cwd: repo.root, detached: true, stdio: 'ignore', windowsHide: true }).unref();
}

/** For an event that has nothing else to say. */
export function tellVerifyNews(repo: Repo, event: HookEvent, say: (reply: Reply) => void): Promise<void> {
  return exclusively([repo], async () => {
    const news = takeVerifyNews(repo, event.session);
    if (news) say({ model: compose(news, 'verify', []), person: lineForPerson(news.notices) });
  });
}

/** The latest verification as a test run, if it began in this turn and after the last change that was seen. */
export function verifiedRun(repo: Repo, { turnBeganAt = 0, files }: Session) {
  const [latest] = verifications(repo);
  const isAfterAll = latest && latest.at >= turnBeganAt && files.every(({ seenAt }) => latest.at >= seenAt);
  return isAfterAll ? runOf(latest) : undefined;
}
