// A game, and a position in it, as the fragment of the page's address.

/** @import {Story} from "./api.js" */

/**
 * @param {Story} story
 * @param {number} cursor
 */
export function linkTo({ game, rules, seats, start, ply, moves, names = [], outcome, ending }, cursor) {
  const fields = {
    game,
    rules,
    seats,
    start,
    ply,
    moves: moves.join(" "),
    at: cursor,
    outcome: outcome?.join(" "),
    ending,
  };
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(fields)) if (value) parameters.set(name, String(value));
  for (const name of names) parameters.append("player", name);
  return new URL(`#${parameters}`, location.href).href;
}

/** The server has yet to check the game. */
export function linkedGame() {
  const parameters = new URLSearchParams(location.hash.slice(1));
  const words = (/** @type {string} */ name) => parameters.get(name)?.split(" ");
  const game = parameters.get("game");
  if (!game) return undefined;

  const seats = Number(parameters.get("seats") ?? 2);
  const names = parameters.getAll("player");
  /** @type {Story} */
  const story = {
    game,
    rules: parameters.get("rules") ?? "standard",
    seats,
    start: parameters.get("start") ?? undefined,
    ply: Number(parameters.get("ply")),
    moves: words("moves") ?? [],
    names: Array.from({ length: Math.min(seats, 6) }, (_, seat) => names[seat] ?? "unknown"),
    outcome: words("outcome")?.map(Number),
    ending: parameters.get("ending") ?? undefined,
  };
  return { story, cursor: Number(parameters.get("at")) || 0 };
}
