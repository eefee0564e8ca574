// What the page says about a game: whose turn it is, how it ended, and the moves.
import { byId, listButton } from "./dom.js";
import { describeSeat, LOOKS } from "./seats.js";

/** @import {Assessment, Story, View} from "./api.js" */

/** @type {Record<string, (loser: string) => string>} */
const REASONS = {
  checkmate: () => "Checkmate.",
  stalemate: (loser) => `${loser} has no legal move.`,
  "perpetual check": (loser) => `${loser} gave perpetual check.`,
  "perpetual chase": (loser) => `${loser} made a perpetual chase.`,
  repetition: () => "Drawn by repetition.",
  "no captures": () => "Drawn: sixty moves each without a capture.",
  "move limit": () => "Drawn at the move limit.",
  "dead heat": () => "Drawn in a dead heat.",
  unfinished: () => "Unfinished: nobody has won in time.",
};

/** @type {Record<string, string>} */
const RECORDED = { "out of time": "on time", forfeit: "by forfeit", adjudicated: "by adjudication" };
/** @type {Record<string, string>} */
const MARKS = { "?!": "An inaccuracy", "?": "A mistake", "??": "A blunder" };

/**
 * @param {Story} story
 * @param {View} view
 * @param {boolean} isReview
 */
export function showStatus(story, view, isReview) {
  const seat = (/** @type {number} */ number) => describeSeat(story.game, view.homes, number);
  const recorded = view.played.length === story.moves.length && story.outcome;
  const isOver = view.ending !== "ongoing";
  const winner = isOver || !recorded ? view.winner : recorded.indexOf(1);
  const status = byId("status");
  status.classList.toggle("over", isOver || Boolean(recorded));
  if (isOver || recorded) {
    const how = RECORDED[story.ending ?? ""] ?? "as recorded";
    const reason = isOver
      ? REASONS[view.ending]?.(seat(winner === 0 ? 1 : 0).name)
      : `${winner < 0 ? "Drawn" : "Won"} ${how}.`;
    status.replaceChildren(...(winner < 0 ? [] : [seat(winner).badge, `${seat(winner).name} wins! `]), reason ?? "");
  } else {
    const { name, badge } = seat(view.toMove);
    status.replaceChildren(badge, `${name} to move${view.check ? ", in check" : ""}${isReview ? " (reviewing)" : ""}`);
  }
}

/**
 * @param {string} game
 * @param {View} whole The game's last position.
 * @param {number} cursor
 * @param {(cursor: number) => void} goTo
 */
export function showMoves(game, whole, cursor, goTo) {
  const list = byId("moves");
  const hadFocus = list.contains(document.activeElement);
  const items = whole.played.map((move, number) =>
    listButton(
      () => goTo(number + 1),
      describeSeat(game, whole.homes, move.seat).badge,
      `${LOOKS[game].moveNumber(move.ply)} ${LOOKS[game].moveName(move)}`,
    ),
  );
  list.replaceChildren(...items);
  if (whole.played[0]?.ply % 2) items[0].style.gridColumn = "2";
  // One stop for Tab, however long the game.
  const current = items[Math.max(cursor - 1, 0)];
  for (const item of items) item.children[0].setAttribute("tabindex", item === current ? "0" : "-1");
  if (!current) return;
  current.children[0].setAttribute("aria-current", String(cursor > 0));
  list.scrollTop = current.offsetTop - list.clientHeight / 2;
  if (hadFocus) current.querySelector("button")?.focus({ preventScroll: true });
}

/**
 * Marks the mistakes in the list, and says what was better than the move that has just been made.
 * @param {string} game
 * @param {Assessment[]} rows
 * @param {number} cursor
 */
export function showMarks(game, rows, cursor) {
  byId("moves")
    .querySelectorAll("button")
    .forEach((button, number) => {
      const mark = rows[number]?.mark;
      if (!mark || button.dataset.mark) return;
      button.dataset.mark = mark;
      button.append(mark);
    });
  const { mark = "", better } = rows[cursor - 1] ?? {};
  byId("verdict").dataset.mark = mark;
  byId("verdict").textContent = mark && better ? `${MARKS[mark]}. ${LOOKS[game].moveName(better)} was better.` : "";
}
