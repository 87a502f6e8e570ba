import { fileURLToPath } from "node:url";

/** The path of a file that ships with the package, such as `data/bots.yaml`. */
export function packageFile(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}
