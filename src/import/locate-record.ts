export interface Place {
  repo: string;
  number: number;
  /** The pull's page, without a fragment. */
  url: string;
  /** The page is an issue's, not a pull's. */
  onIssue: boolean;
}

const PAGE = /^(https?:\/\/[^/\s]+)\/([\w.-]+\/[\w.-]+)\/(pull|issues)\/(\d{1,15})(?:[/#?]|$)/i;
const API =
  /^(https?:\/\/)(?:api\.)?([^/\s]+)(?:\/api\/v3)?\/repos\/([\w.-]+\/[\w.-]+)\/(?:pulls|issues)\/(\d{1,15})$/i;

/** A REST record names its repository and its pull only in its addresses. */
export function locateRecord(record: Record<string, unknown>): Place | undefined {
  const page = typeof record.html_url === "string" && PAGE.exec(record.html_url);
  if (page) {
    const [, origin, repo = "", kind = "", number] = page;
    const onIssue = kind.toLowerCase() === "issues";
    return { repo, number: Number(number), url: `${origin}/${repo}/pull/${number}`, onIssue };
  }
  const address = record.pull_request_url ?? record.issue_url ?? record.url;
  const api = typeof address === "string" && API.exec(address);
  if (!api) return undefined;
  const [, scheme, host, repo = "", number] = api;
  const onIssue = "number" in record && /\/issues\/\d+$/.test(String(record.url));
  return { repo, number: Number(number), url: `${scheme}${host}/${repo}/pull/${number}`, onIssue };
}
