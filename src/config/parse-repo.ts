import { InputError } from "../errors.js";

/** What precedes the owner: a URL's start, or SSH's `user@host:`, where an alias can stand for both. */
export const HOST = String.raw`(?:(?:https?|ssh|git)://[^/]+/|[\w.@-]+:|(?:www\.)?github\.com/)`;
const ADDRESS = new RegExp(`^${HOST}([^/]+/[^/#?]+)`, "i");

/** `owner/name`, from that or from a clone or browser address. */
export function parseRepo(text: string): string {
  const address = ADDRESS.exec(text.trim());
  const name = (address?.[1] ?? text.trim()).replace(/\/$/, "").replace(/\.git$/, "");
  if (!/^\w[\w.-]*\/(?!\.+$)[\w.-]+$/.test(name)) {
    throw new InputError(`"${text}" is not a repository. Write it as OWNER/NAME, such as vllm-project/vllm.`);
  }
  return name;
}
