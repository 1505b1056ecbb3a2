import { useMutation } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useEffect, useRef, type ReactNode } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { Button, IconButton } from "./Button";
import { ErrorNotice } from "./Notice";

interface Props {
  title: string;
  wide?: boolean;
  /** Left out for a dialog that cannot be dismissed. */
  onClose?: () => void;
  children?: ReactNode;
}

/** The button that opened a dialog may have gone with what was done in it, which leaves the focus nowhere. */
function catchFocus() {
  if (document.activeElement === document.body) document.getElementById("content")?.focus({ preventScroll: true });
}

/** Open for as long as it is rendered. A click beside it does not close it, since that would lose what was typed. */
export function Dialog({ title, wide, onClose, children }: Props) {
  useEffect(() => () => void requestAnimationFrame(catchFocus), []);
  return (
    <ModalOverlay className="overlay" isOpen onOpenChange={onClose} isKeyboardDismissDisabled={!onClose}>
      <Modal className={wide ? "modal wide" : "modal"}>
        <AriaDialog className="stack">
          <header className="row">
            <Heading slot="title" className="grow">
              {title}
            </Heading>
            {onClose && <IconButton icon={X} label="Close" onPress={onClose} />}
          </header>
          {children}
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}

interface FormProps extends Props {
  onClose: () => void;
  submitLabel: string;
  destructive?: boolean;
  /** The dialog closes when this succeeds, and shows the error when it fails. */
  onSubmit: () => Promise<unknown>;
}

/** A form, or with only a sentence in it, a confirmation. */
export function FormDialog({ submitLabel, destructive, onSubmit, children, ...dialog }: FormProps) {
  const submission = useMutation({ mutationFn: onSubmit, meta: { showsError: true } });
  const actions = useRef<HTMLDivElement>(null);
  // In a long form the error would push itself and the buttons out of sight.
  useEffect(() => {
    if (submission.error) actions.current?.scrollIntoView({ block: "nearest" });
  }, [submission.error]);
  return (
    <Dialog {...dialog}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          event.stopPropagation();
          if (!submission.isPending) submission.mutate(undefined, { onSuccess: dialog.onClose });
        }}
      >
        {children}
        <ErrorNotice error={submission.error} />
        <div ref={actions} className="actions">
          <Button onPress={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={destructive ? "danger" : "primary"} isPending={submission.isPending}>
            {submitLabel}
          </Button>
        </div>
      </form>
    </Dialog>
  );
}
