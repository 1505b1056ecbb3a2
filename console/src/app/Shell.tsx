import { Menu } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { NavigationType, Outlet, useLocation, useNavigation, useNavigationType } from "react-router";
import { IconButton } from "../ui/Button";
import logo from "../ui/logo.svg";
import "./shell.css";
import { Sidebar } from "./Sidebar";

export function Shell() {
  const { key } = useLocation();
  // On a narrow screen the navigation is a drawer, which going anywhere closes.
  const [openedAt, setOpenedAt] = useState<string>();
  const isOpen = openedAt === key;
  const main = useRef<HTMLElement>(null);
  const isByLink = useNavigationType() === NavigationType.Push;
  // A link that goes with the view that it was in would leave the focus nowhere.
  useEffect(() => {
    if (isByLink && document.activeElement === document.body) main.current?.focus({ preventScroll: true });
  }, [key, isByLink]);
  return (
    <div
      className="shell"
      data-drawer={isOpen || undefined}
      data-loading={useNavigation().state === "loading" || undefined}
    >
      <a className="skip button" href="#content">
        Skip to the page
      </a>
      <header className="topbar">
        <IconButton
          icon={Menu}
          label="Navigation"
          aria-expanded={isOpen}
          onPress={() => setOpenedAt(isOpen ? undefined : key)}
        />
        <img src={logo} alt="" width={20} height={20} />
        <strong>Rookery</strong>
      </header>
      <Sidebar />
      <main ref={main} id="content" tabIndex={-1}>
        <Outlet />
      </main>
    </div>
  );
}
