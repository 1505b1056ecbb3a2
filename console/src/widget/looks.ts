import type { Schemas } from "../api/client";

/** An answer has every field; only a request may leave some out. */
export type Looks = Required<Schemas["WidgetLooks"]>;

export type Card = Omit<Schemas["WidgetCard"], "looks"> & { looks: Looks };

/** Width and height in pixels, where the screen has the room. */
export const SIZES: Record<Looks["size"], [number, number]> = {
  small: [340, 480],
  medium: [390, 600],
  large: [480, 740],
};

const ALLOWED: Partial<Record<keyof Looks, RegExp>> = {
  position: /^bottom-(right|left)$/,
  theme: /^(auto|light|dark)$/,
  color: /^#[0-9a-f]{6}$/i,
  size: /^(small|medium|large)$/,
  greeting: /^/,
};

/** The looks as a script tag's `data-` attributes change them, and the names of those that make no sense. */
export function overridden(looks: Looks, attributes: Record<string, string | undefined>) {
  const changed = { ...looks };
  const ignored: string[] = [];
  for (const [name, pattern] of Object.entries(ALLOWED)) {
    const value = attributes[name];
    if (value === undefined) continue;
    if (pattern.test(value)) Object.assign(changed, { [name]: value });
    else ignored.push(name);
  }
  return { looks: changed, ignored };
}

/** Black or white, whichever has more contrast with the colour. */
export function inkOn(color: string): string {
  const linear = (start: number) => {
    const part = parseInt(color.slice(start, start + 2), 16) / 255;
    return part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4;
  };
  const luminance = 0.2126 * linear(1) + 0.7152 * linear(3) + 0.0722 * linear(5);
  return (luminance + 0.05) / 0.05 > 1.05 / (luminance + 0.05) ? "#000" : "#fff";
}
