import type { Schemas } from "../api/client";

type Request = Schemas["PersonRequest"];

export function wantsText({ kind }: Request): boolean {
  return kind === "question" || kind === "connection" || kind === "mail";
}

export function headline({ kind, agent, server, tool }: Request): string {
  switch (kind) {
    case "approval":
      return `${agent} wants to call ${server}.${tool}`;
    case "interrupted":
      return `A call of ${server}.${tool} was interrupted`;
    case "review":
      return `${agent} asks for a review`;
    case "connection":
      return `${agent} needs your account at ${server}`;
    case "mail":
      return `${agent} waits for your reply`;
    default:
      return `${agent} has a question`;
  }
}
