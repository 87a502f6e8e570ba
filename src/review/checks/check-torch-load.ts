import { argumentsOf, type Call, editedLine, findCalls } from "../../change/source/find-calls.js";
import { resolveAlias } from "../../change/source/python-aliases.js";
import type { SourceFile } from "../../change/source/read-source.js";
import { statementLines } from "../../change/source/statements.js";
import { TORCH_LOAD_CHECK } from "../../skill/curation/silence.js";
import { plural } from "../../terminal/output.js";
import type { PassContext, PassResult } from "../pass.js";
import type { Finding } from "../review.js";
import { newFinding, precedentsOf, quoteCode } from "./new-finding.js";

const TORCH_LOAD = /^torch(?:\.serialization)?\.load$/;
/** What torch.load is usually renamed to, by an import that a bare diff does not show. */
const LIKELY_ALIAS = /^(?:load|_?torch_load|(?:th|t|pt|_torch)\.load)$/i;

const CASES = {
  unrestricted: {
    severity: "critical",
    title: "Do not call `torch.load` with `weights_only=False`.",
    problem: "`weights_only=False` unpickles the file with no restriction.",
    confidence: 98,
  },
  absent: {
    severity: "medium",
    title: "Pass `weights_only=True` to `torch.load`.",
    problem: "The call leaves `weights_only` to its default, which is unrestricted before PyTorch 2.6.",
    confidence: 90,
  },
  variable: {
    severity: "medium",
    title: "Pass `weights_only=True` to `torch.load`.",
    problem: "`weights_only` is not a literal `True`, so some runs may unpickle with no restriction.",
    confidence: 80,
  },
  unseen: {
    severity: "question",
    title: "Does this `torch.load` pass `weights_only=True`?",
    problem: "The diff ends before the call does, and the part that it shows has no `weights_only`.",
    confidence: 50,
  },
} as const;

/** Always on, whatever the skills. A mined rule on the same subject lends its precedents. */
export function checkTorchLoad({ rules }: PassContext, sources: SourceFile[]): PassResult {
  const rule = rules.find(({ rule }) =>
    rule.examples.some(({ quote }) => /torch\.load|weights_?only/.test(quote)),
  )?.rule;
  const python = sources.filter(({ language }) => language?.name === "python");
  const loading = python.filter(({ text }) => /load/i.test(text));
  const findings = loading.flatMap((source) =>
    findCalls(source).flatMap((call): Finding | [] => {
      const judged = judge(call, source);
      if (!judged) return [];
      return newFinding({
        ruleId: TORCH_LOAD_CHECK,
        ...CASES[judged.kind],
        path: source.path,
        line: judged.line,
        evidence: quoteCode(statementLines(call.statement)),
        impact: "A crafted checkpoint runs any code that it likes on the machine that loads it.",
        fix: "Pass `weights_only=True`, and allow any class that it needs with `torch.serialization.safe_globals`; or use safetensors.",
        ...(rule ? precedentsOf(rule, source.path, "torch.load weights_only") : { precedents: [] }),
        source: "detector",
        concern: "security",
      });
    }),
  );
  const distinct = new Map(findings.map((finding) => [`${finding.severity} ${finding.line} ${finding.path}`, finding]));
  return {
    findings: [...distinct.values()],
    ran: [{ name: "torch.load", detail: plural(python.length, "Python file") }],
  };
}

function judge(call: Call, { aliases }: SourceFile): { kind: keyof typeof CASES; line: number } | undefined {
  const direct = TORCH_LOAD.test(call.name);
  const partial = /^(?:functools\.)?partial$/.test(call.name);
  if (!direct && !partial && !LIKELY_ALIAS.test(call.name)) return undefined;
  const { list, closed, lines } = argumentsOf(call);
  if (partial && !TORCH_LOAD.test(resolveAlias(list[0] ?? "", aliases))) return undefined;
  if (!direct && !partial && !list.some((text) => /^(?:weights_only|map_location)\s*=/.test(text))) return undefined;

  const line = editedLine(lines)?.line;
  const value = list
    .map((text) => /^(?:weights_only\s*=|\*\*.*weights_only["']?\s*[:=])\s*(.*)/.exec(text)?.[1])
    .find(Boolean);
  if (line === undefined || /^(?:True|1)(?:$|[,})])/.test(value ?? "")) return undefined;
  if (value === undefined || value === "None") return { kind: closed ? "absent" : "unseen", line };
  return { kind: /^(?:False|0)(?:$|[,})])/.test(value) ? "unrestricted" : "variable", line };
}
