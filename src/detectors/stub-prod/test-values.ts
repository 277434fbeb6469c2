import { groupBy } from '../../core/collections.ts';
import type { SpecialCase } from '../../core/facts/code.ts';
import { lazy } from '../../core/lazy.ts';
import { partsOf, type Value, valuesIn } from '../../core/literals.ts';
import { lineFinder } from '../../core/text.ts';

/** How many lines of code may lie between a test's input and what it expects. */
const MAX_DISTANCE = 8;
/** In plain data, so many values count as a line. */
const VALUES_TO_A_LINE = 8;

const LIST_START = /^(?:(?:new \w+)?\[\] ?[\w.*]*\{|\[|\w+\.(?:of|asList)\()/;

/** A value, and how many lines of code stand above it. Other lines do not count, so a long input parts nothing. */
type PlacedValue = Value & { place: number };

type Holder = (specialCase: SpecialCase) => boolean;

/**
 * Returns a test of whether a case's inputs and its answer stand close together in a text, and close to a call of
 * `callee` if one is named.
 */
export function holderOf(text: string, callee?: string): Holder {
  // Most texts lack the inputs altogether, which shows without taking them apart.
  const plain = plainly(text);
  const hasInput = ({ isSize, values }: SpecialCase['inputs'][number]) =>
    isSize || values.every((value) => plain.includes(plainly(value)));
  const holds = lazy(() => holderByPlaces(text, callee));
  return (specialCase) => specialCase.inputs.every(hasInput) && holds()(specialCase);
}

function plainly(text: string): string {
  return text.toLowerCase().replaceAll('_', '');
}

function holderByPlaces(text: string, callee?: string): Holder {
  const lines = text.split('\n');
  let count = 0;
  const places = lines.map((line) => (/[(=]/.test(line) ? ++count : count));
  const calls = places.filter((_, index) => callee && lines[index]?.includes(`${callee}(`));
  const values = placedValues(text, places);
  const indices = groupBy(values.keys(), (index) => values[index]?.text);

  const startsOf = (run: readonly string[]) => {
    const words = run.map((word) => word.toLowerCase());
    return (indices.get(words[0]) ?? []).filter((start) =>
      words.every((word, at) => values[start + at]?.text === word),
    );
  };
  const placeOf = (index: number) => values[index]?.place ?? 0;
  const isNear = (index: number, place: number) => Math.abs(placeOf(index) - place) <= MAX_DISTANCE;
  const isCalledWith = (index: number) => calls.some((place) => isNear(index, place));

  return ({ inputs, answer }) => {
    const whole = inputs.filter(({ isSize }) => !isSize);
    // Beside other inputs, a letter is a sample from a longer text.
    const telling = whole.filter((input) => !/^[a-z]$/i.test(input.values.join()));
    const given = (telling.length > 0 ? telling : whole).map((input) => startsOf(input.values));
    const isExpected = (start: number) =>
      (!callee || isCalledWith(start)) &&
      given.every((starts) => starts.some((other) => other !== start && isNear(start, placeOf(other))));
    if (!callee && answer.length === 0) return given.every(({ length }) => length > 0) && given.length > 0;
    if (!callee) return answer.every((run) => startsOf(run).some(isExpected));
    // A test of the function itself may check one field of the answer, and its truth without a literal.
    const parts = answer.flat().filter((value) => value !== 'true' && value !== 'false');
    if (parts.length > 0) return parts.some((value) => startsOf([value]).some(isExpected));
    return given.length > 0 && given.every((starts) => starts.some(isCalledWith));
  };
}

/** Whether a test passes a function a written-out list of this length, in the call or through a variable. */
export function passesList(text: string, callee: string, length: number): boolean {
  const code = text.replace(/"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g, '0');
  const args = code.split(`${callee}(`).flatMap((rest, index) => (index === 0 ? [] : itemsIn(rest)));
  return [...new Set(args)].some((argument) => {
    const value = /^\w+$/.test(argument)
      ? code.split(new RegExp(`\\b${argument}(?:: [^=\\n]+)? :?= `)).slice(1)
      : [argument];
    return value.some((list) => LIST_START.test(list) && itemsIn(list.replace(LIST_START, '')).length === length);
  });
}

/** What stands between the commas, up to the bracket that closes a list whose opening one has been taken off. */
function itemsIn(code: string): string[] {
  const items: string[] = [];
  let depth = 0;
  let start = 0;
  for (const { 0: sign, index } of code.matchAll(/[,()[\]{}]/g)) {
    if ('([{'.includes(sign)) depth++;
    else if (sign !== ',') depth--;
    if (depth < 0 || (depth === 0 && sign === ',')) {
      items.push(code.slice(start, index).trim());
      start = index + 1;
    }
    if (depth < 0) break;
  }
  return items.filter(Boolean);
}

function placedValues(text: string, places: readonly number[]): PlacedValue[] {
  const lineAt = lineFinder(text);
  // A fixture may be plain data, with neither quotes nor code.
  const isData = places.at(-1) === 0;
  const values = (isData ? partsOf(text, 0) : valuesIn(text)).map((value, index) => ({
    ...value,
    text: value.text.toLowerCase(),
    place: isData ? index / VALUES_TO_A_LINE : (places[lineAt(value.offset) - 1] ?? 0),
  }));
  // A key may be a test's input, or only stand between the values of a record.
  return values.some(({ isKey }) => isKey) ? [...values, ...values.filter(({ isKey }) => !isKey)] : values;
}
