import { Check, Copy, LoaderCircle, type LucideIcon } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button as AriaButton, Tooltip, TooltipTrigger, type ButtonProps } from "react-aria-components";
import { Link } from "react-router";
import { toast } from "./toasts";

interface Looks {
  variant?: "primary" | "danger" | "quiet";
  icon?: LucideIcon;
  children?: ReactNode;
}

type Behaviour = Omit<ButtonProps, "children" | "className">;

export function Button({ variant, icon: Icon, children, ...behaviour }: Looks & Behaviour) {
  return (
    <AriaButton {...behaviour} className={`button ${variant ?? ""}`}>
      {behaviour.isPending ? <LoaderCircle className="spinning" aria-hidden /> : Icon && <Icon aria-hidden />}
      {children}
    </AriaButton>
  );
}

export function IconButton(props: Behaviour & { icon: LucideIcon; label: string; variant?: Looks["variant"] }) {
  const { icon: Icon, label, variant = "quiet", ...behaviour } = props;
  return (
    <TooltipTrigger delay={500}>
      <AriaButton {...behaviour} aria-label={label} className={`button icon ${variant}`}>
        <Icon aria-hidden />
      </AriaButton>
      <Tooltip className="tooltip" offset={4}>
        {label}
      </Tooltip>
    </TooltipTrigger>
  );
}

export function ButtonLink({ to, variant, icon: Icon, children }: Looks & { to: string }) {
  return (
    <Link to={to} className={`button ${variant ?? ""}`}>
      {Icon && <Icon aria-hidden />}
      {children}
    </Link>
  );
}

export function CopyButton({ text, label = "Copy" }: { text: string; label?: string }) {
  const [isCopied, setCopied] = useState(false);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), 1500);
    } catch {
      toast("The browser does not let this page copy. Select the text instead.", "bad");
    }
  }
  return <IconButton icon={isCopied ? Check : Copy} label={isCopied ? "Copied" : label} onPress={() => void copy()} />;
}
