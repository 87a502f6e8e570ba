import { plural } from "../terminal/output.js";
import type { Change, ChangedFile } from "./change.js";

const MAX_AREAS = 3;

/** What can be said of a change without understanding it: its size, and where most of it is. */
export function describeChange({ title, files, commitMessages = [] }: Change): string {
  if (files.length === 0) return "The change is empty.";
  const total = (side: "added" | "deleted") => files.reduce((sum, file) => sum + (file[side] ?? 0), 0);
  const statuses = (["added", "deleted", "renamed"] as const).flatMap((status) => {
    const count = files.filter((file) => file.status === status).length;
    return count > 0 ? `${count} ${status === "added" ? "new" : status}` : [];
  });
  const kinds = statuses.length > 0 ? ` (${statuses.join(", ")})` : "";
  const size = `${plural(files.length, "file")}${kinds}, +${total("added")} -${total("deleted")}`;
  const extent = `${size}, ${areasOf(files)}.`;
  if (commitMessages.length > 1) return `${commitMessages.length} commits change ${extent}`;
  return title ? `"${title}" changes ${extent}` : extent;
}

function areasOf(files: ChangedFile[]): string {
  const weights = new Map<string, number>();
  for (const { path, added, deleted } of files) {
    const area = files.length <= MAX_AREAS ? path : path.slice(0, path.lastIndexOf("/") + 1) || path;
    weights.set(area, (weights.get(area) ?? 0) + (added ?? 0) + (deleted ?? 0));
  }
  const areas = [...weights]
    .sort((a, b) => b[1] - a[1])
    .slice(0, MAX_AREAS)
    .map(([area]) => `\`${area}\``);
  return `${weights.size > MAX_AREAS ? "mostly in" : "in"} ${areas.join(", ")}`;
}
