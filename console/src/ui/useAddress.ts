import { useNavigate, useSearchParams } from "react-router";

/** The state that a page keeps in its address. What is changed to nothing leaves the address. */
export function useAddress<Name extends string>() {
  const [parameters] = useSearchParams();
  const navigate = useNavigate();
  type Values = Partial<Record<Name, string>>;
  const values = Object.fromEntries([...parameters].filter(([, value]) => value)) as Values;

  function linkTo(changes: Values): string {
    const kept = Object.entries<string | undefined>({ ...values, ...changes }).flatMap(([name, value]) =>
      value ? [[name, value]] : [],
    );
    return `?${new URLSearchParams(kept)}`;
  }
  return { values, linkTo, change: (changes: Values) => void navigate(linkTo(changes), { replace: true }) };
}
