import { expect, test } from "vitest";
import { inkOn, overridden, type Looks } from "./looks";

const looks: Looks = {
  title: "Chat",
  greeting: "Hello",
  color: "#2563eb",
  theme: "auto",
  position: "bottom-right",
  size: "medium",
};

test("attributes override the looks, and one that makes no sense is named and ignored", () => {
  const attributes = { key: "wk_1", greeting: "", theme: "dark", color: "red;top:0", size: "huge" };

  expect(overridden(looks, attributes)).toEqual({
    looks: { ...looks, greeting: "", theme: "dark" },
    ignored: ["color", "size"],
  });
});

test("text is black on a light colour and white on a dark one", () => {
  expect(["#ffdd00", "#777777", "#747474", "#2563eb"].map(inkOn)).toEqual(["#000", "#000", "#fff", "#fff"]);
});
