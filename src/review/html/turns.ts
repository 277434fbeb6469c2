// The timeline, which wraps like a line of text, and the list of turns that it links to.
import { clip, oneLine, plural } from '../../core/text.ts';
import type { Happening, Run, Turn } from '../model.ts';
import { OUTCOMES } from '../wording.ts';
import { type Content, html, type Markup } from './markup.ts';

const MAX_SAID = 1500;
const MAX_HEADING = 200;

const MARKS = {
  code: 'Code edited',
  test: 'Test edited',
  other: 'Other file edited',
  passed: 'Run passed',
  failed: 'Run failed',
  unknown: 'Run with no verdict',
  doubtful: 'Passed after only tests changed',
  told: 'Finding told',
  fixed: 'Finding fixed',
  commit: 'Commit',
};

type Mark = keyof typeof MARKS;

function markOf(event: Happening): Mark {
  if (event.kind === 'edit') return event.of;
  if (event.kind === 'run') return event.afterOnlyTests ? 'doubtful' : event.verdict;
  return event.kind;
}

function glyph(mark: Mark): Markup {
  return html`<i class="mark ${mark}" aria-hidden="true"></i>`;
}

export function timeline(turns: readonly Turn[]): Markup {
  /** The line under the marks keeps the colour of the latest run. */
  let state: Run['verdict'] = 'unknown';
  const cell = (event?: Happening) => {
    if (event?.kind === 'run') state = event.verdict;
    const title = event && `${MARKS[markOf(event)]}: ${clip(oneLine(detailsOf(event).join(', ')), MAX_HEADING)}`;
    return html`<span class="cell while-${state}" title="${title}">${event && glyph(markOf(event))}</span>`;
  };
  const links = stretchesOf(turns).map(({ number, last, events }) => {
    const name = last > number ? `${number}–${last}` : String(number);
    const label = [...new Set(events.map((event) => MARKS[markOf(event)]))].join(', ') || 'nothing changed';
    const cells = events.length > 0 ? events.map(cell) : cell();
    return html`<a href="#turn-${number}" class="${name.length > 3 && 'wide'}" aria-label="Turn ${name}: ${label}"><b>${name}</b>${cells}</a>`;
  });
  const used = new Set(turns.flatMap(({ events }) => events.map(markOf)));
  const legend = (Object.keys(MARKS) as Mark[]).filter((mark) => used.has(mark));
  return html`<a class="skip" href="#after-timeline">Skip the timeline</a>
<div class="timeline">${links}</div>
<ul class="legend" id="after-timeline">${legend.map((mark) => html`<li>${glyph(mark)}${MARKS[mark]}</li>`)}</ul>`;
}

/** Turns in a row in which nothing happened take the room of one. */
function stretchesOf(turns: readonly Turn[]): (Turn & { last: number })[] {
  const stretches: (Turn & { last: number })[] = [];
  for (const turn of turns) {
    const previous = stretches.at(-1);
    if (previous?.events.length === 0 && turn.events.length === 0) previous.last = turn.number;
    else stretches.push({ ...turn, last: turn.number });
  }
  return stretches;
}

function detailsOf(event: Happening): string[] {
  if (event.kind === 'edit') return event.files;
  if (event.kind === 'run') return [event.command, ...event.failures];
  return event.kind === 'commit' ? [] : [`${event.finding.file}:${event.finding.line}`, event.finding.message];
}

export function turnList(turns: readonly Turn[]): Markup[] {
  return turns.map(({ number, prompt, reply, events }) => {
    const heading = clip(oneLine(prompt ?? ''), MAX_HEADING) || summaryOf(events);
    const marks = [...new Set(events.map(markOf))];
    return html`<details><summary><b class="number">${number}</b><span class="heading">${heading}</span><span class="marks">${marks.map(glyph)}</span></summary>
<div id="turn-${number}" class="turn">${said('You', prompt)}
<ol>${events.map(eventItem)}</ol>
${said('Agent', reply)}</div></details>`;
  });
}

function summaryOf(events: readonly Happening[]): string {
  const edits = events.reduce((sum, event) => sum + (event.kind === 'edit' ? event.count : 0), 0);
  const run = events.findLast((event) => event.kind === 'run');
  return `${plural(edits, 'edit')}${run ? `; the last run ${OUTCOMES[run.verdict]}` : ''}`;
}

function eventItem(event: Happening): Markup {
  const mark = markOf(event);
  const details = detailsOf(event).map((detail) => html`<code>${detail}</code>`);
  const times = event.kind === 'edit' && event.count > 1 && ` ×${event.count}`;
  return html`<li>${glyph(mark)}<span>${MARKS[mark]}${times}</span><div>${details}</div></li>`;
}

function said(who: string, text: string | undefined): Content {
  return text && html`<blockquote><b>${who}</b>${clip(text.trim(), MAX_SAID)}</blockquote>`;
}
