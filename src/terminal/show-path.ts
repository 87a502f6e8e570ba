import { isAbsolute, relative, sep } from "node:path";

/** Relative to the working directory where the path is inside it. */
export function showPath(path: string): string {
  const inside = relative(".", path);
  return inside.split(sep)[0] === ".." || isAbsolute(inside) ? path : inside || ".";
}
