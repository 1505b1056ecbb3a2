import { useQuery } from "@tanstack/react-query";
import { LogOut, Monitor, Moon, Sun } from "lucide-react";
import { useState } from "react";
import { NavLink, useNavigate, useParams } from "react-router";
import { meQuery, projectsQuery } from "../api/queries";
import { IconButton } from "../ui/Button";
import logo from "../ui/logo.svg";
import { accessOf } from "./access";
import { preferredProject } from "./lastProject";
import { instancePages, projectPages, type PageEntry } from "./pages";
import { pageOf } from "./project";
import { applyTheme, storedTheme, type Theme } from "./theme";

const GROUPS = [undefined, "Project", "Instance"] as const;

export function Sidebar() {
  const navigate = useNavigate();
  const named = useParams().project;
  const projects = useQuery(projectsQuery).data;
  const project = projects?.find(({ name }) => name === named)?.name ?? (projects && preferredProject(projects));
  const me = useQuery({ ...meQuery(project), enabled: projects !== undefined }).data;

  const linksOf = (pages: PageEntry[], base: string) =>
    pages.flatMap(({ path, link, isFor, isListedFor = isFor }) =>
      link && me && isListedFor(accessOf(me))
        ? [{ ...link, to: path ? `${base}/${path.split("/")[0]}` : base, end: !path }]
        : [],
    );
  const links = [...(project ? linksOf(projectPages, pageOf(project)) : []), ...linksOf(instancePages, "/admin")];

  return (
    <nav className="sidebar" aria-label="Console">
      <div className="project-switch">
        <img src={logo} alt="" width={22} height={22} />
        {project ? (
          <select aria-label="Project" value={project} onChange={(event) => void navigate(pageOf(event.target.value))}>
            {projects?.map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        ) : (
          <strong>Rookery</strong>
        )}
      </div>
      <div className="sidebar-links">
        {GROUPS.map((group) => {
          const members = links.filter((link) => link.group === group);
          return (
            members.length > 0 && (
              <div key={group ?? ""} role="group" aria-label={group}>
                {group && <div className="sidebar-group">{group}</div>}
                {members.map(({ to, end, label, icon: Icon }) => (
                  <NavLink key={to} to={to} end={end}>
                    <Icon aria-hidden /> {label}
                  </NavLink>
                ))}
              </div>
            )
          );
        })}
      </div>
      <form className="account" method="post" action="/auth/logout">
        <span className="clipped grow" title={me?.id}>
          {me?.name ?? me?.id}
        </span>
        <ThemeButton />
        <IconButton icon={LogOut} label="Sign out" type="submit" />
      </form>
    </nav>
  );
}

const THEMES = {
  system: { icon: Monitor, next: "light" },
  light: { icon: Sun, next: "dark" },
  dark: { icon: Moon, next: "system" },
} as const;

function ThemeButton() {
  const [theme, setTheme] = useState<Theme>(storedTheme);
  const { icon, next } = THEMES[theme];
  const change = () => {
    applyTheme(next);
    setTheme(next);
  };
  return <IconButton icon={icon} label={`Theme: ${theme}`} onPress={change} />;
}
