import { ArrowUp, Square } from "lucide-react";
import { useState, type Ref } from "react";
import { isUnderWay, type Chat, type Conversation } from "./chat";

interface Props {
  ref: Ref<HTMLTextAreaElement>;
  chat: Chat;
  conversation: Conversation | undefined;
  maxLength: number;
}

export function Composer({ ref, chat, conversation, maxLength }: Props) {
  const [text, setText] = useState("");
  const isBusy = !!conversation && (isUnderWay(conversation) || conversation.prompt?.wantsText === false);
  const excess = text.length - maxLength;
  const canSend = !!conversation && !isBusy && text.trim() !== "" && excess <= 0;

  async function send() {
    if (!canSend) return;
    setText("");
    if (!(await chat.say(text.trim()))) setText((typedSince) => text + typedSince);
  }

  return (
    <>
      {excess > 0 && (
        <p className="field-error" role="alert">
          This is {excess} over the limit of {maxLength} characters.
        </p>
      )}
      <div className="widget-composer">
        <textarea
          ref={ref}
          rows={1}
          aria-label="Message"
          placeholder="Write a message"
          enterKeyHint="send"
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            void send();
          }}
        />
        <button
          type="button"
          aria-label={isBusy ? "Stop" : "Send"}
          aria-disabled={!isBusy && !canSend}
          onClick={() => void (isBusy ? chat.stop() : send())}
        >
          {isBusy ? <Square aria-hidden fill="currentColor" /> : <ArrowUp aria-hidden />}
        </button>
      </div>
    </>
  );
}
