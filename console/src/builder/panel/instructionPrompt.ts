import { textOf, type JsonObject } from "../document/json";
import { LINK_KEYS, linksFrom } from "../document/links";
import { agentOf, summaryOf } from "../document/parts";

/** What the model is told. Of the file it gets names, descriptions and this agent's own texts, but no address or header. */
export function instructionPrompt(file: JsonObject, name: string, wish: string): string {
  const agent = agentOf(file, name);
  const links = linksFrom(file, name).map(({ key, to }) => {
    const about =
      to.kind === "agent"
        ? textOf(agentOf(file, to.name).description)
        : to.kind === "tool"
          ? summaryOf(file, to).detail
          : "";
    return `- ${LINK_KEYS[key].label}: ${to.name}${about && ` (${about})`}`;
  });
  const facts: [string, string][] = [
    ["The team's purpose", textOf(file.description)],
    ["What the agent should do", wish],
    ["Its tools and colleagues", links.join("\n")],
    ["Its answer must fit this JSON Schema", agent.outputSchema ? JSON.stringify(agent.outputSchema) : ""],
    ["Its present instruction, to improve on. Keep its placeholders in braces", textOf(agent.instruction)],
  ];
  return [
    `Write the system prompt for the agent "${name}" in a team of LLM agents. Address the agent as "you". Say what its job is, ` +
      "when to use each tool and colleague, and what to do when it is unsure. Name no tool that is not listed. " +
      "Use at most 200 words, and answer with the prompt alone.",
    ...facts.filter(([, text]) => text).map(([heading, text]) => `${heading}:\n${text}`),
  ].join("\n\n");
}

/** The stand-in says what it is in every answer. */
export function isFromStandIn(answer: string): boolean {
  return answer.includes("(I am the demo stand-in");
}
