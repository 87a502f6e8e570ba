import { resolve } from "node:path";
import { InputError } from "../../errors.js";
import { showPath } from "../../terminal/show-path.js";
import { noSkillIn, type StoredSkill } from "../read-skill.js";
import type { Skill } from "../skill-schema.js";
import { asCurated } from "./curate-skill.js";
import { CURATION_FILE, curationFiles, type ReadDecisions, readLayers, sharedFiles } from "./curation-file.js";
import { decidedIds } from "./curation-schema.js";
import { holdsRule } from "./find-rule.js";
import { nearestTo } from "./find-skills.js";
import { type Decision, idOf } from "./record-decisions.js";
import { isCheckId } from "./silence.js";

/** One decision as it was asked for, before it is checked. */
export interface Order {
  verb: Exclude<Decision["verb"], "yield">;
  /** The rule that it is about. With none it is about every skill, as when a rule is added. */
  id?: string;
  /** Keeps it to the skill in this folder. */
  dir?: string;
  reason?: string;
  /** Checks it against a skill that has the rule. */
  decide(skill: Skill): Decision[];
}

export interface Reach {
  /** The folder of skills, unless the user named one skill. */
  folder?: string;
  /** Record it for the folder even where one skill alone has the rule. */
  everywhere?: boolean;
  /** Record it in the file that the folder shares with other repositories. */
  shared?: boolean;
  /** What a review prints under this id, where that is not a rule. */
  describeCheck?(id: string, skills: Skill[]): string | undefined;
}

export interface Placed {
  file: string;
  decision: Decision;
}

const ownFile = ({ dir }: StoredSkill) => resolve(dir, CURATION_FILE);

/** Which file gets which decision. One that concerns several skills is recorded once, for all of their folder. */
export function placeDecisions(order: Order, stored: StoredSkill[], reach: Reach, read: ReadDecisions): Placed[] {
  const skills = stored
    .filter(({ dir }) => (order.dir ?? dir) === dir)
    .map((each) => ({ dir: each.dir, skill: asCurated(each, read).skill }));
  const wide = order.dir || skills[0]?.skill.sample ? undefined : wideFile(reach, read);
  const id = order.id?.trim().toLowerCase();
  const mentions = (file: string) =>
    readLayers([file], read).some((layer) => layer.file === file && decidedIds(layer.curation).includes(id ?? ""));
  const narrower = [
    ...(reach.shared && reach.folder ? [resolve(reach.folder, CURATION_FILE)] : []),
    ...skills.map(ownFile),
  ];

  if (order.verb === "reset" && id !== undefined) {
    const files = [...(wide ? [wide] : []), ...narrower].filter(mentions);
    if (files.length === 0) throw nothingToReset(id, skills, read);
    return files.map((file) => ({ file, decision: { verb: "reset", id } }));
  }

  const holders = skills.filter(({ skill }) => id === undefined || holdsRule(skill, id));
  const isRestored = order.verb === "accept" && id !== undefined && [wide ?? [], narrower].flat().some(mentions);
  const direct = holders.length === 0 ? aboutNoRule(order, skills, reach, isRestored) : undefined;
  const concerned = direct ? skills : holders;
  // No skill has the rule, so this throws, with a hint at what was meant.
  if (!direct && holders.length === 0) order.decide(nearestTo(id ?? "", skills).skill);

  const isEachOwn = order.verb === "accept" && id === undefined;
  const isWide = direct || holders.length > 1 || reach.everywhere || reach.shared || (wide && mentions(wide));
  if (!wide || !isWide || isEachOwn) {
    return concerned.flatMap((each) =>
      (direct ?? order.decide(each.skill)).map((decision) => ({ file: ownFile(each), decision })),
    );
  }
  return (direct ?? firstThatAllows(order, holders)).flatMap((decision) => [
    { file: wide, decision },
    ...narrower
      .filter(mentions)
      .map((file): Placed => ({ file, decision: { verb: "yield", id: idOf(decision), to: decision } })),
  ]);
}

function wideFile({ folder, shared }: Reach, read: ReadDecisions): string | undefined {
  const file = folder && resolve(folder, CURATION_FILE);
  if (!file || !shared) return file;
  const [first] = readLayers([file], read).flatMap(sharedFiles);
  if (first) return first;
  throw new InputError(
    `No file is shared yet. Name one in ${showPath(file)}, with a line such as "extends: ../../team/decisions.yaml".`,
  );
}

/** A built-in check or a lens can be rejected, and any rejection can be undone. */
function aboutNoRule(
  { verb, id: typed = "", reason }: Order,
  stored: StoredSkill[],
  { describeCheck, folder = "." }: Reach,
  isRestored: boolean,
): Decision[] | undefined {
  const id = typed.trim().toLowerCase();
  const title = describeCheck?.(
    typed.trim(),
    stored.map(({ skill }) => skill),
  );
  if (verb === "accept" && (title || isRestored)) return [{ verb, id }];
  if (verb === "reject" && title) return [{ verb, id, title, reason }];
  if (title) throw new InputError(`${typed} is built into the review, so it can only be rejected or accepted.`);
  if (isCheckId(id)) throw new InputError(`No review prints the id "${typed}" here. Copy it from the finding.`);
  if (stored.length === 0) throw noSkillIn(folder, "Name one with --skill, or run precedent mine");
  return undefined;
}

/** A rule can be in use in one skill and retired in another. A new rule's id must be free in them all. */
function firstThatAllows(order: Order, holders: StoredSkill[]): Decision[] {
  if (order.verb === "add") return holders.map(({ skill }) => order.decide(skill))[0] ?? [];
  const refusals: InputError[] = [];
  for (const { skill } of holders) {
    try {
      return order.decide(skill);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusals.push(error);
    }
  }
  throw refusals[0];
}

function nothingToReset(id: string, skills: StoredSkill[], read: ReadDecisions): InputError {
  const layers = skills.flatMap(({ dir, skill }) => readLayers(curationFiles(dir, skill), read));
  const wider = layers.find(({ curation }) => decidedIds(curation).includes(id));
  return new InputError(
    wider
      ? `The decision about ${id} is in ${showPath(wider.file)}, which covers more than this. Leave out --skill, or add --shared for a shared file.`
      : `curation.yaml says nothing of "${id}". See precedent rules list --all.`,
  );
}
