import { describe, expect, test } from "vitest";
import { askGraphql } from "../../src/github/client/ask-graphql.js";
import { findLogin } from "../../src/github/client/find-login.js";
import { locateApi } from "../../src/github/client/locate-api.js";
import { connect, serve } from "../support/github/connect.js";
import { TOKEN } from "../support/github/stand-in.mjs";

describe("the API's address", () => {
  const DOTCOM = ["github.com", "https://api.github.com", "https://api.github.com/graphql"];
  const SERVER = ["git.example", "https://git.example/api/v3", "https://git.example/api/graphql"];

  test.each([
    [undefined, {}, DOTCOM],
    [undefined, { GITHUB_API_URL: "" }, DOTCOM],
    ["https://GitHub.com/", {}, DOTCOM],
    [undefined, { GH_HOST: "git.example" }, SERVER],
    [undefined, { GITHUB_API_URL: "https://git.example/api/v3/", GH_HOST: "other.example" }, SERVER],
    ["https://git.example/api/graphql", { GITHUB_API_URL: "https://api.github.com" }, SERVER],
    [
      undefined,
      { GH_HOST: "acme.ghe.com" },
      ["acme.ghe.com", "https://api.acme.ghe.com", "https://api.acme.ghe.com/graphql"],
    ],
    ["http://127.0.0.1:81/graphql", {}, ["127.0.0.1:81", "http://127.0.0.1:81", "http://127.0.0.1:81/graphql"]],
    ["localhost:81/api/v3", {}, ["localhost:81", "https://localhost:81/api/v3", "https://localhost:81/api/graphql"]],
  ])("from %s and %j", (apiUrl, env, [host, rest, graphql]) => {
    expect(locateApi(apiUrl, env)).toEqual({ host, rest, graphql });
  });

  test.each(["", "ftp://git.example", "https://me:hunter2@git.example", "not a url"])(
    "%j is refused, unquoted",
    (url) => {
      expect(() => locateApi(url, {})).toThrow(/^GitHub's address is not a plain http\(s\) URL\. Write it like \S+$/);
    },
  );

  test("a pull's address does not choose the server", () => {
    expect(() => locateApi(undefined, {}, "git.example")).toThrow("GH_HOST=git.example");
    expect(locateApi(undefined, { GH_HOST: "git.example" }, "git.example").host).toBe("git.example");
    expect(locateApi(undefined, { GH_HOST: "git.example" }, "github.com").host).toBe("github.com");
  });
});

describe("the login", () => {
  const SERVER = "https://git.example/api/v3";
  const find = (url, env) => findLogin(locateApi(url, {}), { PATH: "", ...env });

  test.each([
    ["github.com", { GITHUB_TOKEN: "b", GH_TOKEN: "a\r\n" }, "a"],
    ["github.com", { GITHUB_TOKEN: "b", GH_TOKEN: " " }, "b"],
    ["github.com", { GH_ENTERPRISE_TOKEN: "c" }, undefined],
    [SERVER, { GH_TOKEN: "a", GITHUB_ENTERPRISE_TOKEN: "d", GH_ENTERPRISE_TOKEN: "c" }, "c"],
    [SERVER, { GH_TOKEN: "a" }, undefined],
    [SERVER, { GITHUB_TOKEN: "b", GITHUB_ACTIONS: "true", GITHUB_API_URL: SERVER }, "b"],
    [SERVER, { GITHUB_TOKEN: "b", GITHUB_ACTIONS: "true", GITHUB_API_URL: "https://api.github.com" }, undefined],
    ["http://127.0.0.1:81", { GITHUB_TOKEN: "b" }, "b"],
  ])("for %s with %j", async (url, env, token) => {
    expect((await find(url, env))?.token).toBe(token);
  });

  test("a value that is no token is refused without being shown", async () => {
    await expect(find("github.com", { GH_TOKEN: "hunter\n2" })).rejects.toThrow(
      /^What GH_TOKEN gives is not a token(?!.*hunter)/s,
    );
  });
});

describe("requests", () => {
  test("a dead network is tried three times, and named", async () => {
    const github = await serve([]);
    github.close();
    const client = await connect(github);
    await expect(askGraphql(client, "query Any { id }", {})).rejects.toMatchObject({
      exitCode: 3,
      message: expect.stringMatching(/^Cannot reach GitHub at .* \(ECONNREFUSED\)\. Check the network/),
    });
    expect(client.transport.requests).toBe(3);
  });

  test("an address that is not the API is named", async () => {
    const github = await serve([]);
    const client = await connect({ ...github, url: `${github.url}/elsewhere` });
    await expect(askGraphql(client, "query Any { id }", {})).rejects.toThrow("Check --api-url");
  });

  test("an error that quotes the token is shown without it", async () => {
    const github = await serve([], { enterprise: true });
    github.intercept = () => () => ({ status: 403, body: { message: `Blocked: Bearer ${TOKEN}` } });
    await expect(askGraphql(await connect(github), "query Any { id }", {})).rejects.toThrow("(Blocked: Bearer ***)");
  });
});
