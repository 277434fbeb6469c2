const THEME = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #101318);
  --card: light-dark(#fff, #181c23);
  --rule: light-dark(#dde1e7, #2c323d);
  --text: light-dark(#1b2029, #e4e7ec);
  --soft: light-dark(#59616f, #9ba4b3);
  --faint: light-dark(#a4acb9, #5f6877);
  --link: light-dark(#1b57c4, #86b3ff);
  --good: light-dark(#17753f, #56cc86);
  --bad: light-dark(#c0272f, #ff8585);
  --warn: light-dark(#8f5a00, #f0b649);
  --note: light-dark(#7140d1, #b79aff);
  --old: light-dark(#fff1f1, #2e1c20);
  --new: light-dark(#ecfaf0, #15291f);
  --old-word: light-dark(#ffcfcf, #6b2a31);
  --new-word: light-dark(#b7ecc6, #1f5a38);
}`;

const PAGE = `
* { box-sizing: border-box; }
body { max-width: 68rem; margin: 0 auto; padding: 2rem 1.5rem 4rem; background: var(--page); color: var(--text);
  font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1, h2, p, ul, ol, blockquote { margin: 0; padding: 0; }
h1 { font-size: 1.75rem; line-height: 1.2; letter-spacing: -.02em; }
h2 { margin: 1.75rem 0 .5rem; font-size: 1rem; }
li { list-style: none; }
code { font: 13px/1.5 ui-monospace, Menlo, Consolas, monospace; tab-size: 2; }
a { color: var(--link); text-decoration: none; }
a:hover .path, a.aside { text-decoration: underline; }
:focus-visible { outline: 2px solid var(--link); outline-offset: 1px; border-radius: 4px; }
[id] { scroll-margin-top: 4rem; }
header p, .aside, .none { color: var(--soft); }
.brand { font-size: .8rem; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; }
.skip:not(:focus) { position: absolute; clip-path: inset(50%); }

nav { display: grid; grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr)); gap: .75rem; margin-top: 1.25rem; }
.card, .tile, .timeline { border: 1px solid var(--rule); border-radius: 8px; background: var(--card); }
.tile { display: grid; align-content: start; padding: .7rem 1rem; }
.tile strong { color: var(--tone, var(--text)); font-size: 1.05rem; }
.tile span { color: var(--soft); font-size: .9rem; }
a.tile:hover { border-color: var(--faint); }
.good { --tone: var(--good); }
.bad, .error { --tone: var(--bad); }
.warn, .warning { --tone: var(--warn); }
.note { --tone: var(--note); }

.card > * + * { border-top: 1px solid var(--rule); }
.entries > li { padding: .6rem 1rem; }
.head { display: flex; flex-wrap: wrap; gap: 0 .6rem; align-items: baseline; }
.badge { color: var(--tone, var(--soft)); font-size: .75rem; font-weight: 700; text-transform: uppercase; }
.tag { padding: 0 .4rem; border: 1px solid var(--rule); border-radius: 4px; color: var(--soft); font-size: .75rem; }
.aside { font-size: .9rem; }
.size { margin-left: auto; font-size: .85rem; font-variant-numeric: tabular-nums; white-space: nowrap; }
.plus { color: var(--good); }
.minus { color: var(--bad); }
summary { display: flex; gap: .6rem; align-items: center; padding: .5rem 1rem; cursor: pointer; }
summary::before { flex: none; width: .4rem; height: .4rem; border: solid var(--soft); border-width: 0 1.5px 1.5px 0;
  rotate: -45deg; content: ''; }
[open] > summary::before { rotate: 45deg; }
summary .tag { flex: none; }`;

const TIMELINE = `
.timeline { display: flex; flex-wrap: wrap; gap: .6rem 0; padding: .9rem 1rem 1rem; }
.timeline a { position: relative; display: flex; flex-wrap: wrap; min-width: 25px; border-left: 1px solid var(--rule); }
.timeline a:hover { background: var(--page); }
.timeline .wide { min-width: 48px; }
.timeline b { position: absolute; top: 0; left: 3px; color: var(--soft); font-size: 11px; font-weight: 500;
  line-height: 1; white-space: nowrap; }
.cell { display: grid; place-items: center; height: 48px; padding: 12px 2px 0; border-bottom: 4px solid var(--rule); }
.cell:first-of-type { padding-left: 5px; }
.cell:last-of-type { flex: 1; padding-right: 5px; }
.while-passed { border-color: var(--good); }
.while-failed { border-color: var(--bad); background: linear-gradient(transparent 14px, var(--old) 14px); }
.legend { display: flex; flex-wrap: wrap; gap: .2rem 1.1rem; margin-top: .6rem; color: var(--soft); font-size: .82rem; }
.legend li, .marks { display: flex; gap: .4rem; align-items: center; }

.mark { display: inline-grid; flex: none; place-items: center; width: 16px; height: 16px; border-radius: 50%;
  color: var(--card); font: normal 700 11px/1 system-ui, sans-serif; }
.mark.code { width: 5px; border-radius: 2px; background: var(--faint); }
.mark.other { width: 5px; height: 5px; background: var(--faint); }
.mark.test { width: 11px; height: 11px; margin: 0 1px; border-radius: 2px; background: var(--note); rotate: 45deg; }
.mark.passed, .mark.doubtful { background: var(--good); }
.mark.doubtful { margin: 0 4px; box-shadow: 0 0 0 2px var(--card), 0 0 0 4px var(--note); }
.mark.failed { background: var(--bad); }
.mark.unknown { background: var(--soft); }
.mark.told, .mark.fixed { border-radius: 0; clip-path: polygon(50% 0, 100% 100%, 0 100%); background: var(--warn); }
.mark.fixed { clip-path: polygon(0 0, 100% 0, 50% 100%); width: 12px; height: 11px; background: var(--link); }
.mark.commit { width: 10px; height: 10px; border: 2px solid var(--text); }
.mark.passed::after, .mark.doubtful::after { content: '✓'; }
.mark.failed::after { content: '✕'; }
.mark.unknown::after { content: '?'; }
.mark.told::after { padding-top: 4px; content: '!'; }

.number { flex: none; min-width: 1.6rem; color: var(--soft); font-variant-numeric: tabular-nums; }
.heading { flex: 1; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.turn { display: grid; gap: .6rem; padding: .25rem 1rem 1rem 2rem; }
.turn:target { box-shadow: inset 3px 0 var(--link); }
.turn li { display: grid; grid-template-columns: 24px 9rem 1fr; gap: .4rem; font-size: .9rem; }
.turn li .mark { justify-self: center; margin-top: 3px; }
.turn li code { display: block; }
blockquote { padding: .5rem .75rem; border-radius: 6px; background: var(--page); font-size: .9rem; white-space: pre-wrap; }
blockquote b { display: block; color: var(--soft); font-size: .75rem; }`;

const DIFFS = `
.old { background: var(--old); }
.new { background: var(--new); }
.gone { background: var(--page); color: var(--soft); }
del, ins { border-radius: 2px; text-decoration: none; }
del { background: var(--old-word); }
ins { background: var(--new-word); }
.sides { display: grid; grid-template-columns: 1fr 1fr; gap: .4rem; margin: .4rem 0 .2rem; }
.sides > div { display: flex; gap: .6rem; align-items: baseline; padding: .35rem .6rem; border-radius: 6px; }
.sides span { flex: none; min-width: 1.7rem; color: var(--soft); font-size: .75rem; }
.sides code, .diff code { white-space: pre-wrap; }
.diff { border-top: 1px solid var(--rule); }
.diff > div { display: grid; grid-template-columns: 2.8rem 2.8rem 1.4rem 1fr; }
.diff i, .diff b { color: var(--soft); font: normal 12px/19.5px ui-monospace, monospace; text-align: center;
  user-select: none; }
.diff p { padding: .5rem 1rem; color: var(--soft); }
.gap { background: var(--page); color: var(--soft); }`;

const PHONE = `
@media (max-width: 40rem) {
  body { padding: 1.25rem .75rem 3rem; }
  .sides { grid-template-columns: 1fr; }
  .diff > div { grid-template-columns: 0 2.4rem 1rem 1fr; }
  .diff i:first-child { visibility: hidden; white-space: nowrap; }
  .turn { padding-left: 1rem; }
  .turn li { grid-template-columns: 24px 1fr; row-gap: 0; }
  .turn li div { grid-column: 2; }
}`;

export const STYLE = [THEME, PAGE, TIMELINE, DIFFS, PHONE].join('\n');
