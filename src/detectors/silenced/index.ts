import { directiveChecks } from './directives.ts';
import { easingChecks } from './easings.ts';
import { settingsChecks } from './in-settings.ts';

export const silencedChecks = [...directiveChecks, ...easingChecks, ...settingsChecks];
