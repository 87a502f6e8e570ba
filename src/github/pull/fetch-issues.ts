import { z } from "zod";
import { getJson, Refused } from "../client/ask-rest.js";
import type { GitHub } from "../client/open-github.js";

export interface LinkedIssue {
  repo: string;
  number: number;
  title: string;
  body: string;
  url: string;
}

const MAX_ISSUES = 3;

/** GitHub's closing keywords, before "#12", "owner/name#12" or an issue's address. */
const CLOSES =
  /\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? {1,3}(?:https?:\/\/[\w.:-]{1,253}\/)?([\w.-]{1,100}\/[\w.-]{1,100})?(?:#|\/issues\/)(\d{1,9})\b/gi;

const issueReply = z.object({ title: z.string(), body: z.string().nullish(), html_url: z.string() });

/**
 * The issues that a description says it closes. Only the repository's own are read: the author chooses the links, and
 * the reviewer's token may open private ones.
 */
export async function fetchIssues(github: GitHub, repo: string, description: string): Promise<LinkedIssue[]> {
  const own = [...withoutComments(description).matchAll(CLOSES)]
    .filter(([, named = repo]) => named.toLowerCase() === repo.toLowerCase())
    .map((match) => Number(match[2]));
  const issues: LinkedIssue[] = [];
  for (const number of [...new Set(own)].slice(0, MAX_ISSUES)) {
    try {
      const { title, body, html_url: url } = await getJson(github, `/repos/${repo}/issues/${number}`, issueReply);
      issues.push({ repo, number, title, body: body ?? "", url });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      github.note(`warning: the linked issue #${number} could not be read (${error.reason}).`);
    }
  }
  return issues;
}

/** A template's example, "Fixes #123", stands in a comment. */
function withoutComments(markdown: string): string {
  return markdown.replace(/<!--.*?(?:-->|$)/gs, " ");
}
