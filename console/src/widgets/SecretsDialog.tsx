import { Button, CopyButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Notice } from "../ui/Notice";
import { Section } from "../ui/Page";
import type { Widget } from "./widgets";

export function Snippet({ name, text }: { name: string; text: string }) {
  return (
    <div className="row">
      <pre className="grow widget-snippet">{text}</pre>
      <CopyButton text={text} label={`Copy the ${name}`} />
    </div>
  );
}

export function SecretsDialog({ widget, onClose }: { widget: Widget; onClose: () => void }) {
  return (
    <Dialog title={`Secrets of ${widget.name}`} onClose={onClose}>
      <Notice tone="warning">What you see here is shown only once. Never put it in a web page.</Notice>
      {widget.adminKey && (
        <Section title="Admin key" hint="For whoever looks after this widget’s instruction, model and looks.">
          <Snippet name="admin key" text={widget.adminKey} />
        </Section>
      )}
      {widget.signingSecret && (
        <Section title="Signing secret" hint="For your site’s server, to sign tokens that say who a visitor is.">
          <Snippet name="signing secret" text={widget.signingSecret} />
        </Section>
      )}
      <div className="actions">
        <Button variant="primary" onPress={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
