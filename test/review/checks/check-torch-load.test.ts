import { expect, test } from "vitest";
import { rule, skill } from "../../support/skill.js";
import { lines, patchOf, review } from "../support.js";

const judged = async (files) => {
  const { findings, questions } = await review(files);
  return [...findings, ...questions].map(({ severity, line }) => `${severity} ${line}`);
};

test.each([
  ["torch.load(p, weights_only=False)", ["critical 1"]],
  ["torch.load(p, weights_only = False)", ["critical 1"]],
  ['x = f(torch.load(\n    join(a, ")"),  # weights_only=True\n    weights_only=False,\n))', ["critical 1"]],
  ["import torch as T\nT.load(p)", ["medium 2"]],
  ["from torch import (\n    nn,\n    load as read,\n)\nread(p, weights_only=False)", ["critical 5"]],
  ["read = torch.load\nread(p)", ["medium 2"]],
  ["th.load(p, weights_only=False)", ["critical 1"]],
  ["torch.serialization.load(p)", ["medium 1"]],
  ["read = functools.partial(torch.load, weights_only=False)", ["critical 1"]],
  ['torch.load(p, **{"weights_only": False})', ["critical 1"]],
  ["torch.load(p, weights_only=safe)", ["medium 1"]],
  ["torch.load(g(p, weights_only=True))", ["medium 1"]],
  ["torch.load(a, weights_only=True), torch.load(b)", ["medium 1"]],
  ["torch.load(p, weights_only=True)", []],
  ["torch.load(\n    p,\n    weights_only=True\n)", []],
  ['# torch.load(p)\n"torch.load(p, weights_only=False)"\n"""\ntorch.load(p)\n"""', []],
  ["safetensors.torch.load(data)\ntorch.jit.load(p, map_location=d)\njson.load(f)\nmytorch.load(p)", []],
  ["from safetensors.torch import load\nload(data)", []],
  ["trainer.save(p, weights_only=False)\ndef load(p, weights_only=False): pass", []],
])("%j gives %j", async (code, expected) => {
  expect(await judged({ "x.py": `${code}\n` })).toEqual(expected);
});

test("an edit within an old call counts, and one beside it does not", async () => {
  const call = (...rest) => lines("torch.load(", "    p,", ...rest, ")");
  expect(await judged({ "x.py": [call("    weights_only=True,"), call("    weights_only=False,")] })).toEqual([
    "critical 3",
  ]);
  expect(await judged({ "x.py": [call("    weights_only=True,"), call()] })).toEqual(["medium 1"]);
  expect(await judged({ "x.py": [`${call()}old()\n`, `${call()}new()\n`] })).toEqual([]);
});

test("a call that the diff cuts off is a question", async () => {
  const rest = lines("p,", "a,", "b,", "weights_only=True)");
  expect(await judged({ "x.py": [`read(\n${rest}`, `torch.load(\n${rest}`] })).toEqual(["question 1"]);
});

test("notebooks and files that call themselves generated are checked, and prose is not", async () => {
  const unsafe = "torch.load(p, weights_only=False)";
  expect(await judged({ "x.ipynb": JSON.stringify({ source: ["import torch\n", unsafe] }, null, 1) })).toEqual([
    "critical 4",
  ]);
  expect(await judged({ "x.py": lines("# @generated", unsafe) })).toEqual(["critical 2"]);
  expect(await judged({ "x.md": lines(unsafe) })).toEqual([]);
});

test("a fault that a later mail of the series mends is not reported", async () => {
  const [before, after] = [
    lines("torch.load(", "    p,", ")"),
    lines("torch.load(", "    p,", "    weights_only=True,", ")"),
  ];
  expect(await judged(patchOf({ "x.py": before }) + patchOf({ "x.py": [before, after] }))).toEqual([]);
});

test("a mined rule on the subject lends its precedents, and leaves the checklist", async () => {
  const mined = rule("safe-loading", [4]);
  mined.examples = [{ ...mined.evidence[0], quote: "Please pass weights_only here." }];
  const { findings, checklist } = await review({ "x.py": "torch.load(p)\n" }, { skills: [skill([mined])] });
  expect(findings[0].precedents).toEqual([mined.evidence[0].url]);
  expect(checklist).toEqual([]);
});
