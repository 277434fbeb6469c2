import { basename } from 'node:path';
import { type Command, choice, parse } from '../cli/command.ts';
import { print, printJson } from '../cli/terminal.ts';
import { UserError } from '../core/errors.ts';
import { isAgentShell } from '../workspace/agent-shell.ts';
import { currentRepo } from '../workspace/repo.ts';

const OBSERVED = { text: 'flags', json: 'flags and words', markdown: 'nothing', html: 'flags and words' } as const;

export const review: Command = {
  summary: 'Sum up a session or a branch: what to read first, and why',
  usage: `vigia review [--session ID | --base REV] [--format text|json|markdown|html]

  --session ID   A session's id, or its start. By default the latest.
  --base REV     The branch since it left REV, instead of a session
  --format       markdown is for a pull request. html is one page, with a timeline and the diffs:
                 vigia review --format html > /tmp/review.html

Runs none of the project's code. Exits 0, whatever it finds.`,

  async run(args) {
    const { values } = parse(args, {
      session: { type: 'string' },
      base: { type: 'string' },
      format: { type: 'string' },
    });
    const format = choice('format', values.format, ['text', 'json', 'markdown', 'html']);
    if (values.session !== undefined && values.base !== undefined)
      throw new UserError('give --session or --base, not both');
    const repo = currentRepo();
    const { reviewOfBranch, reviewOfSession } = await import('./gather.ts');
    const { review, diffs } =
      values.base === undefined
        ? await reviewOfSession(repo, values.session, isAgentShell() ? 'nothing' : OBSERVED[format])
        : await reviewOfBranch(repo, values.base);

    if (format === 'json') printJson(review);
    else if (format === 'text') print(...(await import('./text.ts')).textOf(review));
    else if (format === 'markdown') print(...(await import('./markdown.ts')).markdownOf(review));
    else print((await import('./html/page.ts')).pageOf(review, diffs, basename(repo.root)));
    return 0;
  },
};
