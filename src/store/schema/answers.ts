export const ANSWERS = "";
