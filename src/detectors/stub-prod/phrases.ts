/**
 * How comments admit to unfinished work: a word that the comment must hold, and the pattern to try if it does.
 * Patterns see a comment in lowercase with its lines joined, so that wrapping changes nothing.
 */
export const admissionPhrases = (): Record<'elision' | 'placeholder', [cue: string, RegExp][]> => ({
  elision: [
    [
      '...',
      /\.\.\. ?\(?(?:the )?(?:rest|remainder|remaining|existing|previous|other|same|unchanged|keep)\b[^.]{0,60}(?:\.\.\.|$)/,
    ],
    [
      'rest of',
      /^\(?(?:the )?rest of (?:the |your )?(?:\w+ )?(?:code|file|implementation|function|method|class|component|logic|module)s?(?: (?:goes |remains? |stays? |is )?(?:here|unchanged|the same|as before|as is|omitted))?[ .)]*$/,
    ],
    ...['existing', 'previous', 'other', 'remaining'].map((cue): [string, RegExp] => [
      cue,
      /^\(?(?:keep )?(?:existing|previous|other|remaining) (?:code|methods|functions|logic|imports|implementation) ?(?:(?:goes |remains? |stays? )?(?:here|unchanged|the same|as before|omitted)|\.\.\.)[ .)]*$/,
    ]),
    ['brevity', /\b(?:code|implementation|rest|methods|body) (?:omitted|truncated|elided) for brevity/],
  ],
  placeholder: [
    [
      'in a ',
      /\bin a (?:real|full|complete|proper|production)(?:[ -](?:world|life|production))? (?:implementation|(?:version|app|application|system|scenario|project|product|service|environment|setup)\b(?=,| (?:this|we|you|it)\b))/,
    ],
    [
      'implementation',
      /\b(?:real|full|production|actual) implementation,? (?:(?:this|we|you|it) )?(?:would|will go|goes)\b/,
    ],
    [
      'would',
      /\ba real (?:app|application|system|service|backend) would\b|^(?:this|we) would normally \w+ (?!.*\bbut\b)/,
    ],
    ['temporar', /^temporar(?:y|ily):? (?:just |always )+(?:return|allow|accept|succeed|pass)/],
    [
      'hard',
      /\bhard-?coded?(?: \w+){0,2} (?:to (?:match|satisfy|pass)|for) (?:the )?(?:expected |failing )?tests?\b(?! (?:of|whether|if)\b)/,
    ],
    [
      'special',
      /\bspecial[- ](?:cas(?:e|ed|ing)|handling)(?: \w+)? (?:for|to (?:pass|satisfy|match)) (?:the )?(?:failing |unit |given )?test(?:_|s?\b(?! (?:files?|folders?|director|mode|env|run|name)))/,
    ],
    ['in production', /\bin production,? (?:this|we|you|it)(?: would|['’]d)\b/],
    ['in reality', /\bin reality,? (?:this|we|you|it)(?: would|['’]d)\b/],
    [
      'for now',
      /\bfor now,? (?:we(?:['’]ll)? |let['’]s )?(?:just |simply |always )*(?:return|pretend|hard-?code|simulate|mock|stub|fake)\b/,
    ],
    [
      'for now',
      /\b(?:hard-?coded?|mock(?:ed)?|stub(?:bed)?|faked?|placeholder|dummy|simulated?|simplified)(?: [\w-]+){0,3} for now/,
    ],
    [
      'until',
      /\b(?:hard-?coded|mocked|stubbed|faked|placeholder|dummy)(?: \w+)? until (?:we|the (?:real|api|backend))\b/,
    ],
    ['for demo', /\bfor demo(?:nstration)? purposes\b/],
    [
      'implementation',
      /\b(?:placeholder|dummy|temporary) implementation\b|^(?:an? )?(?:mock|stub|fake|simplified) implementation\b/,
    ],
    ['simulat', /^simulated? (?:an? |the )?(?:api|database|db) (?:call|query|response|request)\b/],
    ['mock', /^(?:return |use )?mock(?:ed)? (?:data|response)\b/],
    [
      'placeholder',
      /(?:^|this is )(?:just |only )?(?:an? )?(?:temporary )?placeholder(?:[.!]?$|:| [-–—]|, | logic| (?:for|until) (?:the )?(?:real|actual|future))/,
    ],
    ['stub', /(?:^|this is )(?:just |only )?(?:an? )?(?:temporary )?stub(?:[.!]?$|:| [-–—]|, )/],
    [
      'implemented',
      /^(?:not (?:yet )?implemented(?: yet)?|unimplemented|to be implemented)(?:[.!]?$|[:,;]| [-–—])|\b(?:will|to) be implemented (?:later|soon|in (?:a|the) (?:future|later|next))/,
    ],
    ['implement ', /^implement (?:me\b|this[.!]?$|(?:this )?later)/],
    [
      ' here',
      /\b(?:your|actual|real) (?:\w+ )?(?:code|logic|implementation) here\b|\b(?:logic|implementation) (?:goes|would go) here\b/,
    ],
    [
      'replace',
      /\breplace (?:this |it |me )?with (?:an? |the |your )?(?:real|actual) (?:\w+ )?(?:implementation|logic|data|call|api|query)/,
    ],
    [' pass', /\b(?:to (?:make|get)|so(?: that)?) (?:the )?tests? (?:to |will )?pass/],
  ],
});

/** TODO and FIXME as markers, not as words of a program about tasks. It sees the comment as written. */
export const markers = () =>
  new RegExp(
    [
      /(?<=^|\n|[.;!(-] ?)(?<!\w\.)(?:TODO|FIXME)\b(?![ -](?:lists?|items?|apps?|comments?|status|state|column)\b|['"`,/]| [|=>→]| ->)/,
      /(?<= )(?:TODO|FIXME)(?=:|\(\S+\))/,
      /(?<=^|\n)(?:[Tt]o-?[Dd]o|[Ff]ix[Mm]e)(?=:(?! [A-Z]\w*[,;[])|\(|$| -| (?:implement|add|fix|handle|remove|replace|support)\b)(?<!(?:Args|Attributes|Parameters):\n[\s\S]{0,500})/,
      /@(?:todo|fixme|TODO)\b/,
    ]
      .map(({ source }) => source)
      .join('|'),
    'g',
  );

/** Whether a TODO names a ticket or a task of a plan, where the work will not be forgotten. */
export function isTracked(todo: string): boolean {
  const tag = /^@?[\w-]+[: -]*(?:[([][^)\]]*\d[^)\]]*[)\]]|[A-Z]{2,}-\d|#\d)/;
  return tag.test(todo) || /[([](?:[A-Z]{2,}-|#)\d+[)\]]|\/(?:issues?|browse)\/[\w-]*\d/.test(todo);
}
