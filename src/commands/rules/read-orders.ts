import { basename } from "node:path";
import { z } from "zod";
import { filled } from "../../config/fields.js";
import { InputError } from "../../errors.js";
import { parseYaml } from "../../files/read-yaml.js";
import { wordingSchema } from "../../skill/curation/curation-schema.js";
import type { SkillPlace } from "../../skill/curation/find-skills.js";
import { orders, type QuoteComment } from "../../skill/curation/make-decisions.js";
import type { Order } from "../../skill/curation/place-decisions.js";
import { readSkillHead } from "../../skill/skim-skill.js";
import { readInput } from "../options/read-input.js";

const about = { id: filled, skill: filled.optional() };

const entrySchema = z.discriminatedUnion("verb", [
  z.strictObject({ verb: z.literal(["accept", "reset"]), ...about }),
  z.strictObject({ verb: z.literal("reject"), ...about, reason: z.string().optional() }),
  wordingSchema.extend({ verb: z.literal("edit"), ...about }),
  z.strictObject({ verb: z.literal("drop"), ...about, comment: filled }),
  z.strictObject({ verb: z.literal("pin"), ...about, comment: filled, quote: filled.optional() }),
]);

const listSchema = z.array(
  entrySchema,
  'expected a list of decisions, such as [{"verb": "reject", "id": "some-rule"}]',
);

/** The decisions in a JSON or YAML file, or on stdin for `-`. */
export async function readOrders(file: string, place: SkillPlace, quote: QuoteComment): Promise<Order[]> {
  const entries = parseYaml(await readInput(file), file === "-" ? "stdin" : file, listSchema).value;
  return entries.map(({ skill, ...entry }) => ({ ...orderOf(entry, quote), dir: skill && folderOf(skill, place) }));
}

type Entry = z.infer<typeof entrySchema>;

function orderOf(entry: Entry, quote: QuoteComment): Order {
  switch (entry.verb) {
    case "reject":
      return orders.reject(entry.id, entry.reason || undefined);
    case "edit": {
      const { verb: _verb, id, ...wording } = entry;
      return orders.edit(id, wording);
    }
    case "drop":
      return orders.drop(entry.id, [entry.comment]);
    case "pin":
      return orders.pin(entry.id, entry.comment, entry.quote ?? quote);
    default:
      return orders[entry.verb](entry.id);
  }
}

function folderOf(name: string, { dirs }: SkillPlace): string {
  const dir =
    dirs.find((each) => basename(each) === name) ?? dirs.find((each) => readSkillHead(each).category === name);
  if (dir) return dir;
  throw new InputError(`There is no skill ${name}, so nothing was decided. Give --skill the folder that holds it.`);
}
