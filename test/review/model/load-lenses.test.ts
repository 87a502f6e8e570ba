import { expect, test } from "vitest";
import { parseLens } from "../../../src/review/model/load-lenses.js";
import { idsOf, reviewWith } from "./support.js";

const asked = async (request) => (await reviewWith({}, request)).calls("lenses").map(({ data }) => data.subjects);

test("a project adds, replaces and skips lenses", async () => {
  const ownLenses = [
    parseLens("title: Money\r\nmodes: Standard\r\npaths: shop\\\r\nasks: Is it in cents?\r\n", "review/Money.yml"),
    parseLens("title: Ours\nasks: [Is there a golden file?]", "tests.yaml"),
    parseLens("title: Kernels\npaths: ['*.cu']\nasks: [Bounds?]", "kernels.yaml"),
  ];
  const rows = (await asked({ ownLenses, settings: { skipLenses: ["Performance"] } })).flat();
  expect(idsOf(rows).join(" ")).toBe("correctness security integration experience maintainability tests money");
  expect(rows).toEqual(expect.arrayContaining(["Is it in cents?", "Is there a golden file?"]));
});

test("named lenses apply whatever their mode and signs, and each can have its own call", async () => {
  const calls = await asked({ onlyLenses: ["weight-sync", "shutdown"], settings: { lensesPerCall: 1 } });
  expect(calls.map(idsOf)).toEqual([["shutdown"], ["weight-sync"]]);
});

test("a mistake names its place, or the choices", async () => {
  expect(() => parseLens("title: A\nasks: [B]\nmode: deep\n", "a.yaml")).toThrow(/^a\.yaml:3: /);
  expect(() => parseLens("title: A\n", "a.yaml")).toThrow(/asks/);
  await expect(asked({ onlyLenses: ["secruity"] })).rejects.toThrow(/no lens "secruity".*security/);
});
