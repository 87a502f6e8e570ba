import { getArgumentValues, getNamedType } from "graphql";

const MAX_PAGE = 100;
const MAX_NODES = 500_000;

/** A query's points by GitHub's published formula, and the error for any limit that it breaks. */
export function price(schema, document, variables) {
  const total = { connections: 0, nodes: 0, error: undefined };

  function walk(selections, parentType, parents) {
    for (const selection of selections) {
      const inner = selection.selectionSet?.selections;
      if (selection.kind === "FragmentSpread") throw new Error("The stand-in does not price named fragments.");
      if (selection.kind === "InlineFragment") walk(inner, schema.getType(selection.typeCondition.name.value), parents);
      else if (inner) {
        const field = parentType.getFields()[selection.name.value];
        const type = getNamedType(field.type);
        const { first, last, ids } = getArgumentValues(field, selection, variables);
        const size = type.name.endsWith("Connection") ? (first ?? last ?? 0) : ids?.length;
        if (size !== undefined) charge(field.name, size, parents);
        walk(inner, type, parents * (size ?? 1));
      }
    }
  }

  function charge(name, size, parents) {
    total.connections += parents;
    total.nodes += parents * size;
    if (size < 1) total.error = { type: "MISSING_PAGINATION_BOUNDARIES", message: `Give ${name} a first or last.` };
    if (size > MAX_PAGE) total.error = { type: "EXCESSIVE_PAGINATION", message: `${name} exceeds the limit of 100.` };
    if (total.nodes > MAX_NODES) total.error = { type: "MAX_NODE_LIMIT_EXCEEDED", message: "Too many possible nodes." };
  }

  walk(document.definitions[0].selectionSet.selections, schema.getQueryType(), 1);
  return { cost: Math.max(1, Math.round(total.connections / 100)), nodes: total.nodes, error: total.error };
}
