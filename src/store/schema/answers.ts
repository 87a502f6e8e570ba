/** Version 1: what models have answered, so that nothing is paid for twice. */
export const ANSWERS = `
-- key is a digest of the back end, the model, the prompt and the content. seen_until bounds the history that was shown.
CREATE TABLE model_answer (
  id INTEGER PRIMARY KEY,
  key TEXT NOT NULL,
  seen_until TEXT NOT NULL,
  answer TEXT NOT NULL
);
CREATE INDEX model_answer_by_key ON model_answer (key);
`;
