import { Activity, House, MessagesSquare, Workflow, type LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { Access } from "./access";

export interface PageEntry {
  /** A route's pattern. Its first segment is where the navigation leads. */
  path: string;
  /** Left out for a page that is not in the navigation. */
  link?: { label: string; icon: LucideIcon; group?: "Project" | "Instance" };
  isFor: (may: Access) => boolean;
  load: () => Promise<{ default: ComponentType }>;
}

const everybody = () => true;
const staff = (may: Access) => may.editor || may.reviewer;

/** Under `/projects/{project}`, in the order of the navigation. */
export const projectPages: PageEntry[] = [
  { path: "", link: { label: "Home", icon: House }, isFor: staff, load: () => import("../home/HomePage") },
  {
    path: "builder/:view?",
    link: { label: "Builder", icon: Workflow },
    isFor: (may) => may.editor,
    load: () => import("../builder/BuilderPage"),
  },

  {
    path: "chat/:session?",
    link: { label: "Chat", icon: MessagesSquare },
    isFor: everybody,
    load: () => import("../chat/ChatPage"),
  },

  { path: "runs", link: { label: "Runs", icon: Activity }, isFor: staff, load: () => import("../runs/RunsPage") },
  { path: "runs/:run", isFor: staff, load: () => import("../runs/RunPage") },
];

/** Under `/admin`. */
export const instancePages: PageEntry[] = [];
