import type { Mistake } from "../../api/problem";
import { pathText, type Path } from "./json";
import { pathOf, type Part } from "./parts";

export interface Fault extends Mistake {
  severity: "error" | "warning";
}

export function isWithin(path: string, outer: string): boolean {
  return outer === "" || path === outer || path.startsWith(`${outer}.`) || path.startsWith(`${outer}[`);
}

export function faultsWithin(faults: Fault[], path: Path): Fault[] {
  const outer = pathText(path);
  return faults.filter((fault) => isWithin(fault.path, outer));
}

export function faultsAt(faults: Fault[], path: Path): Fault[] {
  const text = pathText(path);
  return faults.filter((fault) => fault.path === text);
}

export function faultsOf(faults: Fault[], part: Part): Fault[] {
  return part.kind === "tool" ? [] : faultsWithin(faults, pathOf(part));
}

export function errorsOf(faults: Fault[]): Fault[] {
  return faults.filter(({ severity }) => severity === "error");
}
