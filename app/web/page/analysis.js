// The network's opinion of a game.
import { byId, html, svg } from "./dom.js";
import { describeSeat, LOOKS } from "./seats.js";

/** @import {Line, Move} from "./api.js" */

const [WIDTH, HEIGHT, MARGIN] = [320, 110, 8];
const DASHES = ["none", "6 2", "2 2", "8 2 2 2", "4 4", "1 3"];
// Beyond this a game is decided, and the rest of the graph would be flattened.
const LARGEST_LEAD = 15;
const LARGEST_ESTIMATE = 25000 / 256;

/** @param {number} value */
function signed(value) {
  if (Math.abs(value) > LARGEST_ESTIMATE) return value > 0 ? "wins" : "loses";
  return (value < 0 ? "−" : "+") + Math.abs(value).toFixed(2);
}

/**
 * Each seat's value in words, and its chance of winning as a part of the bar.
 * @param {string} game
 * @param {number[]} homes
 * @param {number[]} values
 */
export function showEstimates(game, homes, values) {
  const seats = values.map((_, seat) => describeSeat(game, homes, seat));
  byId("estimates").replaceChildren(
    ...seats.map(({ name, badge }, seat) => html("span", { class: "chip" }, badge, `${name} ${signed(values[seat])}`)),
    html("small", {}, game === "xiangqi" ? "lead, in soldiers" : "lead, in moves"),
  );

  const bar = byId("bar");
  const weights = values.map((value) => Math.exp((value - Math.max(...values)) / (game === "xiangqi" ? 5 : 4)));
  if (bar.children.length !== seats.length) bar.replaceChildren(...seats.map(() => html("div")));
  bar.querySelectorAll("div").forEach((part, seat) => {
    part.style.flexGrow = String(weights[seat]);
    part.style.background = seats[seat].colour;
  });
  bar.setAttribute("aria-label", seats.map(({ name }, seat) => `${name} ${signed(values[seat])}`).join(", "));
}

/**
 * @param {string} game
 * @param {number[]} homes
 * @param {number[][]} values By position and seat, as far as they are known.
 * @param {{cursor: number, moves: number, goTo: (cursor: number) => void}} place
 */
export function showGraph(game, homes, values, { cursor, moves, goTo }) {
  const seats = values[0].map((_, seat) => describeSeat(game, homes, seat));
  const leads = values.flat().map(Math.abs);
  const range = Math.ceil(Math.max(1, ...leads.filter((lead) => lead <= LARGEST_LEAD)));
  const step = (WIDTH - 2 * MARGIN) / Math.max(1, moves);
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
 * A button for each of a line's moves.
 * @param {string} game
 * @param {Move[]} line
 * @param {(moves: number) => void} showAfter
 */
export function lineButtons(game, line, showAfter) {
  return line.map((move, number) => {
    const button = html("button", { type: "button" }, LOOKS[game].moveName(move));
    button.addEventListener("click", () => showAfter(number + 1));
    return button;
  });
}

/**
 * @param {string} game
 * @param {Line[]} lines
 * @param {(line: Move[], moves: number) => void} follow
 */
export function showBestLines(game, lines, follow) {
  byId("best-moves").replaceChildren(
    ...lines.map(({ value, line }) =>
      html(
        "li",
        { class: "line" },
        html("b", {}, signed(value)),
        ...lineButtons(game, line, (moves) => follow(line, moves)),
      ),
    ),
  );
}
