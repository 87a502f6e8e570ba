import { IncompleteError } from "../errors.js";
import { plural } from "../terminal/output.js";
import { clipList } from "../text/clip.js";

/** A reply that was truncated, refused or malformed. A smaller question may do better. */
export class BadReply extends IncompleteError {
  constructor(
    readonly problem: string,
    readonly subjects: string[] = [],
  ) {
    const about = subjects.length > 0 ? ` for ${clipList(subjects)}` : "";
    super(`The model gave no usable answer${about}: ${problem}. Run the command again, or choose another --model.`);
  }
}

/** Handoff tasks that await their answers. */
export class AnswersPending extends IncompleteError {
  override readonly label = "waiting";

  constructor(readonly tasks: string[]) {
    super(
      `${plural(tasks.length, "handoff task awaits its answer", "handoff tasks await their answers")}. ` +
        "Do what each task file above says, then run the same command again.",
    );
  }
}

/** Like `Promise.all`, but every question runs to its end first, so that no paid answer and no handoff task is lost. */
export async function allAnswers<T extends readonly unknown[] | []>(
  questions: T,
): Promise<{ -readonly [K in keyof T]: Awaited<T[K]> }> {
  const errors = (await Promise.allSettled(questions)).flatMap((end) =>
    end.status === "rejected" ? [end.reason] : [],
  );
  if (errors.length === 0) return Promise.all(questions);

  const other = errors.find((error) => !(error instanceof AnswersPending || error instanceof BadReply));
  if (other) throw other;
  const bad = errors.filter((error) => error instanceof BadReply);
  if (bad[0]) throw new BadReply(bad[0].problem, [...new Set(bad.flatMap((error) => error.subjects))]);
  throw new AnswersPending([...new Set(errors.flatMap((error: AnswersPending) => error.tasks))]);
}
