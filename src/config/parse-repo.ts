import { InputError } from "../errors.js";

/** `owner/name`, from that or from a clone or browser address. */
export function parseRepo(text: string): string {
  const address = /^(?:https?:\/\/[^/]+\/|ssh:\/\/[^/]+\/|git@[^:]+:|github\.com\/)([^/]+\/[^/#?]+)/i.exec(text.trim());
  const name = (address?.[1] ?? text.trim()).replace(/\/$/, "").replace(/\.git$/, "");
  if (!/^\w[\w.-]*\/(?!\.+$)[\w.-]+$/.test(name)) {
    throw new InputError(`"${text}" is not a repository. Write it as OWNER/NAME, such as vllm-project/vllm.`);
  }
  return name;
}
