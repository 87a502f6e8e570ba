import { redactSecrets } from "./redact-secrets.js";

/** Base64 alone on a line, but for what a string literal, a list or a comment puts around it. */
const BASE64_LINE = /^([\s"'`#>*]{0,80}(?:\+ ["'])?)([A-Za-z0-9+/]+={0,2})((?:\\r)?(?:\\n)?["'`,;)+\\\s]{0,10})$/;

/** PEM wraps at 64 characters, and OpenSSH at 70. */
const KEY_LINE_LENGTH = 64;

/**
 * Consecutive lines without their credentials. A private key's body is known by its shape, because a hunk or a search
 * can show it without its first line.
 */
export function redactLines(lines: string[]): string[] {
  let inKey = false;
  return lines.map((line) => {
    const [, before, body, after] = BASE64_LINE.exec(line) ?? [];
    inKey = body !== undefined && (inKey || startsKey(body));
    return inKey ? `${before}(secret)${after}` : redactSecrets(line);
  });
}

/** A digest in hexadecimal has letters of one case. */
function startsKey(body: string): boolean {
  return body.length >= KEY_LINE_LENGTH && /[a-z]/.test(body) && /[A-Z]/.test(body);
}

export function redactRows<Row extends { text: string }>(rows: Row[]): Row[] {
  const texts = redactLines(rows.map(({ text }) => text));
  return rows.map((row, index) => ({ ...row, text: texts[index] ?? "" }));
}
