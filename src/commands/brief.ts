import { type Command, Option } from "commander";
import { changeToTypedPaths } from "../change/target/paths-change.js";
import { InputError } from "../errors.js";
import { briefChange } from "../review/brief/brief-change.js";
import { renderBrief } from "../review/brief/render-brief.js";
import { readOwnLenses } from "../review/open-trusted.js";
import { whyNoSkill } from "../review/review-change.js";
import { note, print } from "../terminal/output.js";
import { repeated } from "./options/common.js";
import { openChange } from "./review/open-change.js";
import { openReview } from "./review/open-review.js";
import { addChangeOptions, type ChangeFlags } from "./review/options.js";

const EXAMPLES = `
Examples:
  precedent brief                          this branch, against the remote's default branch
  precedent brief --staged                 what is about to be committed
  precedent brief --path src/parser        before any code is written
  precedent brief --sample                 an invented patch, against invented history

Review with the brief in hand, then give your findings to precedent review --findings FILE.`;

type BriefFlags = ChangeFlags & { path?: string[] };

export function define(command: Command): void {
  addChangeOptions(command)
    .addOption(
      new Option("--path <path>", "a file or folder that is about to change (repeatable)")
        .argParser(repeated(String))
        .conflicts(["diff", "base", "staged"]),
    )
    .addHelpText("after", EXAMPLES)
    .action((target: string | undefined) => run(target, command.optsWithGlobals<BriefFlags>()));
}

async function run(target: string | undefined, options: BriefFlags): Promise<void> {
  if (options.path && target !== undefined) throw new InputError("Give a target or --path, not both.");
  const opened = options.path
    ? { change: await changeToTypedPaths(process.cwd(), options.path, options.title), uncommitted: [] }
    : await openChange(target, options);
  const { config, edits, request } = await openReview(opened, options);
  const ownLenses = await readOwnLenses(config, edits);
  const brief = await briefChange({ ...request, ownLenses }).finally(() => request.store?.close());
  const isEmpty = request.change.files.length === 0 && !options.json;
  if (brief.skills.length === 0 && !isEmpty) note(`No skill applies: ${whyNoSkill(request.skills)}.`);
  print(isEmpty ? "Nothing to brief: the change is empty." : renderBrief(brief, options.json ? "json" : "markdown"));
}
