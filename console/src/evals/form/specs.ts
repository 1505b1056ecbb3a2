import type { Schemas } from "../../api/client";
import type { FieldSpec } from "./entry";

const METHODS: NonNullable<Schemas["Case"]["method"]>[] = [
  "exact",
  "contains",
  "regex",
  "schema",
  "semantic",
  "judge",
  "trajectory",
];
const LIVE_TOOLS: Schemas["LiveTools"][] = ["none", "readOnly", "all"];

const rare = (fields: FieldSpec[]) => fields.map((field) => ({ ...field, isRare: true }));

const METHOD: FieldSpec = {
  key: "method",
  label: "Method",
  kind: "choice",
  options: METHODS,
  hint: "By default exact, or judge with a rubric.",
};
const RUBRIC: FieldSpec = { key: "rubric", label: "Rubric", kind: "text", hint: "What the judge scores by." };
const AGENT: FieldSpec = { key: "agent", label: "Agent", kind: "line", hint: "By default the entry agent." };
const THRESHOLD: FieldSpec = {
  key: "threshold",
  label: "Threshold",
  kind: "number",
  hint: "The score that passes, from 0 to 1.",
};
const REPEATS: FieldSpec = {
  key: "repeats",
  label: "Repeats",
  kind: "number",
  hint: "Up to 10 tries, whose mean counts.",
};
const CONTEXT: FieldSpec = { key: "context", label: "Context", kind: "json", hint: "A JSON object, for {context.x}." };

const RECORDINGS: FieldSpec = {
  key: "recordings",
  label: "Recordings",
  noun: "recording",
  kind: "list",
  hint: "What tools answer. A call with side effects is not made.",
  fields: [
    { key: "tool", label: "Tool", kind: "line", hint: "Such as crm.refund, or ask_user." },
    { key: "error", label: "The call fails", kind: "flag" },
    { key: "arguments", label: "Arguments", kind: "json", hint: "A JSON object. Left empty, any fit." },
    { key: "result", label: "Result", kind: "value" },
  ],
};

export const CASE_FIELDS: FieldSpec[] = [
  { key: "name", label: "Name", kind: "line", hint: "Matches the case between two runs." },
  METHOD,
  {
    key: "turns",
    label: "Earlier turns",
    noun: "turn",
    kind: "list",
    hint: "Said before the input, in the same session.",
    fields: [
      { key: "input", label: "Message", kind: "value" },
      ...rare([
        AGENT,
        CONTEXT,
        { key: "history", label: "History", kind: "json", hint: "A JSON list of earlier messages." },
        RECORDINGS,
      ]),
    ],
  },
  { key: "input", label: "Input", kind: "value" },
  {
    key: "expected",
    label: "Expected",
    kind: "value",
    hint: 'Of the last reply. JSON for schema, and for trajectory: {"agents": […], "tools": […]}.',
  },
  RUBRIC,
  RECORDINGS,
  ...rare([
    AGENT,
    THRESHOLD,
    REPEATS,
    { key: "maxCost", label: "Most cost", kind: "number", hint: "Of all turns." },
    { key: "maxSeconds", label: "Most seconds", kind: "number", hint: "Of the last turn." },
    { key: "user", label: "User", kind: "json", hint: "A JSON object of texts, for {user.x}." },
    CONTEXT,
  ]),
];

export const GATE_FIELDS: FieldSpec[] = [
  { key: "gate.minScore", label: "Minimum score", kind: "number", hint: "From 0 to 1." },
  { key: "gate.maxDrop", label: "Largest drop", kind: "number", hint: "Against the live revision." },
];

export const SETTINGS: { title: string; hint?: string; fields: FieldSpec[] }[] = [
  {
    title: "Suite",
    fields: [
      { key: "description", label: "Description", kind: "line" },
      {
        key: "alertDrop",
        label: "Alert at a drop of",
        kind: "number",
        hint: "Tells the project's webhook. By default 0.05.",
      },
    ],
  },
  {
    title: "Release gate",
    hint: "With either rule, a revision goes live only when it has passed. Only owners set it.",
    fields: GATE_FIELDS,
  },
  { title: "For cases without their own", fields: [AGENT, METHOD, THRESHOLD, REPEATS, RUBRIC] },
  {
    title: "Running",
    fields: [
      { key: "judgeModel", label: "Judge model", kind: "line", hint: "provider/model. By default the project's." },
      {
        key: "embeddingModel",
        label: "Embedding model",
        kind: "line",
        hint: "provider/model. By default the bundled one.",
      },
      { key: "roles", label: "Roles", kind: "words", hint: "Of the cases' user. By default user." },
      { key: "concurrency", label: "Concurrency", kind: "number", hint: "Cases side by side: 32, or up to 64." },
      {
        key: "liveTools",
        label: "Live tools",
        kind: "choice",
        options: LIVE_TOOLS,
        hint: "Really called without a recording. By default readOnly.",
      },
    ],
  },
  {
    title: "Online scoring",
    hint: "The judge scores a share of real runs. Empty all three to stop it.",
    fields: [
      { key: "online.sample", label: "Share of runs", kind: "number", hint: "From 0 to 1." },
      { key: "online.agent", label: "Only answers of", kind: "line", hint: "An agent's name." },
      { key: "online.rubric", label: "Rubric for real runs", kind: "text", hint: "By default the suite's." },
    ],
  },
];
