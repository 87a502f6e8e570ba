import { InputError, messageOf } from "../errors.js";
import { endWithParent } from "../terminal/end-with-parent.js";
import { findMatches, type SyntaxSearch } from "./find-matches.js";
import { type Grammar, loadGrammars } from "./grammars.js";
import type { SearchReply } from "./search-syntax.js";

/** The child process of `searchSyntax`, for the one grammar that its argument names. */

const grammar = process.argv[2] as Grammar;
endWithParent();

function answer(search: SyntaxSearch): SearchReply {
  try {
    loadGrammars([grammar]);
    return { matches: findMatches(grammar, search) };
  } catch (error) {
    return { failure: messageOf(error), badRule: error instanceof InputError };
  }
}

process.on("message", (search: SyntaxSearch) => process.send?.(answer(search)));
