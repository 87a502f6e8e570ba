// The text of docs/reference.md. Its words are those of --help and of the config's schema, so change them there.
import { z } from "zod";
import { distinctBy, groupBy } from "../dist/collections.js";
import { COMMANDS, createProgram } from "../dist/commands/create-program.js";
import { configSchema } from "../dist/config/config-schema.js";

export async function renderReference() {
  const program = createProgram();
  for (const command of program.commands) (await COMMANDS[command.name()][1]()).define(command);
  const shared = sharedOptions(program.commands);
  const blocks = [
    "# Reference",
    "`npm run reference` generates this page from the code. `precedent COMMAND --help` adds examples.",
    "## Commands",
    `Every command takes these options:\n\n${program.options.map(optionItem).join("\n")}`,
    ...program.commands.flatMap((command) => commandSection(command, shared)),
    "## Shared options",
    [...shared.values()].map(optionItem).join("\n"),
    "## Config keys",
    "[The config](setup.md#the-config) is `precedent.config.yaml`. A key such as `llm.budget` is written as `budget` under `llm`.",
    keyItems(z.toJSONSchema(configSchema, { io: "output", unrepresentable: "any" })).join("\n"),
  ];
  return `${blocks.join("\n\n")}\n`;
}

const meaningOf = (option) => `${option.flags} ${option.description}`;

/** The options that mean the same in several of these commands, by that meaning. A flag keeps its commonest one. */
function sharedOptions(commands) {
  const alike = [
    ...groupBy(
      commands.flatMap(({ options }) => options),
      meaningOf,
    ).values(),
  ];
  const repeated = alike.filter((group) => group.length > 1).sort((a, b) => b.length - a.length);
  const options = distinctBy(
    repeated.map(([option]) => option),
    (option) => option.long,
  );
  return new Map(options.sort((a, b) => (a.long < b.long ? -1 : 1)).map((option) => [meaningOf(option), option]));
}

function commandSection(command, shared) {
  const amongSubcommands = sharedOptions(command.commands);
  const items = [
    ...command.registeredArguments.map((argument) => `- \`${argument.name()}\`: ${markdown(argument.description)}`),
    ...ownItems(command, shared),
    ...command.commands.flatMap((sub) => [
      `- \`${usageOf(sub)}\`: ${markdown(sub.description())}`,
      ...ownItems(sub, amongSubcommands).map((item) => `  ${item}`),
    ]),
  ];
  const summary = markdown(command.description()).replace(/^./, (first) => first.toUpperCase());
  const taken = command.options.filter((option) => shared.has(meaningOf(option))).map(({ long }) => long);
  const lead = taken.length > 0 ? `${summary}. It [also takes](#shared-options) ${codeList(taken)}.` : `${summary}.`;
  const groups = subcommandGroups(command, amongSubcommands);
  return [`### \`${usageOf(command)}\``, lead, items.join("\n"), ...groups].filter(Boolean);
}

/** Each set of subcommands that share options, followed by those options. */
function subcommandGroups(command, shared) {
  const takersOf = (option) =>
    command.commands.filter((sub) => sub.options.map(meaningOf).includes(meaningOf(option))).map((sub) => sub.name());
  return [...groupBy([...shared.values()], (option) => codeList(takersOf(option)))].map(
    ([takers, options]) => `${takers} also take:\n\n${options.map(optionItem).join("\n")}`,
  );
}

function usageOf(command) {
  const names = command.registeredArguments.map((argument) => {
    const name = argument.name() + (argument.variadic ? "..." : "");
    return argument.required ? `<${name}>` : `[${name}]`;
  });
  return [command.name(), ...names].join(" ");
}

function ownItems(command, shared) {
  return command.options.filter((option) => !shared.has(meaningOf(option))).map(optionItem);
}

const codeList = (words) => new Intl.ListFormat("en-GB").format(words.map((word) => `\`${word}\``));

function optionItem({ flags, description, argChoices, defaultValue }) {
  const choices = argChoices ? `: ${argChoices.join(", ")}` : "";
  const fallback = ["string", "number"].includes(typeof defaultValue) ? ` (default: ${defaultValue})` : "";
  return `- \`${flags}\`: ${markdown(description + choices + fallback)}`;
}

/** A line for each key, by its dotted path. NAME stands for a name of the user's, and [] for an entry of a list. */
function keyItems(schema, path = []) {
  const { properties, additionalProperties: named, items, description, default: fallback } = schema;
  if (properties) return Object.entries(properties).flatMap(([key, field]) => keyItems(field, [...path, key]));
  if (!description) throw new Error(`The config key ${path.join(".")} needs a .describe() text.`);
  const choices = (items ?? schema).enum;
  const notes = [
    choices && `The choices are ${codeList(choices)}.`,
    fallback !== undefined && typeof fallback !== "object" && `Default: \`${fallback}\`.`,
  ];
  return [
    [`- \`${path.join(".")}\`: ${markdown(description)}`, ...notes.filter(Boolean)].join(" "),
    ...(named ? keyItems(named, [...path, "NAME"]) : []),
    ...(items?.properties ? keyItems(items, [...path.slice(0, -1), `${path.at(-1)}[]`]) : []),
  ];
}

/** Help is plain text. Flags, addresses and whatever Markdown would take for markup become code. */
function markdown(text) {
  return text.replace(/`[^`]*`|(?<!\S)--[a-z-]+|https?:[^\s,]+|\S*[*$<]\S*/g, (part) =>
    part.startsWith("`") ? part : `\`${part}\``,
  );
}
