/** The distinct words of a list with commas or spaces between them. */
export function wordsOf(list: string): string[] {
  return [...new Set(list.split(/[\s,]+/).filter(Boolean))];
}

/** Whether each word of the search is somewhere in the texts, in any case. */
export function matches(search: string | undefined, texts: (string | null | undefined)[]): boolean {
  const all = texts.join(" ").toLowerCase();
  return wordsOf(search?.toLowerCase() ?? "").every((word) => all.includes(word));
}

/** Reads a `name=value` from each line. */
export function attributesOf(lines: string): Record<string, string> {
  const pairs = lines
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const split = line.indexOf("=");
      if (split < 0) throw new Error(`Write each attribute as name=value. "${line.trim()}" has no equals sign.`);
      return [line.slice(0, split).trim(), line.slice(split + 1).trim()] as const;
    });
  return Object.fromEntries(pairs);
}

/** Cuts random ids down to their first eight digits. */
export function shortened(text: string): string {
  return text.replace(/([\da-f]{8})(-[\da-f]{4}){3}-[\da-f]{12}/g, "$1…");
}
