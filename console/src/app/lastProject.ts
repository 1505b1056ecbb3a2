const KEY = "rookery.project";

export function rememberProject(name: string) {
  localStorage.setItem(KEY, name);
}

/** The project to show when the address names none: the last one opened, else the first example, else any. */
export function preferredProject(projects: { name: string }[]): string | undefined {
  const names = projects.map(({ name }) => name);
  return [localStorage.getItem(KEY), "helpdesk"].find((name) => name && names.includes(name)) ?? names[0];
}
