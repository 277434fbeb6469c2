// Word lists, as strings of words. `words.ts` makes sets of them on first use.

/** Words that only English uses much. */
export const ENGLISH = `the and that this these those with for from into onto it its is are be been being were have has
  had not you your our they them their there here what which who why how when where can could would should shall might
  must please let lets just some any all each every both but then than too very about after before over under out up off
  of to if or at by we my does did done need needs want wants make add fix change update remove use now again still yes
  yeah yep sure thanks thank go ahead`;

/** Common in Spanish, Portuguese, French, Italian, German, Dutch, Polish, Turkish or Indonesian, and rare in English. */
export const NOT_ENGLISH = `el la los las del un una unos unas que qué por para con sin pero como más muy también y en
  al lo su sus es está esta este favor de da das dos na nas nos uma não com ao mais também le les des du une et est dans
  pour avec sur pas au aux ce cette il di che per della nel gli anche der die den dem ein eine einen und ist nicht mit
  für von zu zum zur auf bitte auch het een van voor niet naar się nie oraz dla jest ve bir için ile dan yang untuk`;

/** Says nothing of what a prompt is about. */
export const FILLER = `a an as am i me us so no on in do was will also only more less most much many other another same
  such else like well good great nice fine ok okay right wrong really actually maybe probably think know see look looks
  seem seems say said try going get got give take put keep come way thing things something anything everything nothing
  stuff bit little lot one two three first second last next new old instead because since while until without within
  between through down back around via per even ever never always already yet rather quite able possible currently
  don doesn didn isn aren won wasn shouldn ll ve re hi hey hello work works working help implement create write build
  support introduce provide allow ensure handle refactor rename move delete replace improve increase decrease reduce
  raise lower bump set adjust tweak modify edit apply turn switch check bug issue problem feature code file line
  function method class component module helper util variable logic project app case part`;

/** Says nothing of what code is about: keywords, and names that every program has. */
export const COMMON_CODE = `const var def func fn fun return returns import export default require package public private
  protected static final abstract override void async await yield extends implements interface type enum struct impl
  trait pub mut self super null nil none undefined true false elif elsif end break continue catch except finally throw
  throws pass lambda range defer select chan typeof instanceof readonly declare namespace string str int integer float
  double long bool boolean char byte bytes number num object obj array list map dict unknown value val key item data
  result res ret err error errors exception errorf fatalf fatal fmt ctx context args arg param params opts props len
  length size push append console print println printf sprintf math name id index idx tmp temp main src lib pkg cmd
  internal java js jsx ts tsx mjs cjs py md json css html com org github http https www test tests spec expect assert
  describe equal equals tobe toequal vitest jest pytest testing junit div span classname px rem`;

/** What a routine request is made of: it moves work along, and asks for nothing in particular. */
export const HOUSEKEEPING = `commit push pull merge rebase squash amend stash stage branch master origin upstream remote
  git gh pr draft open conflict resolve run rerun lint linter linting format formatter prettier eslint typecheck ci fail
  failure warning message changes install dependency deps status diff summary summarize review comment feedback address
  clean cleanup tidy revert undo stop wait cool perfect awesome lgtm bye sorry checkout latest green suite`;

/** What any program may be given without its spec saying so. */
export const ENGINEERING = `log logging logger comment doc docs documentation docstring jsdoc javadoc readme changelog
  license todo typo lint ci script config configuration option flag setting parameter argument field property constant
  validation validate guard handling fallback retry timeout cache unit integration regression coverage fixture mock
  example debug note section table header footer button label icon link page screen view style styling margin padding
  color colour border background font layout single small simple basic short quick proper missing extra annotation hint
  dependency version branch commit pr git plan task step early edge input output utility wrapper api endpoint route
  request response better clear nicer loading spinner tooltip placeholder state explanation overview description
  diagram architecture requirement remaining boilerplate scaffold skeleton folder directory workflow pipeline
  release accessibility performance attribute assertion instrumentation benchmark`;

/** Services and tools that are names even in lower case. Others are known by their capital letter. */
export const SERVICES = `stripe paypal braintree adyen klarna shopify twilio sendgrid mailgun mailchimp postmark auth0
  okta keycloak oauth saml ldap firebase firestore supabase aws s3 gcp azure cloudflare vercel netlify heroku docker
  kubernetes k8s terraform redis memcached kafka rabbitmq postgres postgresql mysql mariadb sqlite mongodb mongo
  dynamodb cassandra elasticsearch algolia graphql grpc websocket websockets prisma sentry datadog grafana prometheus
  opentelemetry mixpanel posthog hubspot salesforce zendesk jira slack discord telegram whatsapp facebook twitter openai
  chatgpt bitcoin ethereum blockchain redux tailwind`;
