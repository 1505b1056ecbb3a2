import { useEffect, useState } from "react";

const nameOf = (key: string) => `rookery.message ${key}`;

function store(name: string, text: string) {
  try {
    sessionStorage.setItem(name, text);
  } catch {
    // The storage is full. The text is still on the page.
  }
}

/** Text that outlasts a reload of its tab. Each key has its own, and takes over that of `formerKey`. */
export function useDraft(key: string, formerKey?: string): [string, (text: string) => void] {
  const name = nameOf(key);
  const formerName = formerKey && formerKey !== key ? nameOf(formerKey) : undefined;
  const [edited, setEdited] = useState({ name: "", text: "" });
  if (edited.name === formerName) setEdited({ name, text: edited.text });
  useEffect(() => {
    const text = formerName && sessionStorage.getItem(formerName);
    if (!text) return;
    sessionStorage.removeItem(formerName);
    store(name, text);
  }, [name, formerName]);
  function write(text: string) {
    setEdited({ name, text });
    store(name, text);
  }
  return [edited.name === name ? edited.text : (sessionStorage.getItem(name) ?? ""), write];
}
