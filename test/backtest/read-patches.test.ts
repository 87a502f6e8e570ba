import { describe, expect, it } from "vitest";
import { patchesInFolder } from "../../src/backtest/trial/read-patches.js";
import { pull } from "../support/history.js";
import { folder } from "../support/run.js";
import { patchOf } from "./support.js";

const PATCH = patchOf("src/widget.py", "größe = 1");
const read = (files, wanted = pull(7)) => patchesInFolder(folder(files))(wanted);

describe("a folder of patches", () => {
  it.each(["pr7.diff", "7.patch", "PR-007.DIFF", "pull_7.diff", "Example/Widgets/7.diff"])(
    "may name one %s",
    async (name) => {
      expect(await read({ [name]: PATCH })).toMatchObject([{ path: "src/widget.py", added: 1 }]);
    },
  );

  it.each([
    ["CRLF", PATCH.replaceAll("\n", "\r\n")],
    ["a BOM", `\ufeff${PATCH}`],
    ["UTF-16", Buffer.from(`\ufeff${PATCH.replaceAll("\n", "\r\n")}`, "utf16le")],
  ])("may be saved with %s", async (_name, content) => {
    expect(await read({ "7.diff": content })).toEqual(await read({ "7.diff": PATCH }));
  });

  it("gives no pull the patch of another, or of another repository", async () => {
    expect(await read({ "17.diff": PATCH, "example/other/7.diff": PATCH })).toBeUndefined();
    expect(await read({ "7.diff": patchOf("elsewhere.py", "x") })).toBeUndefined();
  });

  it("is refused when it is missing, holds no patch, or holds a broken one", async () => {
    expect(() => patchesInFolder(`${folder()}/absent`)).toThrow(/is not a folder/);
    expect(() => patchesInFolder(folder({ "notes.txt": "" }))).toThrow(/holds no patches/);
    await expect(read({ "7.diff": "<html>Not Found</html>" })).rejects.toThrow(/7\.diff/);
  });
});
