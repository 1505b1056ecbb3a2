/** Tools answer in text, which is often an object or a list. */
export function parsedIfJson(text: string): unknown {
  try {
    return /^\s*[{[]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** Where the browser can, a whole number that is too long for JavaScript is written out again with all its digits. */
export function exactJson(text: string): unknown {
  const { rawJSON } = JSON as { rawJSON?: (source: string) => unknown };
  return JSON.parse(text, (_key, value: unknown, context?: { source?: string }) =>
    rawJSON && context?.source && Number.isInteger(value) && !Number.isSafeInteger(value)
      ? rawJSON(context.source)
      : value,
  );
}

/** What a person has typed as JSON, or an error that says what is wrong with it. */
export function typedJson(text: string): unknown {
  try {
    return exactJson(text);
  } catch (error) {
    throw new Error(`This is not JSON: ${(error as Error).message}`, { cause: error });
  }
}
