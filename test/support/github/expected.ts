import { expect } from "vitest";

/** Checks a store against the stand-in's history itself, and not against another sync of it. */
export function expectMirror(store, repos) {
  const pulls = repos.flatMap(({ name, pulls }) => pulls.map((pull) => ({ name, ...pull })));
  const pullLines = pulls.map(({ name, number, title, body, state, labels, files }) =>
    line([
      name,
      number,
      title,
      body,
      state.toLowerCase(),
      JSON.stringify(labels),
      files && JSON.stringify(files.slice(0, 3000)),
    ]),
  );
  const commentLines = pulls.flatMap(({ name, number, threads, reviews, comments }) => {
    const of = (kind, one, thread) =>
      line([
        name,
        number,
        kind,
        one.id,
        one.body,
        one.author?.login,
        thread?.comments[0].id,
        thread && Number(thread.resolved),
      ]);
    return [
      ...threads.flatMap((thread) => thread.comments.map((one) => of("inline", one, thread))),
      ...reviews.map((one) => of("review", one)),
      ...comments.map((one) => of("conversation", one)),
    ];
  });
  const rows = (query) => store.prepare(query).raw().all().map(line).sort();
  expect(rows("SELECT repo, pull, title, body, state, labels, files FROM pulls")).toEqual(pullLines.sort());
  expect(rows("SELECT repo, pull, kind, comment_id, body, author, thread_id, resolved FROM comments")).toEqual(
    commentLines.sort(),
  );
  store.exec("INSERT INTO comment_text (comment_text, rank) VALUES ('integrity-check', 1)");
}

const line = (values) => values.map((value) => value ?? "null").join(" | ");
