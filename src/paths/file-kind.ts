const TEST_FOLDER = /^(?:[^/]+\/){0,3}?(?:tests?|__tests__|spec)\//;
const TEST_SUFFIX = /(?:_test|\.test|\.spec)\.\w+$/;

export function extensionOf(path: string): string {
  return path.slice(Math.max(path.lastIndexOf("."), path.lastIndexOf("/")) + 1).toLowerCase();
}

/** The answers are stored in rules.json, in triggers such as `role:test`, so they must keep their meaning. */
export function roleOf(path: string): "test" | "prose" | "source" {
  if (/(^|[^a-z])(test|spec)s?([^a-z]|$)|(Test|Spec|Suite)s?\./.test(path)) return "test";
  return isProse(path) ? "prose" : "source";
}

export function isProse(path: string): boolean {
  return /\.(?:mdx?|rst|adoc)$/i.test(path);
}

/** A .txt file holds no code, though it may be a list of requirements and no prose. */
export function isProseOrText(path: string): boolean {
  return isProse(path) || /\.txt$/i.test(path);
}

/** The glob for a test file and its fellows, where a folder or a suffix marks them. */
export function testGlob(file: string): string | undefined {
  const [folder, suffix] = [TEST_FOLDER.exec(file)?.[0], TEST_SUFFIX.exec(file)?.[0]];
  return suffix && !folder ? `**/*${suffix}` : folder && `${folder}**`;
}
