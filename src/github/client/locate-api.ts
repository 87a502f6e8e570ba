import { InputError } from "../../errors.js";

export interface Api {
  /** As gh names it: github.com, not api.github.com. */
  host: string;
  /** The root of the REST API, with no final slash. */
  rest: string;
  graphql: string;
}

/** `pullHost` is the host in a pull's address. Addresses get pasted, so it never decides where a token goes. */
export function locateApi(apiUrl: string | undefined, env: NodeJS.ProcessEnv, pullHost?: string): Api {
  const named = apiUrl ?? (env.GITHUB_API_URL?.trim() || undefined);
  if (named !== undefined) return apiAt(named);
  if (pullHost === "github.com") return apiAt(pullHost);
  const api = apiAt(env.GH_HOST?.trim() || "github.com");
  if (pullHost === undefined || pullHost === api.host) return api;
  throw new InputError(`That pull is on ${pullHost}. If that is your GitHub Enterprise, set GH_HOST=${pullHost}.`);
}

/** github.com and GitHub Enterprise Cloud, which serve the API from a host of its own. */
export function isCloud(host: string): boolean {
  return host === "github.com" || host.endsWith(".ghe.com");
}

/** From the REST root, the GraphQL endpoint or a bare host. */
function apiAt(address: string): Api {
  const bare = !address.includes("://");
  const text = `${bare ? "https://" : ""}${address.trim()}`;
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    // The address is not repeated, since it may hold a password.
    throw new InputError("GitHub's address is not a plain http(s) URL. Write it like https://HOST/api/v3.");
  }
  const cloud = url.host.replace(/^(api|www)\./, "");
  if (isCloud(cloud)) return { host: cloud, rest: `https://api.${cloud}`, graphql: `https://api.${cloud}/graphql` };

  const path = url.pathname.replace(/\/(graphql\/?)?$/, "");
  if (!/\/api(\/v3)?$/.test(path) && !(bare && path === "")) {
    return { host: url.host, rest: url.origin + path, graphql: `${url.origin}${path}/graphql` };
  }
  const root = `${url.origin}${path.replace(/\/api(\/v3)?$/, "")}/api`;
  return { host: url.host, rest: `${root}/v3`, graphql: `${root}/graphql` };
}
