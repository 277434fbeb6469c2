// One page that needs no script and no network, and whose policy allows neither.
import type { Finding } from '../../core/check.ts';
import { plural } from '../../core/text.ts';
import { waiverText } from '../../report/wording.ts';
import type { FileDiff } from '../diffs.ts';
import type { Item, Mention, Review, Runs } from '../model.ts';
import {
  extentOf,
  isChangedTest,
  lastRunOf,
  OUTCOMES,
  openFindingsOf,
  TITLES,
  tallyOf,
  verifiedOf,
} from '../wording.ts';
import { fileDiffs, sidesOf, sizeOf } from './diffs.ts';
import { type Content, html, Markup } from './markup.ts';
import { STYLE } from './style.ts';
import { timeline, turnList } from './turns.ts';

const FILES_SHOWN = 8;
const VERDICT_TONES = { pass: 'good', warn: 'warn', block: 'bad', error: 'bad' };
const RUN_TONES = { passed: 'good', failed: 'bad', unknown: 'warn' };

/** Names a place, as a link to the file's diff where there is one. */
type Place = (file: string, line?: number) => Markup;

export function pageOf(review: Review, diffs: readonly FileDiff[], project: string): string {
  const { files, turns, runs, fixed, drift } = review;
  const indexes = new Map(files.map(({ path }, index) => [path, index]));
  const place: Place = (file, line) => {
    const name = html`<code class="path">${file}${line !== undefined && `:${line}`}</code>`;
    return indexes.has(file) ? html`<a href="#file-${indexes.get(file)}">${name}</a>` : name;
  };
  const items = (wanted: Item[]) => list(wanted.map((item) => entry(item, place, sidesOf(item))));
  const changedTests = review.review.filter(isChangedTest);
  const rest = review.review.filter((item) => !isChangedTest(item));

  return html`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${project} · Vigía review</title><style>${new Markup(STYLE)}</style></head><body>
<header><p class="brand">Vigía review</p><h1>${project}</h1><p>${subjectOf(review)} · ${extentOf(review)}</p></header>
<nav aria-label="Summary">
${findingsTile(review)}${runs && runTile(runs)}${reviewTile(changedTests.length, rest.length)}
</nav><main>
${section('timeline', 'Timeline', turns.length > 0 && timeline(turns))}
${section('first', TITLES.first, readFirst(review, place))}
${section('findings', TITLES.findings, openFindings(review, place))}
${section('tests', TITLES.tests, items(changedTests))}
${section('fixed', TITLES.fixed, list(fixed.map((finding) => entry(finding, place, turnLink(finding.turn)))))}
${section('runs', TITLES.runs, (runs || review.verified) && [verifiedOf(review).map((line) => html`<p>${line}</p>`), runs && runDetails(runs, place)])}
${section('rest', TITLES.rest, items(rest))}
${section('drift', TITLES.drift, list(drift.map(({ id, sentence }) => html`<li><p>${sentence} <code class="tag">${id}</code></p></li>`)))}
${section('diffs', 'Changes', files.length > 0 && html`<div class="card">${fileDiffs(files, diffs)}</div>`)}
${section('turns', 'Turns', turns.length > 0 && html`<div class="card">${turnList(turns)}</div>`)}
</main></body></html>`.text;
}

function subjectOf({ session, base }: Review): Markup {
  if (!session) return html`Since <code>${base?.slice(0, 7)}</code>`;
  const started = new Date(session.startedAt).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });
  return html`Session <code>${session.id.slice(0, 8)}</code> · ${started}`;
}

/** `target` is the section that it links to, where there is one. */
function tile(target: string | undefined, tone: string, headline: string, note: Content): Markup {
  const content = html`<strong>${headline}</strong><span>${note}</span>`;
  return target
    ? html`<a class="tile ${tone}" href="#${target}">${content}</a>`
    : html`<div class="tile ${tone}">${content}</div>`;
}

function findingsTile(review: Review): Markup {
  const { findings, unchecked, fixed, verdict } = review;
  const target = findings.length + unchecked.length > 0 ? 'findings' : undefined;
  return tile(
    target,
    VERDICT_TONES[verdict],
    openFindingsOf(review),
    fixed.length > 0 && `${fixed.length} told, then fixed`,
  );
}

function reviewTile(checks: number, others: number): Content {
  if (checks === 0) return others > 0 && tile('rest', 'note', `${others} for review`, undefined);
  return tile(
    'tests',
    'note',
    `${plural(checks, 'check')} changed`,
    `With the code${others > 0 ? `; ${others} more for review` : ''}`,
  );
}

function runTile(runs: Runs): Markup {
  const { last, changedSince } = runs;
  if (!last) return tile('runs', changedSince.length > 0 ? 'warn' : 'plain', 'No test run was seen', undefined);
  const isStale = changedSince.length > 0;
  const tone = last.verdict === 'passed' && isStale ? 'warn' : RUN_TONES[last.verdict];
  const note = isStale ? `${plural(changedSince.length, 'file')} changed after it` : 'No code changed after it';
  return tile('runs', tone, `The last run ${OUTCOMES[last.verdict]}`, note);
}

function section(id: string, title: string, body: Content): Content {
  return body && html`<section id="${id}"><h2>${title}</h2>${body}</section>`;
}

function list(entries: Markup[]): Markup | undefined {
  return entries.length > 0 ? html`<ul class="card entries">${entries}</ul>` : undefined;
}

function turnLink(turn: number): Markup {
  return html`<a class="aside" href="#turn-${turn}">Turn ${turn}</a>`;
}

function entry(
  { rule, file, line, message }: Omit<Mention, 'severity'>,
  place: Place,
  more: Content,
  badge?: Markup,
): Markup {
  return html`<li><div class="head">${badge}${place(file, line)}<span class="tag">${rule}</span></div><p>${message}</p>${more}</li>`;
}

function readFirst({ files }: Review, place: Place): Content {
  const first = files.filter(({ reasons }) => reasons.length > 0).slice(0, FILES_SHOWN);
  return list(
    first.map(
      (file) =>
        html`<li class="head">${place(file.path)}<span class="aside">${file.reasons.join(', ')}</span>${sizeOf(file)}</li>`,
    ),
  );
}

function openFindings({ findings, unchecked }: Review, place: Place): Content {
  const findingEntry = (finding: Finding) => {
    const level = finding.waived ? 'waived' : finding.severity;
    const more = finding.waived ? html`<p class="aside">${waiverText(finding.waived)}</p>` : sidesOf(finding);
    return entry(finding, place, more, html`<span class="badge ${level}">${level}</span>`);
  };
  return list([
    ...findings.map(findingEntry),
    ...unchecked.map(
      ({ file, reason }) =>
        html`<li><div class="head"><span class="badge warning">not checked</span>${place(file)}</div><p>${reason}</p></li>`,
    ),
  ]);
}

function runDetails(runs: Runs, place: Place): Content {
  const { last, changedSince } = runs;
  if (!last) return html`<p class="none">${lastRunOf(runs)}</p>`;
  const row = (title: string, content: Content) =>
    html`<li class="head"><span class="aside">${title}</span>${content}</li>`;
  return list([
    html`<li><p>${tallyOf(runs)}. ${lastRunOf(runs)}</p><code>${last.command}</code> ${turnLink(last.turn)}</li>`,
    ...last.failures.map((name) => row('Failing', html`<code>${name}</code>`)),
    ...changedSince.map((file) => row('Changed since', place(file))),
  ]);
}
