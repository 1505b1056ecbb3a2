/** Tools answer in text, which is often an object or a list. */
export function parsedIfJson(text: string): unknown {
  try {
    return /^\s*[{[]/.test(text) ? JSON.parse(text) : text;
  } catch {
    return text;
  }
}

/** What a person has typed as JSON, or an error that says what is wrong with it. */
export function typedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`This is not JSON: ${(error as Error).message}`, { cause: error });
  }
}
