const IMPORT = /^ {0,80}(?:from ([\w.]{1,200}) )?import (\([^()]{0,2000}\)|[^\n;]{1,2000})/gm;
const RENAMING = /^ {0,80}(\w{1,80}) = (\w{1,80}\.[\w.]{1,200}) {0,200}$/gm;

/** What each name stands for after `import a as b`, `from a import b as c` and `b = a.c`. */
export function pythonAliases(code: string): Map<string, string> {
  const aliases = new Map<string, string>();
  for (const [, module, names = ""] of code.matchAll(IMPORT)) {
    for (const entry of names.replace(/[()]/g, "").split(",")) {
      const [name = "", , alias = name] = entry.trim().split(/\s+/);
      aliases.set(alias, module ? `${module}.${name}` : name);
    }
  }
  for (const [, alias = "", name = ""] of code.matchAll(RENAMING)) {
    if (!aliases.has(alias)) aliases.set(alias, resolveAlias(name, aliases));
  }
  return aliases;
}

export function resolveAlias(name: string, aliases: Map<string, string>): string {
  const [first = ""] = name.split(".", 1);
  return (aliases.get(first) ?? first) + name.slice(first.length);
}
