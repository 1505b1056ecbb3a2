// While the sign-in has expired, requests wait here, so that the page and what was typed into it stay as they are.

let expiry: { over: Promise<void>; end: () => void } | undefined;
const listeners = new Set<() => void>();

export function untilSignedIn(): Promise<void> {
  if (!expiry) {
    let end = () => {};
    const over = new Promise<void>((resolve) => (end = resolve));
    expiry = { over, end };
    listeners.forEach((listener) => listener());
  }
  return expiry.over;
}

export function resumeRequests() {
  expiry?.end();
  expiry = undefined;
  listeners.forEach((listener) => listener());
}

export function isSignInExpired(): boolean {
  return expiry !== undefined;
}

export function watchSignIn(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
