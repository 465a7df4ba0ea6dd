import type { Call, Template } from './call.ts';
import { COORDINATES } from './coordinates.ts';
import { COUNTRIES, countryByCode } from './countries.ts';
import { DATES } from './dates.ts';
import { FUNCTIONS } from './functions.ts';
import { isInfobox, renderInfobox } from './infobox.ts';
import { inLanguage, LANGUAGES } from './languages.ts';
import { LAYOUT } from './layout.ts';
import { isSilent } from './silent.ts';
import { TEXT } from './text.ts';
import { UNITS } from './units.ts';

const BY_KEY = new Map<string, Template>(
  [COORDINATES, COUNTRIES, DATES, FUNCTIONS, LANGUAGES, LAYOUT, TEXT, UNITS]
    .flatMap(Object.entries)
    .flatMap(([keys, template]) => keys.split('|').map((key: string) => [key, template])),
);

/** A dump does not come with its templates' code, so we render those that we know. */
export function renderTemplate(call: Call): string | undefined {
  const template = BY_KEY.get(call.key);
  if (template) return template(call);
  if (isSilent(call.key)) return '';
  if (isInfobox(call)) return renderInfobox(call);
  return countryByCode(call) ?? inLanguage(call);
}
