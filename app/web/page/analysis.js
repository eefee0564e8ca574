// The network's opinion of a game.
import { byId, html, svg } from "./dom.js";
import { describeSeat, LOOKS } from "./seats.js";

const [WIDTH, HEIGHT, MARGIN] = [320, 110, 8];
const DASHES = ["none", "6 2", "2 2", "8 2 2 2", "4 4", "1 3"];
// Beyond this a game is decided, and the rest of the graph would be flattened.
const LARGEST_LEAD = 15;

/** @param {number} value */
const signed = (value) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(1);

/**
 * @param {string} game
 * @param {number[]} homes
 * @param {number[][]} values By position and seat.
 * @param {number} cursor
 * @param {(cursor: number) => void} goTo
 */
export function showEstimates(game, homes, values, cursor, goTo) {
  const seats = values[0].map((_, seat) => describeSeat(game, homes, seat));
  byId("estimates").replaceChildren(
    ...seats.map(({ name, badge }, seat) =>
      html("span", { class: "chip" }, badge, `${name} ${signed(values[cursor][seat])}`),
    ),
    html("small", {}, game === "xiangqi" ? "lead, in soldiers" : "lead, in moves"),
  );

  const range = Math.min(LARGEST_LEAD, Math.ceil(Math.max(1, ...values.flat().map(Math.abs))));
  const step = (WIDTH - 2 * MARGIN) / Math.max(1, values.length - 1);
  const y = (/** @type {number} */ value) =>
    HEIGHT / 2 - Math.max(-1, Math.min(1, value / range)) * (HEIGHT / 2 - MARGIN);
  const graph = byId("graph");
  graph.replaceChildren(
    svg("path", { d: `M0,${y(0)}H${WIDTH}M${MARGIN + step * cursor},0V${HEIGHT}`, stroke: "#5a6378" }),
    svg("text", { x: 3, y: 11, fill: "#b0aa9c", "font-size": 9 }, `+${range}`),
    ...seats.map(({ colour }, seat) =>
      svg("polyline", {
        points: values.map((row, ply) => `${MARGIN + step * ply},${y(row[seat])}`).join(" "),
        fill: "none",
        stroke: colour,
        "stroke-width": 1.5,
        "stroke-dasharray": DASHES[seat],
      }),
    ),
  );
  graph.onclick = (event) => {
    const { left, width } = graph.getBoundingClientRect();
    goTo(Math.round((((event.clientX - left) / width) * WIDTH - MARGIN) / step));
  };
}

/**
 * @param {string} game
 * @param {import("./api.js").RatedMove[]} moves
 */
export function showBestMoves(game, moves) {
  byId("best-moves").replaceChildren(
    ...moves.map((move) =>
      html(
        "li",
        {},
        `${LOOKS[game].moveName(move)} ${move.decisive ? (move.value > 0 ? "wins" : "loses") : signed(move.value)}`,
      ),
    ),
  );
}
