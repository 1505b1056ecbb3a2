import { useEffect, useSyncExternalStore } from "react";
import { isSignInExpired, resumeRequests, watchSignIn } from "../api/signIn";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

export function SignInAgain() {
  const isExpired = useSyncExternalStore(watchSignIn, isSignInExpired);
  useEffect(() => {
    // If the person comes back without having signed in, the requests fail again and bring the dialog back.
    window.addEventListener("focus", resumeRequests);
    return () => window.removeEventListener("focus", resumeRequests);
  }, []);
  if (!isExpired) return null;
  return (
    <Dialog title="Your sign-in has expired">
      <p>Sign in again in a new tab, then come back. Everything on this page stays as it is.</p>
      <div className="actions">
        <Button onPress={resumeRequests}>I have signed in</Button>
        <a className="button primary" href="/auth/login" target="_blank" rel="noreferrer">
          Sign in
        </a>
      </div>
    </Dialog>
  );
}
