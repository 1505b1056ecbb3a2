import { useNavigate, useSearchParams } from "react-router";

/** The state that a page keeps in its address. What is changed to nothing leaves the address. */
export function useAddress<Name extends string>() {
  const [parameters] = useSearchParams();
  const navigate = useNavigate();
  type Values = Partial<Record<Name, string>>;

  function changed(search: URLSearchParams, changes: Values): string {
    const kept = Object.entries<string | undefined>({ ...Object.fromEntries(search), ...changes }).flatMap(
      ([name, value]) => (value ? [[name, value]] : []),
    );
    return `?${new URLSearchParams(kept)}`;
  }
  return {
    values: Object.fromEntries([...parameters].filter(([, value]) => value)) as Values,
    linkTo: (changes: Values) => changed(parameters, changes),
    // The page renders some time after its address has changed, and a second change must not undo the first.
    change: (changes: Values) =>
      void navigate(changed(new URLSearchParams(window.location.search), changes), { replace: true }),
  };
}
