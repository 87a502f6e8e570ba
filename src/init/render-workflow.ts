import { parseDocument } from "yaml";
import { packageFile } from "../files/package-file.js";
import { readText } from "../files/read-text.js";

export type WorkflowFile = "precedent-refresh.yml" | "precedent-review.yml" | "precedent-review-request.yml";

interface Settings {
  /** From the repository's root. */
  config: string;
  /** Without it, the workflow reads a repository variable, and stops where that is not set. */
  installFrom: string | undefined;
}

export function renderWorkflow(file: WorkflowFile, { config, installFrom }: Settings): string {
  const workflow = parseDocument(readText(packageFile(`templates/init/${file}`)));
  if (workflow.has("env")) {
    workflow.setIn(["env", "PRECEDENT_CONFIG"], config);
    if (installFrom) workflow.setIn(["env", "PRECEDENT_PACKAGE"], installFrom);
  }
  return workflow.toString({ lineWidth: 0, flowCollectionPadding: false });
}
