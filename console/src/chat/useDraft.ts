import { useState } from "react";

/** Text that outlasts a reload of its tab. Each key has its own. */
export function useDraft(key: string): [string, (text: string) => void] {
  const name = `rookery.message ${key}`;
  const [edited, setEdited] = useState({ name: "", text: "" });
  function write(text: string) {
    setEdited({ name, text });
    try {
      sessionStorage.setItem(name, text);
    } catch {
      // The storage is full. The text is still on the page.
    }
  }
  return [edited.name === name ? edited.text : (sessionStorage.getItem(name) ?? ""), write];
}
