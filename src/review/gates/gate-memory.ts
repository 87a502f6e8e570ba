import { existsSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";
import { readText } from "../../files/read-text.js";
import type { Pass } from "../pass.js";
import type { CommandResult } from "./run-command.js";

/** A review by handoff is one command run several times, and its gates need to run only in the first. */
export interface GateMemory {
  file: string;
  /** By a digest of the change and the gate. */
  outcomes: Map<string, CommandResult>;
}

/** Handoff has git ignore a file of this ending, and refuses a folder in which one is committed. */
const FILE = "gates.answer.json";

const savedSchema = z.array(z.tuple([z.string(), z.object({ failure: z.string().optional(), output: z.string() })]));

export function openGateMemory(handoffDir: string): GateMemory {
  const file = join(handoffDir, FILE);
  try {
    return { file, outcomes: new Map(savedSchema.parse(JSON.parse(readText(file)))) };
  } catch {
    // With no usable file, the gates simply run.
    return { file, outcomes: new Map() };
  }
}

/** The model's pass, which then saves the outcomes if another round is to come, and drops them if it was the last. */
export function keepingOutcomes(pass: Pass, { file, outcomes }: GateMemory): Pass {
  return {
    ...pass,
    async run(context) {
      const result = await pass.run(context);
      if (!result.incomplete) rmSync(file, { force: true });
      else if (outcomes.size > 0 && existsSync(dirname(file))) writeFileSync(file, JSON.stringify([...outcomes]));
      return result;
    },
  };
}
