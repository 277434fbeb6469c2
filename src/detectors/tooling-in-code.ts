import { directiveChecks } from './silenced/directives.ts';
import { easingChecks } from './silenced/easings.ts';
import { harness } from './weak-test/runner-harness.ts';

/** Every edit of code needs these, so they load as one. */
export const toolingChecks = [harness, ...directiveChecks, ...easingChecks];
