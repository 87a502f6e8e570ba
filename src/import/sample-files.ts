import { packageFile } from "../files/package-file.js";

/** No GitHub organisation can have an underscore in its name. */
export const SAMPLE_REPOS = ["imaginary_org/makebelieve", "imaginary_org/makebelieve-serve"];

export const SAMPLE_PATCH = packageFile("data/sample/change.diff");
